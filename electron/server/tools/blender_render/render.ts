import * as z from 'zod';
import { name } from '../schema';
import { defineTool } from '../tool';

export const blenderRenderTools = [
  defineTool({
    name: 'bl_render',
    pack: 'blender_render',
    description:
      "Render the Blender scene and return the picture (image, screenshot), to see how it looks. The scene's " +
      'settings stay as they were. With no camera, it frames everything.',
    input: () => ({
      width: z
        .int()
        .min(16)
        .max(1920)
        .optional()
        .describe("Default: 960 on the long side, in the scene's proportions."),
      height: z.int().min(16).max(1920).optional(),
      engine: z
        .enum(['eevee', 'cycles', 'workbench'])
        .optional()
        .describe("Default: the scene's. Workbench is quickest."),
      samples: z.int().min(1).max(4096).optional().describe('Default: at most 16 for Eevee and 32 for Cycles.'),
      camera: name("A camera's name. Default: the scene's.").optional(),
      frame_all: z.boolean().optional().describe("Show every object, instead of the scene camera's view."),
    }),
    effect: 'read',
    evidence: 'real',
    long: true,
    timeoutSeconds: 3600,
    summary: () => 'Render the scene',
    operation: { blender: 'blender.render.render' },
  }),
];
