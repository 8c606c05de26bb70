import { expect } from 'vitest';
import type { SharedBlender } from '../../support/blender';

export const near = (numbers: number[], digits = 3) => numbers.map((number) => expect.closeTo(number, digits));

/** Keys from `{frame: value}`. */
export const keys = (values: Record<number, unknown>) =>
  Object.entries(values).map(([frame, value]) => ({ frame: Number(frame), value }));

/** Straight legs under a pair of hips. */
export const LEGS = {
  armature: 'Rig',
  create: true,
  mirror: true,
  bones: [
    { name: 'hips', head: [0, 0, 1], tail: [0, 0, 1.3] },
    { name: 'thigh.L', parent: 'hips', head: [0.2, 0, 1], tail: [0.2, 0, 0.55] },
    { name: 'shin.L', parent: 'thigh.L', tail: [0.2, 0, 0.1] },
    { name: 'foot.L', parent: 'shin.L', tail: [0.2, -0.2, 0.1] },
  ],
};

export function probes({ ok, python }: SharedBlender) {
  return {
    set: (path: string, values: object) => ok('bl_set_properties', { path, values }),
    create: (...objects: object[]) => ok('bl_create_objects', { objects }),
    pose: (armature: string, bones: object[], rest = {}) =>
      ok('bl_pose_bones', { armature, poses: [{ bones }], ...rest }),
    animate: (property: string, values: Record<number, unknown>, rest = {}) =>
      ok('bl_set_keyframes', {
        tracks: [{ object: 'Cube', property, keys: keys(values), interpolation: 'linear', ...rest }],
      }),
    /** What Blender itself evaluates on a frame, or now. `O` holds the evaluated objects. */
    at: (frame: number | null, expression: string) =>
      python(`import math
${frame === null ? '' : `bpy.context.scene.frame_set(${frame})`}
graph = bpy.context.evaluated_depsgraph_get()
O = {obj.name: obj.evaluated_get(graph) for obj in bpy.context.scene.objects}
head = lambda rig, bone: (O[rig].matrix_world @ O[rig].pose.bones[bone].head)[:]
points = lambda name: [O[name].matrix_world @ vertex.co for vertex in O[name].data.vertices]
_result = ${expression}`),
    curves: async (args: object = { object: 'Cube' }) =>
      (await ok('bl_animation_info', { ...args, keys: true })).curves,
  };
}
