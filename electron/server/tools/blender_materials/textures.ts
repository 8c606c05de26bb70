import * as z from 'zod';
import { Failure } from '../../calls/failure';
import { listed, objectNames, overwrite } from '../blender_core/inputs';
import { withJobFiles } from '../blender_render/job-files';
import { fields, name } from '../schema';
import { defineTool } from '../tool';
import { materialName, wearers } from './materials';
import { isDirectX, mapsInFolder, ROLES } from './texture-set';

const pack = () => z.boolean().optional().describe('Keep the images inside the .blend file.');

export const blenderTextureTools = [
  defineTool({
    name: 'bl_set_textures',
    pack: 'blender_materials',
    description:
      'Put image textures on a Blender material: one image, or a PBR set (albedo, roughness, metallic, normal map, ' +
      'height, AO, ORM, alpha) found in a folder by file names. Sets colour spaces, tiling and projection.',
    input: () => ({
      material: materialName(),
      maps: fields(Object.fromEntries(ROLES.map((role) => [role, name('A path.').optional()])))
        .optional()
        .describe('Image files. orm holds occlusion, roughness and metallic in red, green and blue.'),
      folder: name('A folder with one texture set. Files in maps come first.').optional(),
      projection: z.enum(['uv', 'box']).optional().describe('Default: uv. Box (triplanar) needs no UVs.'),
      scale: z.number().positive().max(1e5).optional().describe('Repeats across the UVs, or per metre with box.'),
      strength: z.number().min(0).max(10).optional().describe('Of the normal and height maps. Default 1.'),
      directx_normal: z.boolean().optional().describe("Green points down, as in Unreal. Default: by the file's name."),
      alpha_from_color: z.boolean().optional().describe("Cut out by the colour image's own alpha."),
      pack: pack(),
      objects: wearers(),
    }),
    effect: 'write',
    evidence: 'real',
    timeoutSeconds: 120,
    summary: ({ material }) => `Texture ${material}`,
    operation: { blender: 'blender.materials.textures.set_textures' },
    prepare(args) {
      const found = args.folder ? mapsInFolder(args.folder, Object.keys(args.maps ?? {})) : { maps: {}, unused: [] };
      const maps: Record<string, string | undefined> = { ...found.maps, ...args.maps };
      if (Object.keys(maps).length === 0) {
        const message = args.folder ? `No file in ${args.folder} is named like a map.` : 'There is no image to use.';
        throw new Failure('not_found', message, 'Name the files in maps, such as {"color": "…"}.');
      }
      return { directx_normal: isDirectX(maps.normal ?? ''), ...args, maps, unused_files: found.unused.slice(0, 20) };
    },
  }),
  defineTool({
    name: 'bl_load_images',
    pack: 'blender_materials',
    description: 'Load image files into Blender, for nodes to use by name.',
    input: () => ({
      paths: z.array(name('A path.')).min(1).max(200),
      non_color: z.boolean().optional().describe('They hold data, such as a mask, and not colours.'),
      pack: pack(),
    }),
    effect: 'write',
    evidence: 'real',
    timeoutSeconds: 120,
    summary: ({ paths }) => `Load ${listed(paths, 'image')}`,
    operation: { blender: 'blender.materials.images.load_images' },
  }),
  defineTool({
    name: 'bl_bake_textures',
    pack: 'blender_materials',
    description:
      "Bake a Blender mesh's materials into texture maps for a game engine: colour, roughness, metallic, normal, " +
      'ambient occlusion, emission or lighting. Can bake from high-poly meshes onto a low-poly one. Needs UVs.',
    input: () => ({
      object: name('The mesh whose UVs the maps follow.'),
      maps: z
        .array(z.enum(['color', 'roughness', 'metallic', 'normal', 'ao', 'emission', 'alpha', 'combined']))
        .min(1)
        .max(8)
        .describe('combined includes the lighting.'),
      size: z.int().min(8).max(8192).optional().describe('Pixels. Default 1024.'),
      folder: name('Where to write <object>_<map>.png. Default: inside the .blend file.').optional(),
      material: name('Give the object a new material of this name, made of the maps.').optional(),
      from: objectNames('High-poly meshes to take the look from.').optional(),
      distance: z.number().min(0).max(1e4).optional().describe('How far out they lie. Default: 5% of its size.'),
      samples: z.int().min(1).max(4096).optional().describe('Default: 32 for ao and combined, else 4.'),
      margin: z.int().min(0).max(64).optional().describe('Pixels of bleed around UV islands. Default 8.'),
      directx_normal: z.boolean().optional().describe('Green points down, as Unreal and UEFN expect.'),
      overwrite: overwrite(),
    }),
    effect: 'write',
    evidence: 'real',
    long: true,
    timeoutSeconds: 14_400,
    summary: ({ object, maps }) => `Bake ${maps.join(', ')} of ${object}`,
    operation: { blender: 'blender.materials.bake.bake_textures' },
    prepare: withJobFiles,
  }),
];
