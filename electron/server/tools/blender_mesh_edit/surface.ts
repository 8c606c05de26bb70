import * as z from 'zod';
import { color, listed } from '../blender_core/inputs';
import { metres, SLOW } from '../blender_modeling/inputs';
import { name } from '../schema';
import { defineTool } from '../tool';
import { editedMeshes, MESH_EDIT, selection } from './inputs';

export const blenderSurfaceTools = [
  defineTool({
    ...MESH_EDIT,
    ...SLOW,
    name: 'bl_unwrap_uvs',
    description:
      'UV unwrap Blender meshes: smart projection, along seams, box projection for tiling textures, or a lightmap.',
    input: () => ({
      ...editedMeshes(),
      method: z
        .enum(['smart', 'seams', 'box', 'lightmap'])
        .optional()
        .describe('Default smart. All but box pack the islands into the unit square.'),
      uv_map: name('The map to write, made if need be. Default: the active one, or Lightmap.').optional(),
      margin: z.number().min(0).max(0.5).optional().describe('Between islands. Default 0.02, or 0.04 for a lightmap.'),
      angle: z.number().min(1).max(89).optional().describe('Smart: the bend that starts a new island. Default 66.'),
      tile: metres('Box: what one repeat of the texture covers. Default 1.').optional(),
    }),
    effect: 'destructive',
    summary: ({ names }) => `Unwrap ${listed(names)}`,
    operation: { blender: 'blender.mesh_edit.uvs.unwrap_uvs' },
  }),
  defineTool({
    ...MESH_EDIT,
    ...SLOW,
    name: 'bl_paint_vertices',
    description:
      'Paint vertex colours (colors, a color attribute) on Blender meshes: one colour, a gradient along an axis, or ' +
      'ambient occlusion. Single channels make masks, such as for wind.',
    input: () => ({
      ...editedMeshes(),
      color: color('The colour, or where a gradient starts.'),
      to: color('Where a gradient ends: the highest point, or the most hidden. With `by`, default black.').optional(),
      by: z.enum(['x', 'y', 'z', 'occlusion']).optional().describe('Default z.'),
      distance: metres('How far occlusion reaches. Default 1.').optional(),
      select: selection().optional(),
      channels: z
        .string()
        .regex(/^[rgba]{1,4}$/)
        .optional()
        .describe('Only these, such as "r". Default "rgba".'),
      attribute: name('Default: the active one. A new one starts white.').optional(),
    }),
    effect: 'destructive',
    summary: ({ names }) => `Paint the vertices of ${listed(names)}`,
    prepare: (args) => (args.by && !args.to ? { ...args, to: [0, 0, 0] } : args),
    operation: { blender: 'blender.mesh_edit.uvs.paint_vertices' },
  }),
];
