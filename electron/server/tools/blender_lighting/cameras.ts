import * as z from 'zod';
import { listed, objectNames, settings } from '../blender_core/inputs';
import { name } from '../schema';
import { defineTool } from '../tool';
import { aimInput, azimuth, elevation, placeInput } from './inputs';

export const blenderCameraTools = [
  defineTool({
    name: 'bl_set_camera',
    pack: 'blender_lighting',
    description:
      'Add or change a Blender camera: frame (fit) objects in the shot from any angle, or place and aim it. Sets ' +
      'focal length, orthographic projection, depth of field and the active camera. Set the resolution first.',
    input: () => ({
      name: name("It is made if there is none. Default: the scene's camera.").optional(),
      frame: objectNames('Move it so that these fill the picture.').optional(),
      frame_all: z.boolean().optional().describe('Frame everything that renders.'),
      azimuth: azimuth('With neither angle, it keeps its direction.'),
      elevation: elevation(),
      margin: z.number().min(0).max(0.95).optional().describe('The share of the picture left free. Default 0.1.'),
      ...placeInput(),
      projection: z.enum(['perspective', 'orthographic']).optional(),
      lens: z.number().min(1).max(5000).optional().describe('Focal length in millimetres.'),
      fov: z.number().min(1).max(170).optional().describe('Field of view in degrees, in place of lens.'),
      ortho_scale: z.number().positive().optional().describe('Metres across, when orthographic.'),
      focus_on: name('An object to have sharp.').optional(),
      focus_distance: z.number().min(0).optional(),
      fstop: z.number().min(0.1).max(128).optional().describe('Lower blurs more.'),
      depth_of_field: z.boolean().optional().describe('Any focus setting turns it on.'),
      active: z.boolean().optional().describe("Make it the scene's camera. Default: true for a new one."),
      settings: settings('Anything else of the camera').optional(),
    }),
    effect: 'write',
    evidence: 'real',
    summary: ({ name = 'the camera', frame }) => (frame ? `Frame ${listed(frame)} with ${name}` : `Change ${name}`),
    operation: { blender: 'blender.lighting.cameras.set_camera' },
  }),
  defineTool({
    name: 'bl_aim',
    pack: 'blender_lighting',
    description:
      'Aim (point) Blender cameras, lights or anything else to look at a target, once or tracking it from now on.',
    input: () => ({
      objects: objectNames('What to turn.'),
      ...aimInput(),
      axis: z
        .enum(['X', 'Y', 'Z', '-X', '-Y', '-Z'])
        .optional()
        .describe('Its front. Default -Z, as for cameras and lights.'),
      follow: z.boolean().optional().describe("Keep facing the target's origin, with a Track To constraint."),
    }),
    effect: 'write',
    evidence: 'real',
    summary: ({ objects, target }) => `Aim ${listed(objects)}${target ? ` at ${target}` : ''}`,
    operation: { blender: 'blender.lighting.aim.aim' },
  }),
  defineTool({
    name: 'bl_set_viewport',
    pack: 'blender_lighting',
    description:
      "Set Blender's viewport shading (wireframe, solid, material preview, rendered), its overlays, and the side that " +
      'it looks from, or look through the camera.',
    input: () => ({
      shading: z.enum(['wireframe', 'solid', 'material', 'rendered']).optional(),
      color: z
        .enum(['material', 'texture', 'object', 'random', 'vertex', 'single'])
        .optional()
        .describe('In solid shading.'),
      overlays: z.boolean().optional(),
      view: z.enum(['camera', 'perspective', 'front', 'back', 'left', 'right', 'top', 'bottom']).optional(),
      settings: settings('Anything else of the 3D view, such as "shading.show_xray"').optional(),
    }),
    effect: 'write',
    evidence: 'real',
    summary: ({ shading, view }) => `Show the viewport${shading ? ` as ${shading}` : ''}${view ? ` from ${view}` : ''}`,
    operation: { blender: 'blender.lighting.shading.set_viewport' },
  }),
];
