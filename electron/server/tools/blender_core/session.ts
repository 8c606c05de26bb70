import * as z from 'zod';
import { projectName } from '../../../../shared/editors';
import { name } from '../schema';
import { defineTool } from '../tool';

export const blenderSessionTools = [
  defineTool({
    name: 'bl_status',
    pack: 'blender_core',
    description:
      "Blender's version, open file, scene, object count, camera, render engine and whether work is unsaved.",
    input: () => ({}),
    effect: 'read',
    evidence: 'real',
    summary: () => "Read Blender's status",
    operation: { blender: 'blender.session.status' },
  }),
  defineTool({
    name: 'bl_save',
    pack: 'blender_core',
    description: 'Save the open .blend file, or save it under a new path. Refuses to replace another file unless told.',
    input: () => ({
      path: name('An absolute path. Default: the open file.').optional(),
      overwrite: z.boolean().optional().describe('Replace a different file that is already at that path.'),
    }),
    effect: 'write',
    evidence: 'real',
    repeatable: true,
    saves: true,
    long: true,
    timeoutSeconds: 600,
    summary: ({ path }) => `Save ${projectName(path ?? null) ?? 'the file'}`,
    operation: { blender: 'blender.session.save' },
  }),
];
