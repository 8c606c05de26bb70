import * as z from 'zod';
import type { Fields } from '../../../../shared/reply';
import { name, vector } from '../schema';
import { defineTool } from '../tool';
import { listed, objectNames } from './inputs';

export const transformInput = () => ({
  location: vector("In metres, relative to the object's parent.").optional(),
  rotation: vector('Euler angles in degrees.').optional(),
  scale: vector('1 is the original size.').optional(),
});

type Columns = { names: string[]; types: string[]; locations: string; details?: Fields[] };

function rowsFromColumns(value: Fields): Fields {
  const { names, types, locations, details } = value as Columns;
  const floats = Buffer.from(locations, 'base64');
  const at = (index: number): number => Math.round(floats.readFloatLE(index * 4) * 1e5) / 1e5;
  const objects = names.map((name, row) => ({
    name,
    type: types[row]?.toLowerCase(),
    location: { x: at(row * 3), y: at(row * 3 + 1), z: at(row * 3 + 2) },
    ...details?.[row],
  }));
  return { total: objects.length, objects };
}

export const blenderObjectTools = [
  defineTool({
    name: 'bl_list_objects',
    pack: 'blender_core',
    description: 'List or find the objects in the Blender scene, with name, type and location.',
    input: () => ({
      name: z.string().optional().describe('Only names that contain this, in any letter case.'),
      type: z.string().optional().describe("Only this type, in Blender's words: mesh, light, camera, empty, curve…"),
      detail: z.boolean().optional().describe('Add rotation, scale, dimensions, parent and materials.'),
    }),
    effect: 'read',
    evidence: 'real',
    summary: ({ name }) => (name ? `List objects matching “${name}”` : 'List objects'),
    operation: { blender: 'blender.objects.list_objects' },
    finish: rowsFromColumns,
  }),
  defineTool({
    name: 'bl_object_info',
    pack: 'blender_core',
    description:
      'Inspect Blender objects: transform, world bounds, children, collections, visibility, vertex and triangle ' +
      'counts, materials, modifiers, constraints, animation and custom properties.',
    input: () => ({ names: objectNames().max(1000) }),
    effect: 'read',
    evidence: 'real',
    summary: ({ names }) => `Inspect ${listed(names)}`,
    operation: { blender: 'blender.core.info.object_info' },
  }),
  defineTool({
    name: 'bl_set_transform',
    pack: 'blender_core',
    description:
      'Move, rotate or scale a Blender object. What is left out stays. Returns the transform that it now has.',
    input: () => ({ name: name("The object's name."), ...transformInput() }),
    effect: 'write',
    evidence: 'real',
    summary: ({ name, ...parts }) => `Set ${Object.keys(parts).join(', ') || 'transform'} of ${name}`,
    operation: { blender: 'blender.objects.set_transform' },
  }),
  defineTool({
    name: 'bl_delete_objects',
    pack: 'blender_core',
    description: 'Delete (remove) Blender objects by name: all of them or none. Their children stay where they are.',
    input: () => ({ names: z.array(name("An object's name.")).min(1) }),
    effect: 'destructive',
    evidence: 'real',
    summary: ({ names }) => `Delete ${listed(names)}`,
    operation: { blender: 'blender.objects.delete_objects' },
  }),
];
