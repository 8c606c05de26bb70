import { expect } from 'vitest';
import type { SharedBlender } from './blender';

/** Matches the same numbers to about three decimals, however they are nested. */
export function near(value: any): any {
  if (typeof value === 'number') return expect.closeTo(value, Math.abs(value) < 20 ? 3 : 2);
  if (Array.isArray(value)) return value.map(near);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, near(item)]));
}

export function meshProbes({ ok, python, value }: SharedBlender) {
  return {
    add: (...objects: object[]) => ok('bl_create_objects', { objects }),
    check: async (name: string, rest = {}) => (await ok('bl_check_mesh', { names: [name], ...rest })).objects[0],
    /** The lowest x, y and z of its vertices in the world, then the highest. */
    bounds: (name: string): Promise<number[]> =>
      python(`bpy.context.view_layer.update()
obj = bpy.data.objects[${JSON.stringify(name)}]
axes = list(zip(*(obj.matrix_world @ v.co for v in obj.data.vertices)))
_result = [*map(min, axes), *map(max, axes)]`),
    /** The names of all that a call could leave behind. */
    census: () =>
      value(
        '[sorted(getattr(bpy.data, kind).keys()) for kind in ("objects", "meshes", "materials", "collections", "scenes")]',
      ),
  };
}
