import * as z from 'zod';
import { color, listed, objectNames, settings } from '../blender_core/inputs';
import { anyObject, fields, name, vector } from '../schema';
import { defineTool } from '../tool';

export const materialName = () => name("The material's name. It is made if there is none.");
export const wearers = () => objectNames('Objects to give the material to, in every slot.').optional();
const share = () => z.number().min(0).max(1).optional();
const glowInput = () => ({
  emission: color('The colour that it glows with.').optional(),
  emission_strength: z.number().min(0).max(1e6).optional(),
});

const materialInput = () =>
  fields({
    name: materialName(),
    copy_of: name('Start a new material as a copy of this one.').optional(),
    color: color('The base colour.').optional(),
    metallic: share(),
    roughness: share(),
    alpha: share().describe('Below 1 it is see-through.'),
    transmission: share().describe('1 is glass.'),
    ior: z.number().min(1).max(100).optional(),
    coat: share().describe('A clear varnish.'),
    ...glowInput(),
    inputs: anyObject('Other Principled inputs, by their names in any version, such as "Sheen Weight".').optional(),
    settings: settings('Settings of the material itself').optional(),
    objects: wearers(),
  });

export const blenderMaterialTools = [
  defineTool({
    name: 'bl_set_materials',
    pack: 'blender_materials',
    description:
      'Create or change Blender materials (Principled BSDF shaders): colour, metal, roughness, glass, transparency, ' +
      'emission (glow). Can assign each to objects. What is left out stays.',
    input: () => ({ materials: z.array(materialInput()).min(1).max(2000) }),
    effect: 'write',
    evidence: 'real',
    summary: ({ materials }) =>
      `Change ${listed(
        materials.map((material) => material.name),
        'material',
      )}`,
    operation: { blender: 'blender.materials.surface.set_materials' },
  }),
  defineTool({
    name: 'bl_assign_material',
    pack: 'blender_materials',
    description:
      'Assign (apply) an existing material to Blender objects: all over, in one slot, or on some faces. Other objects ' +
      'that share their mesh keep their look.',
    input: () => ({
      material: name("The material's name."),
      objects: objectNames(),
      slot: z.int().min(0).optional().describe('Only this slot, counted from 0. One past the last adds a slot.'),
      faces: z.array(z.int().min(0)).min(1).max(1_000_000).optional().describe('Only the faces with these indices.'),
      selected_faces: z.boolean().optional().describe('Only the faces that are selected.'),
    }),
    effect: 'write',
    evidence: 'real',
    summary: ({ material, objects }) => `Assign ${material} to ${listed(objects)}`,
    operation: { blender: 'blender.materials.assign.assign_material' },
  }),
  defineTool({
    name: 'bl_material_info',
    pack: 'blender_materials',
    description:
      'List the Blender materials, or inspect some: their Principled values, what feeds them, and their images.',
    input: () => ({
      names: z.array(name("A material's name.")).max(1000).optional(),
      objects: objectNames('Inspect the materials of these objects.').optional(),
    }),
    effect: 'read',
    evidence: 'real',
    summary: ({ names }) => (names ? `Inspect ${listed(names, 'material')}` : 'List materials'),
    operation: { blender: 'blender.materials.surface.material_info' },
  }),
  defineTool({
    name: 'bl_set_pattern',
    pack: 'blender_materials',
    description:
      'Give a Blender material a procedural texture: wood, marble, brick, checker, stripes, noise, cells (Voronoi), ' +
      'cracks or a gradient, as its colour, roughness or bump. Needs no UVs. Call it again to adjust it.',
    input: () => ({
      material: materialName(),
      pattern: z.enum(['wood', 'marble', 'brick', 'checker', 'stripes', 'noise', 'cells', 'cracks', 'gradient']),
      target: z.enum(['color', 'roughness', 'metallic', 'bump']).optional().describe('Default: color.'),
      colors: z.array(color('')).min(2).max(32).optional().describe('From low to high. For brick: brick, mortar.'),
      range: z
        .array(z.number().min(0).max(1))
        .length(2)
        .optional()
        .describe('Low and high, for roughness or metallic.'),
      scale: z.number().positive().max(1e5).optional().describe('Higher is finer. The default, 1, suits a 2 m object.'),
      rotation: vector('Degrees. Wood grain runs along X.').optional(),
      bump: share().describe('Also raise the surface by the pattern, this strongly.'),
      coordinates: z
        .enum(['object', 'world', 'uv', 'bounds'])
        .optional()
        .describe(
          "Default: object, or bounds for a gradient. World ignores an object's scale and runs across objects.",
        ),
      seed: z.int().min(0).max(1000).optional(),
      settings: anyObject('Inputs and properties of the texture node, such as "Detail".').optional(),
      objects: wearers(),
    }),
    effect: 'write',
    evidence: 'real',
    summary: ({ material, pattern }) => `Give ${material} a ${pattern} pattern`,
    operation: { blender: 'blender.materials.patterns.set_pattern' },
  }),
  defineTool({
    name: 'bl_set_volume',
    pack: 'blender_materials',
    description: 'Make volumetric fog, mist, smoke or a glow in Blender: inside objects, or throughout the world.',
    input: () => ({
      material: materialName().optional().describe('Made if there is none. Without it, the world is filled.'),
      density: z.number().min(0).max(1e4).optional().describe('Per metre: 0.02 is haze and 1 smoke. 0 turns it off.'),
      color: color('What it scatters.').optional(),
      anisotropy: z.number().min(-1).max(1).optional().describe('Above 0 it shows shafts towards a light.'),
      ...glowInput(),
      keep_surface: z.boolean().optional().describe('Default: true, except for a new material.'),
      inputs: anyObject('Other inputs of the Principled Volume.').optional(),
      objects: wearers(),
    }),
    effect: 'write',
    evidence: 'real',
    summary: ({ material = 'the world' }) => `Change the volume of ${material}`,
    operation: { blender: 'blender.materials.surface.set_volume' },
  }),
];
