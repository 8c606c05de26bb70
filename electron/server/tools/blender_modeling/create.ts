import * as z from 'zod';
import { color } from '../blender_core/inputs';
import { transformInput } from '../blender_core/objects';
import { fields } from '../schema';
import { counted, defineTool } from '../tool';
import { intoCollection, materialName, newName } from './inputs';

const SEGMENTED = ['sphere', 'cylinder', 'cone', 'torus', 'circle', 'grid'] as const;
const MESHES = ['cube', 'plane', 'ico_sphere', 'monkey', ...SEGMENTED] as const;
const LIGHTS = ['point_light', 'sun', 'spot_light', 'area_light'] as const;
const APPLIES_TO: Record<string, readonly string[]> = {
  size: MESHES,
  segments: SEGMENTED,
  smooth: MESHES,
  material: MESHES,
  color: [...MESHES, ...LIGHTS],
  power: LIGHTS,
};

const objectInput = () =>
  fields({
    type: z.enum([...MESHES, ...LIGHTS, 'camera', 'empty']),
    name: newName().optional(),
    ...transformInput(),
    size: z.number().positive().max(1e6).optional().describe('Width of a mesh in metres. Default 2.'),
    segments: z.int().min(3).max(512).optional().describe('Round it, or along each side of a grid. Default 32.'),
    smooth: z.boolean().optional().describe('Smooth shading, with sharp edges kept.'),
    color: color('Of a light, or of a new plain material.').optional(),
    material: materialName(),
    power: z
      .number()
      .min(0)
      .max(1e9)
      .optional()
      .describe('Of a light: watts (default 1000), or for a sun strength (3).'),
  }).check(({ value, issues }) => {
    for (const key in value) {
      if (APPLIES_TO[key]?.includes(value.type) === false) {
        issues.push({ code: 'custom', input: value, path: [key], message: `Does not apply to ${value.type}` });
      }
    }
    if (value.color && value.material) issues.push({ code: 'custom', input: value, message: 'Give color or material' });
  });

export const blenderCreateTools = [
  defineTool({
    name: 'bl_create_objects',
    pack: 'blender_modeling',
    description:
      'Create (add) Blender objects: primitives such as a cube, sphere, cylinder or torus, lights, cameras and empties. Send many ' +
      'in one call. Returns the names that they were given.',
    input: () => ({ objects: z.array(objectInput()).min(1).max(20_000), collection: intoCollection() }),
    effect: 'write',
    evidence: 'real',
    summary: ({ objects }) =>
      `Create ${objects.length > 3 ? counted(objects.length, 'object') : objects.map((o) => o.name ?? o.type).join(', ')}`,
    operation: { blender: 'blender.create.create_objects' },
  }),
];
