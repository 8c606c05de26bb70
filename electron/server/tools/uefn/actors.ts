import * as z from 'zod';
import { fields, name, vector } from '../schema';
import { defineTool } from '../tool';

export const transformInput = () => ({
  location: vector('In centimetres.').optional(),
  rotation: fields({ roll: z.number().optional(), pitch: z.number().optional(), yaw: z.number().optional() })
    .optional()
    .describe('In degrees. An angle that is left out is 0.'),
  scale: vector('1 is the original size.').optional(),
});

export const actorTools = [
  defineTool({
    name: 'list_actors',
    pack: 'uefn',
    description: 'List or find the actors in the level, with id, label, class and location.',
    input: () => ({
      label: z.string().optional().describe('Only labels that contain this, in any letter case.'),
      class_name: z.string().optional().describe('Only classes whose name contains this.'),
    }),
    effect: 'read',
    evidence: 'simulated',
    summary: ({ label }) => (label ? `List actors matching “${label}”` : 'List actors'),
    operation: { unreal: 'unreal.actors.list_actors' },
  }),
  defineTool({
    name: 'spawn_static_mesh',
    pack: 'uefn',
    description: 'Place (add, create) a static mesh, such as a cube, in the level. Returns the new actor.',
    input: () => ({
      mesh_path: name('An asset path, such as /Engine/BasicShapes/Cube.'),
      ...transformInput(),
      label: name('Its name in the Outliner.').optional(),
    }),
    effect: 'write',
    evidence: 'simulated',
    summary: ({ mesh_path, label }) => `Place ${label ?? mesh_path.split(/[/.]/).at(-1)}`,
    operation: { unreal: 'unreal.actors.spawn_static_mesh' },
  }),
  defineTool({
    name: 'set_actor_transform',
    pack: 'uefn',
    description: 'Move, rotate or scale an actor. What is left out stays. Returns the transform that it now has.',
    input: () => ({ label: name("The actor's label or id."), ...transformInput() }),
    effect: 'write',
    evidence: 'simulated',
    summary: ({ label, ...parts }) => `Set ${Object.keys(parts).join(', ') || 'transform'} of ${label}`,
    operation: { unreal: 'unreal.actors.set_actor_transform' },
  }),
];
