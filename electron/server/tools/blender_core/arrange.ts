import * as z from 'zod';
import { name, vector } from '../schema';
import { defineTool } from '../tool';
import { listed, objectNames } from './inputs';

export const blenderArrangeTools = [
  defineTool({
    name: 'bl_transform_objects',
    pack: 'blender_core',
    description:
      'Shift, turn or resize several Blender objects by an amount, along the world axes. bl_set_transform sets ' +
      'absolute values.',
    input: () => ({
      names: objectNames(),
      move: vector('Metres to add.').optional(),
      rotate: vector('Degrees about X, then Y, then Z.').optional(),
      scale_by: vector('Factors.').optional(),
      pivot: vector("The world point to turn and scale about. Default: each object's own origin.").optional(),
    }),
    effect: 'write',
    evidence: 'real',
    summary: ({ names }) => `Transform ${listed(names)}`,
    operation: { blender: 'blender.core.arrange.transform_objects' },
  }),
  defineTool({
    name: 'bl_apply_transform',
    pack: 'blender_core',
    description: "Apply (freeze) Blender objects' rotation, scale or location into their data. They look the same.",
    input: () => ({
      names: objectNames(),
      parts: z
        .array(z.enum(['location', 'rotation', 'scale']))
        .min(1)
        .optional()
        .describe('Default: rotation and scale.'),
    }),
    effect: 'write',
    evidence: 'real',
    summary: ({ names }) => `Apply the transform of ${listed(names)}`,
    operation: { blender: 'blender.core.arrange.apply_transform' },
  }),
  defineTool({
    name: 'bl_set_parent',
    pack: 'blender_core',
    description: 'Parent Blender objects to an object or a bone, or unparent them. They stay where they are.',
    input: () => ({
      names: objectNames('The children.'),
      parent: name('Leave it out to clear the parent.').optional(),
      bone: name('A bone of the parent.').optional(),
      keep_transform: z.boolean().optional().describe('False: their own values stay, so they jump with the parent.'),
    }),
    effect: 'write',
    evidence: 'real',
    summary: ({ names, parent }) => (parent ? `Parent ${listed(names)} to ${parent}` : `Unparent ${listed(names)}`),
    operation: { blender: 'blender.core.arrange.set_parent' },
  }),
  defineTool({
    name: 'bl_duplicate_objects',
    pack: 'blender_core',
    description:
      'Duplicate (copy, instance) Blender objects, once or in a row. Parents, modifiers and constraints among them ' +
      'point at the copies. Materials and actions stay shared.',
    input: () => ({
      names: objectNames(),
      count: z.int().min(1).max(20_000).optional().describe('Default 1.'),
      offset: vector('Metres from each copy to the next, in the world.').optional(),
      linked: z.boolean().optional().describe('Share the mesh or other data instead of copying it.'),
      collection: name("Default: the original's.").optional(),
    }),
    effect: 'write',
    evidence: 'real',
    summary: ({ names }) => `Duplicate ${listed(names)}`,
    operation: { blender: 'blender.core.arrange.duplicate_objects' },
  }),
];
