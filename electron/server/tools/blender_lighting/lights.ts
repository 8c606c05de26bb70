import * as z from 'zod';
import { color, listed, objectNames, settings } from '../blender_core/inputs';
import { anyObject, fields, name, vector } from '../schema';
import { defineTool } from '../tool';
import { azimuth, elevation, placeInput } from './inputs';
import { colorOfKelvin, readIes } from './photometry';

const tintInput = () => ({
  color: color("The light's colour.").optional(),
  temperature: z
    .number()
    .min(1000)
    .max(15_000)
    .optional()
    .describe('Kelvin: 2700 is warm, 6500 white. It tints color.'),
});

function tinted<Light extends { color?: number[]; temperature?: number }>(light: Light): Light {
  if (light.temperature === undefined) return light;
  return { ...light, color: colorOfKelvin(light.temperature).map((part, index) => part * (light.color?.[index] ?? 1)) };
}

const lightInput = () =>
  fields({
    name: name("The light object's name. It is made if there is none."),
    type: z.enum(['point', 'sun', 'spot', 'area']).optional().describe('Default for a new one: point.'),
    power: z.number().min(0).max(1e9).optional().describe('Watts, or for a sun its strength (3 is daylight).'),
    ...tintInput(),
    size: z.number().min(0).optional().describe("Larger softens shadows: radius, an area's width, or a sun's degrees."),
    spot_angle: z.number().min(1).max(180).optional(),
    spot_blend: z.number().min(0).max(1).optional(),
    ies: name('The path of an IES profile, which shapes a point or spot light in Cycles.').optional(),
    ...placeInput(),
    settings: settings('Anything else of the light').optional(),
  });

export const blenderLightTools = [
  defineTool({
    name: 'bl_set_lights',
    pack: 'blender_lighting',
    description:
      'Add or change Blender lights (lamps): point, sun, spot or area, with power, colour or temperature, soft ' +
      'shadows, an IES profile, and what each points at. What is left out stays.',
    input: () => ({ lights: z.array(lightInput()).min(1).max(2000) }),
    effect: 'write',
    evidence: 'real',
    summary: ({ lights }) =>
      `Change ${listed(
        lights.map((light) => light.name),
        'light',
      )}`,
    operation: { blender: 'blender.lighting.lights.set_lights' },
    prepare: ({ lights }) => ({
      lights: lights.map((light) => ({ ...tinted(light), ies: light.ies && readIes(light.ies) })),
    }),
  }),
  defineTool({
    name: 'bl_light_rig',
    pack: 'blender_lighting',
    description:
      'Set up three-point studio lighting (key, fill, rim) around Blender objects, with distances and power to suit ' +
      'their size. Place the camera first. Call it again to adjust the same lights.',
    input: () => ({
      objects: objectNames('The subject, without its floor or backdrop.'),
      style: z.enum(['three_point', 'soft', 'dramatic']).optional(),
      brightness: z.number().positive().max(1000).optional().describe('A factor. Default 1.'),
      azimuth: azimuth("Where it is seen from. Default: the camera's side."),
      ...tintInput(),
      name: name('Goes before Key, Fill and Rim. Default: Rig.').optional(),
    }),
    effect: 'write',
    evidence: 'real',
    summary: ({ objects }) => `Light ${listed(objects)}`,
    operation: { blender: 'blender.lighting.lights.light_rig' },
    prepare: tinted,
  }),
  defineTool({
    name: 'bl_link_light',
    pack: 'blender_lighting',
    description:
      'Light linking and shadow linking: have a light shine only on some objects, or on all but them. Needs Blender 4.0.',
    input: () => ({
      light: name('A light, or a glowing mesh.'),
      objects: z
        .array(name("An object's name."))
        .max(20_000)
        .describe('They replace the earlier ones. [] ends the linking.'),
      exclude: z.boolean().optional().describe('Everything but these.'),
      shadows: z.boolean().optional().describe('Choose what casts its shadows, and not what it lights.'),
    }),
    effect: 'write',
    evidence: 'real',
    summary: ({ light, objects }) => `Link ${light} to ${listed(objects) || 'everything'}`,
    operation: { blender: 'blender.lighting.lights.link_light' },
  }),
  defineTool({
    name: 'bl_set_world',
    pack: 'blender_lighting',
    description:
      "Set Blender's world (background, environment, ambient light): a colour, a gradient, a daylight sky or an HDRI.",
    input: () => ({
      color: color('One colour all round.').optional(),
      gradient: z.array(color('')).min(2).max(32).optional().describe('Colours from the horizon up.'),
      sky: fields({
        azimuth: azimuth(),
        elevation: elevation(),
        settings: anyObject('Properties of the Sky Texture node.').optional(),
      })
        .optional()
        .describe('A physical sky, by where its sun is. Only Cycles shows the sun itself.'),
      hdri: name('The path of an .hdr or .exr panorama.').optional(),
      rotation: z.number().min(-360).max(360).optional().describe('Turns the HDRI about Z.'),
      strength: z.number().min(0).max(1e6).optional().describe('1 is usual, and 0.05 for a sky.'),
    }),
    effect: 'write',
    evidence: 'real',
    timeoutSeconds: 120,
    summary: () => 'Change the world',
    operation: { blender: 'blender.lighting.world.set_world' },
  }),
  defineTool({
    name: 'bl_set_probe',
    pack: 'blender_lighting',
    description:
      'Add or change an Eevee light probe: a reflection sphere (cubemap), a mirror plane, or an irradiance volume for ' +
      'bounced light.',
    input: () => ({
      type: z.enum(['sphere', 'plane', 'volume']),
      name: name('It is made if there is none.').optional(),
      around: objectNames('Fit it to these objects. A plane goes on top of them.').optional(),
      location: vector('In the world.').optional(),
      size: vector('The box that it covers, in metres.').optional(),
      resolution: z.int().min(1).max(128).optional().describe("A volume's cells along each side."),
      settings: settings('Anything else of the probe').optional(),
    }),
    effect: 'write',
    evidence: 'real',
    summary: ({ type }) => `Place a ${type} probe`,
    operation: { blender: 'blender.lighting.probes.set_probe' },
  }),
  defineTool({
    name: 'bl_bake_probes',
    pack: 'blender_lighting',
    description: "Bake Eevee's light probes (indirect lighting), in place of their earlier bake.",
    input: () => ({}),
    effect: 'write',
    evidence: 'real',
    long: true,
    timeoutSeconds: 3600,
    summary: () => 'Bake the light probes',
    operation: { blender: 'blender.lighting.probes.bake_probes' },
  }),
];
