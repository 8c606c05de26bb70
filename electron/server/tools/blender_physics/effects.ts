import * as z from 'zod';
import { frame, listOf, WRITES } from '../blender_animation/inputs';
import { color, objectNames, settings } from '../blender_core/inputs';
import { name, vector } from '../schema';
import { counted, defineTool } from '../tool';
import { colliders } from './bodies';

const pack = 'blender_physics';

export const blenderEffectTools = [
  defineTool({
    name: 'bl_set_fluid',
    pack,
    description:
      'Set up a Blender fluid simulation of liquid (water), smoke or fire: a box as its domain, the meshes that it ' +
      'flows from, and obstacles. Then call bl_bake_physics. Smoke and fire need a volume material to render.',
    input: () => ({
      domain: name('The mesh whose bounds hold the fluid.'),
      type: z.enum(['liquid', 'smoke', 'fire']),
      resolution: z.int().min(6).max(1024).optional().describe('Cells on the long side. New domains have 32.'),
      flows: listOf({
        object: name('A mesh inside the domain.'),
        behavior: z
          .enum(['geometry', 'inflow', 'outflow'])
          .optional()
          .describe('Default: geometry (once) for liquid, and inflow (steadily) for gas.'),
        settings: settings('Of the flow').optional(),
      }).optional(),
      obstacles: objectNames('Meshes that it flows around.').optional(),
      cache_folder: name(
        'A new or empty folder for the bake. Default: beside the file, once that is saved.',
      ).optional(),
      settings: settings('Of the domain').optional(),
    }),
    ...WRITES,
    summary: ({ domain, type }) => `Set up ${type} in ${domain}`,
    operation: { blender: 'blender.physics.fluids.set_fluid' },
  }),
  defineTool({
    name: 'bl_set_dynamic_paint',
    pack,
    description:
      'Set up Blender dynamic paint: brush objects leave paint, dents (footprints), weights or waves (ripples) on ' +
      'the vertices of a canvas that they touch. Then save, and call bl_bake_physics.',
    input: () => ({
      canvas: name('A mesh with plenty of vertices.'),
      effect: z.enum(['paint', 'displace', 'weight', 'wave']).optional().describe('A new canvas takes paint.'),
      brushes: objectNames().optional(),
      color: color("The brushes' paint.").optional(),
      settings: settings('Of the surface: use_dissolve, wave_speed').optional(),
      brush_settings: settings('Such as paint_source or paint_distance').optional(),
    }),
    ...WRITES,
    summary: ({ canvas }) => `Set up dynamic paint on ${canvas}`,
    operation: { blender: 'blender.physics.effects.set_dynamic_paint' },
  }),
  defineTool({
    name: 'bl_add_force_fields',
    pack,
    description:
      'Add Blender force fields (wind, vortex, turbulence, attraction, drag) that push cloth, particles, smoke and bodies.',
    input: () => ({
      fields: listOf({
        type: z.enum(['wind', 'force', 'vortex', 'turbulence', 'drag', 'magnet', 'harmonic', 'charge']),
        name: name('For the empty that holds it.').optional(),
        location: vector('Metres.').optional(),
        rotation: vector('Degrees. Wind blows along its Z, so [0, 90, 0] blows towards +X.').optional(),
        strength: z.number().optional().describe('Default 1. Cloth needs hundreds. A negative force attracts.'),
        reach: z.number().positive().optional().describe('Metres beyond which it does nothing.'),
        settings: settings('Such as noise, flow or falloff_power').optional(),
      }),
    }),
    ...WRITES,
    summary: ({ fields }) => `Add ${counted(fields.length, 'force field')}`,
    operation: { blender: 'blender.physics.effects.add_force_fields' },
  }),
  defineTool({
    name: 'bl_set_particles',
    pack,
    description:
      'Add or change a Blender particle system on a mesh: an emitter (rain, snow, sparks, debris) or hair (fur, grass). ' +
      'Emitted particles render only as an instance.',
    input: () => ({
      object: name('The mesh that emits them.'),
      name: name('A new system, or one to change. Default: Particles.').optional(),
      type: z.enum(['emitter', 'hair']).optional(),
      count: z.int().min(0).max(1_000_000).optional(),
      start: frame('When the first is born.').optional(),
      end: frame('When the last is born.').optional(),
      lifetime: z.int().min(1).optional().describe('Frames.'),
      speed: z.number().optional().describe('Metres a second, away from the surface.'),
      length: z.number().positive().optional().describe('Of hair, in metres.'),
      instance: name('An object to show at each particle.').optional(),
      instance_collection: name('Or a collection to pick them from.').optional(),
      size: z.number().positive().optional().describe("The instances' scale. New systems have 0.05."),
      density_group: name('A vertex group that says where they come from.').optional(),
      seed: z.int().min(0).optional(),
      ...colliders(),
      settings: settings('Such as size_random or effector_weights.gravity').optional(),
    }),
    ...WRITES,
    summary: ({ object }) => `Set up particles on ${object}`,
    operation: { blender: 'blender.physics.effects.set_particles' },
  }),
];
