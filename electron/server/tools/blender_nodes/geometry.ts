import * as z from 'zod';
import { listed, objectNames } from '../blender_core/inputs';
import { anyObject, name } from '../schema';
import { defineTool } from '../tool';

export const blenderGeometryNodeTools = [
  defineTool({
    name: 'bl_scatter',
    pack: 'blender_nodes',
    description:
      'Scatter (distribute) instances such as rocks, grass or trees over a Blender surface with geometry nodes, at ' +
      'random sizes and turns. Makes one new object, which follows the surface. bl_use_geometry_nodes adjusts it.',
    input: () => ({
      surface: name('The mesh to scatter on.'),
      objects: objectNames('What to scatter, in turn. Each stands on its origin.').max(100).optional(),
      collection: name('Scatter the members of this collection instead.').optional(),
      name: name('For the new object and its node group.').optional(),
      count: z.int().min(1).max(1_000_000).optional().describe('About this many, before any thinning. Default 100.'),
      density: z.number().positive().optional().describe('Per square metre, in place of count.'),
      spacing: z.number().min(0).max(1e5).optional().describe('Thin them to at least this many metres apart.'),
      max_slope: z
        .number()
        .min(0)
        .max(180)
        .optional()
        .describe('Skip steeper faces. Default 90; 180 covers undersides.'),
      vertex_group: name('Thin them by these weights of the surface.').optional(),
      scale_min: z.number().min(0).max(1e4).optional().describe('Default 0.8.'),
      scale_max: z.number().min(0).max(1e4).optional().describe('Default 1.2.'),
      on_base: z.boolean().optional().describe('Stand objects on their lowest point, as primitives need.'),
      align: z.boolean().optional().describe('Lean with the surface. Default: upright.'),
      random_rotation: z.boolean().optional().describe('Turn each about its own Z. Default true.'),
      seed: z.int().min(0).max(1_000_000).optional(),
      realize: z.boolean().optional().describe('Make one real mesh of them, as for export.'),
    }),
    effect: 'write',
    evidence: 'real',
    timeoutSeconds: 120,
    summary: ({ surface, objects = [], collection }) => `Scatter ${collection ?? listed(objects)} over ${surface}`,
    operation: { blender: 'blender.nodes.scatter.scatter' },
  }),
  defineTool({
    name: 'bl_use_geometry_nodes',
    pack: 'blender_nodes',
    description:
      'Put a geometry-nodes group on Blender objects as a modifier, or set the inputs of the one that is there. ' +
      'Returns what it produces.',
    input: () => ({
      objects: objectNames().max(1000),
      group: name("The node group's name."),
      inputs: anyObject('Values by input name, such as {"Density": 5}.').optional(),
    }),
    effect: 'write',
    evidence: 'real',
    timeoutSeconds: 120,
    summary: ({ group, objects }) => `Use ${group} on ${listed(objects)}`,
    operation: { blender: 'blender.nodes.geometry.use_geometry_nodes' },
  }),
  defineTool({
    name: 'bl_geometry_result',
    pack: 'blender_nodes',
    description:
      "What Blender objects' geometry nodes produce: counts of instances, vertices and triangles, attributes, input " +
      'values and warnings.',
    input: () => ({ objects: objectNames().max(1000) }),
    effect: 'read',
    evidence: 'real',
    summary: ({ objects }) => `Evaluate ${listed(objects)}`,
    operation: { blender: 'blender.nodes.geometry.geometry_result' },
  }),
];
