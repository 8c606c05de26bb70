import * as z from 'zod';
import { Failure } from '../../calls/failure';
import { name } from '../schema';
import { defineTool } from '../tool';
import { listed, objectNames } from './inputs';

function invalid(message: string, fix: string): never {
  throw new Failure('invalid_arguments', message, fix);
}

export const blenderOrganiseTools = [
  defineTool({
    name: 'bl_edit_collection',
    pack: 'blender_core',
    description: 'Create a Blender collection if it is missing, nest it, and put objects into it or take them out.',
    input: () => ({
      name: name('"Scene Collection" is the top one.'),
      parent: name('The collection to put it in.').optional(),
      move: objectNames('Objects to put here and in no other collection of this scene.').optional(),
      link: objectNames('Objects to put here as well.').optional(),
      unlink: objectNames('Objects to take out. One that is nowhere else goes to the top.').optional(),
    }),
    effect: 'write',
    evidence: 'real',
    summary: ({ name }) => `Edit the collection ${name}`,
    operation: { blender: 'blender.core.organise.edit_collection' },
  }),
  defineTool({
    name: 'bl_set_visibility',
    pack: 'blender_core',
    description: 'Show or hide Blender objects and collections, in the viewport and in renders separately.',
    input: () => ({
      objects: objectNames().optional(),
      collections: z.array(name("A collection's name.")).min(1).optional(),
      viewport: z.boolean().optional(),
      render: z.boolean().optional(),
      selectable: z.boolean().optional(),
      included: z.boolean().optional().describe('Of collections. False excludes them from the view layer.'),
    }),
    effect: 'write',
    evidence: 'real',
    summary: ({ objects = [], collections = [] }) =>
      `Set the visibility of ${listed([...objects, ...collections], 'item')}`,
    operation: { blender: 'blender.core.organise.set_visibility' },
    prepare(args) {
      const { objects, collections, ...flags } = args;
      if (!objects && !collections) invalid('Nothing is named.', 'Give objects or collections.');
      if (!Object.keys(flags).length) invalid('Nothing is set.', 'Give viewport, render, selectable or included.');
      if (objects && 'included' in flags) invalid('Only collections can be excluded.', 'Use viewport and render.');
      return args;
    },
  }),
  defineTool({
    name: 'bl_set_scene',
    pack: 'blender_core',
    description:
      'Switch to another scene of the Blender file, or create one. The other tools work in the current scene.',
    input: () => ({
      name: name("The scene's name."),
      create: z
        .enum(['empty', 'linked'])
        .optional()
        .describe("Make it first. Linked has the current scene's settings and shares its objects."),
    }),
    effect: 'write',
    evidence: 'real',
    summary: ({ name, create }) => `${create ? 'Create' : 'Switch to'} the scene ${name}`,
    operation: { blender: 'blender.core.organise.set_scene' },
  }),
  defineTool({
    name: 'bl_delete_data',
    pack: 'blender_core',
    description:
      'Delete Blender collections, scenes, materials, images or other data-blocks by name, or purge the unused ones ' +
      'of a kind. What a collection held moves to its parent.',
    input: () => ({
      kind: name('A list of bpy.data: collections, scenes, materials, meshes, images, node_groups, actions…'),
      names: z.array(name('A name.')).min(1).optional().describe('Default: those that nothing uses.'),
      force: z.boolean().optional().describe('Even if in use. Objects go with their mesh or other data.'),
    }),
    effect: 'destructive',
    evidence: 'real',
    summary: ({ kind, names }) => (names ? `Delete ${kind}: ${listed(names, 'item')}` : `Purge unused ${kind}`),
    operation: { blender: 'blender.core.organise.delete_data' },
  }),
];
