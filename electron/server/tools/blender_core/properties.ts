import * as z from 'zod';
import { anyObject, name } from '../schema';
import { defineTool } from '../tool';
import { listed } from './inputs';

const PATHS =
  'A path is written as in Python: objects["Cube"].modifiers["Bevel"].width, scene.render.fps, ' +
  'objects["Cube"]["custom"], materials["Wood"].node_tree.nodes["BSDF_PRINCIPLED"].inputs["Roughness"] (a node by ' +
  'name or type), objects["Ground"].modifiers[0].inputs["Density"] (geometry nodes).';

export const blenderPropertyTools = [
  defineTool({
    name: 'bl_get_properties',
    pack: 'blender_core',
    description: `Read any Blender property, all the settings of anything, or a list such as "materials". ${PATHS}`,
    input: () => ({
      paths: z.array(name('A path.')).min(1).max(1000),
      changed_only: z.boolean().optional().describe('Leave out default and read-only values.'),
      depth: z.int().min(0).max(2).optional().describe('Levels of nested settings or list items to open. Default 0.'),
    }),
    effect: 'read',
    evidence: 'real',
    summary: ({ paths }) => `Read ${listed(paths, 'path')}`,
    operation: { blender: 'blender.core.access.get_properties' },
  }),
  defineTool({
    name: 'bl_set_properties',
    pack: 'blender_core',
    description:
      'Set (change, rename) any Blender properties or settings, all or none, and read them back. Angles are degrees, ' +
      'enums take any letter case, colours take [r, g, b] or "#rrggbb", data-blocks go by name, and null clears a ' +
      `pointer or a custom property. ${PATHS}`,
    input: () => ({
      path: name('What the keys of values are relative to. Without it, each key is a whole path.').optional(),
      values: anyObject('Path to value, set in order. Such as {"location.z": 2, "data.energy": 50}.').refine(
        (values) => Object.keys(values).length > 0,
        'Give at least one value',
      ),
    }),
    effect: 'write',
    evidence: 'real',
    summary: ({ path, values }) => `Set ${listed(Object.keys(values), 'value')}${path ? ` of ${path}` : ''}`,
    operation: { blender: 'blender.core.access.set_properties' },
  }),
  defineTool({
    name: 'bl_api_lookup',
    pack: 'blender_core',
    description:
      "Look up the running Blender's Python API (bpy documentation): properties with their ranges and enum values, " +
      'functions, and operators with their parameters.',
    input: () => ({
      query: name(
        'A type (BevelModifier), a member (Object.ray_cast), an operator (mesh.bevel), a path, or words to search for.',
      ).max(300),
    }),
    effect: 'read',
    evidence: 'real',
    summary: ({ query }) => `Look up ${query}`,
    operation: { blender: 'blender.core.api.api_lookup' },
  }),
];
