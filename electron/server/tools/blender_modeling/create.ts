import * as z from 'zod';
import { transformInput } from '../blender_core/objects';
import { fields, name } from '../schema';
import { counted, defineTool } from '../tool';

const MESHES = ['cube', 'plane', 'sphere', 'ico_sphere', 'cylinder', 'cone'] as const;
const LIGHTS = ['point_light', 'sun', 'spot_light', 'area_light'] as const;
const APPLIES_TO: Record<'size' | 'color' | 'power', readonly string[]> = {
  size: MESHES,
  color: [...MESHES, ...LIGHTS],
  power: LIGHTS,
};

const objectInput = () =>
  fields({
    type: z.enum([...MESHES, ...LIGHTS, 'camera', 'empty']),
    name: name('If it is taken or too long, Blender changes it, and the reply gives both.').optional(),
    ...transformInput(),
    size: z.number().positive().max(1e6).optional().describe('Width of a mesh in metres. Default 2.'),
    color: z.array(z.number().min(0).max(1)).length(3).optional().describe('Linear red, green, blue.'),
    power: z
      .number()
      .min(0)
      .max(1e9)
      .optional()
      .describe('Of a light: watts (default 1000), or for a sun strength (3).'),
  }).check(({ value, issues }) => {
    for (const key of ['size', 'color', 'power'] as const) {
      if (value[key] !== undefined && !APPLIES_TO[key].includes(value.type)) {
        issues.push({ code: 'custom', input: value, path: [key], message: `Does not apply to ${value.type}` });
      }
    }
  });

export const blenderCreateTools = [
  defineTool({
    name: 'bl_create_objects',
    pack: 'blender_modeling',
    description:
      'Create (add) Blender objects: primitives such as cubes and spheres, lights, cameras and empties. Send many ' +
      'in one call. Returns the names that they were given.',
    input: () => ({ objects: z.array(objectInput()).min(1).max(20_000) }),
    effect: 'write',
    evidence: 'real',
    summary: ({ objects }) =>
      `Create ${objects.length > 3 ? counted(objects.length, 'object') : objects.map((o) => o.name ?? o.type).join(', ')}`,
    operation: { blender: 'blender.create.create_objects' },
  }),
];
