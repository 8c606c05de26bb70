import { expect, test } from 'vitest';
import type { SharedBlender } from '../../support/blender';
import { brightness, glance, mostly, png, writeFile } from '../../support/pictures';

const NARROW_BEAM =
  'IESNA:LM-63-2002\r\nTILT=NONE\r\n1 1000 2 4 1 1 2 0 0 0\r\n1 1 20\r\n0 10 20 90\r\n0\r\n900 900 0 0\r\n';

export function lightingTests(blender: SharedBlender): void {
  const { ok, error, value, python, file } = blender;
  /** How nearly an object's -Z points at a place: 1 is exactly. */
  const facing = (name: string, place: number[]) =>
    python(`bpy.context.view_layer.update()
matrix = bpy.data.objects["${name}"].matrix_world
_result = -matrix.col[2].xyz.normalized().dot((mathutils.Vector(${JSON.stringify(place)}) - matrix.translation).normalized())`);
  const seenBounds = () =>
    python(`from bpy_extras.object_utils import world_to_camera_view as seen
bpy.context.view_layer.update()
scene, cube = bpy.context.scene, bpy.data.objects["Cube"]
xs, ys, zs = zip(*(seen(scene, scene.camera, cube.matrix_world @ vertex.co) for vertex in cube.data.vertices))
_result = {"edge": min(*xs, *ys, 1 - max(xs), 1 - max(ys)), "inside": scene.camera.data.clip_start < min(zs) < max(zs) < scene.camera.data.clip_end}`);
  const darkFloor = async () => {
    await ok('bl_set_transform', { name: 'Cube', scale: [3, 3, 0.01] });
    await ok('bl_set_world', { strength: 0 });
    await ok('bl_set_color_management', { view_transform: 'Standard' });
    await ok('bl_set_camera', { location: [0, 0, 9], rotation: [0, 0, 0] });
  };

  test('lights are made, retyped, aimed and reverted', async () => {
    const lights = [
      { name: 'Warm', type: 'spot', temperature: 2700, spot_angle: 30, location: [3, 0, 4], target: 'Cube' },
      { name: 'Light', type: 'sun', size: 5, look_at: [1, 2, 0] },
    ];
    const request = await blender.did('bl_set_lights', { lights });
    expect([await facing('Warm', [0, 0, 0]), await facing('Light', [1, 2, 0])]).toEqual([
      expect.closeTo(1, 5),
      expect.closeTo(1, 5),
    ]);
    const state = () => value('[[l.type, l.energy, round(l.color[2], 1)] for l in bpy.data.lights]');
    expect(await state()).toEqual([
      ['SUN', 3, 1],
      ['SPOT', 1000, 0.1],
    ]);
    await ok('activity_revert', { request });
    expect(await state()).toEqual([['POINT', 1000, 1]]);
    const failure = await error('bl_set_lights', {
      lights: [{ name: 'Light', type: 'area', power: 5 }, { name: 'Cube' }],
    });
    expect([failure.outcome, await state()]).toEqual(['rolled_back', [['POINT', 1000, 1]]]);
  });

  test('an IES profile shapes the light and keeps its brightness', async () => {
    await darkFloor();
    await ok('bl_set_lights', {
      lights: [{ name: 'Light', power: 100, size: 0.01, location: [0, 0, 3], rotation: [0, 0, 0] }],
    });
    const plain = await glance(blender);
    await ok('bl_set_lights', { lights: [{ name: 'Light', ies: writeFile(file('beam.ies'), NARROW_BEAM) }] });
    await ok('bl_set_lights', { lights: [{ name: 'Light', ies: file('beam.ies') }] });
    expect(await value('len(bpy.data.texts)')).toBe(1);
    const shaped = await glance(blender);
    expect(Math.abs(brightness(shaped.at(0.5, 0.5)) - brightness(plain.at(0.5, 0.5)))).toBeLessThan(15);
    expect([brightness(plain.at(0.2, 0.2)) > 40, brightness(shaped.at(0.2, 0.2)) < 10]).toEqual([true, true]);
  });

  test('light linking leaves an object dark, or names the version that it needs', async () => {
    const link = { light: 'Light', objects: ['Cube'], exclude: true };
    if (!blender.atLeast(4)) return expect((await error('bl_link_light', link)).message).toContain('needs Blender 4.0');
    await darkFloor();
    const request = await blender.did('bl_link_light', link);
    expect(brightness((await glance(blender)).at(0.5, 0.5))).toBeLessThan(3);
    await ok('activity_revert', { request });
    expect(brightness((await glance(blender)).at(0.5, 0.5))).toBeGreaterThan(40);
  });

  test('framing fits exactly, for any size, lens, picture shape and parent', async () => {
    await ok('bl_create_objects', {
      objects: [{ type: 'empty', name: 'Dolly', location: [4, 5, 6], rotation: [20, 30, 40] }],
    });
    await ok('bl_set_properties', { path: 'objects["Camera"]', values: { parent: 'Dolly' } });
    for (const [size, width, camera] of [
      [1, 1920, { azimuth: 200, elevation: 10, lens: 24 }],
      [400, 500, { elevation: 90, azimuth: 0, settings: { shift_x: 0.2 } }],
      [0.004, 1080, { fov: 60 }],
      [2, 700, { projection: 'orthographic', azimuth: 45 }],
    ] as const) {
      await ok('bl_set_transform', { name: 'Cube', location: [3, -2, 1], scale: [size * 3, size, size] });
      await ok('bl_set_render_settings', { width, height: 1080 });
      await ok('bl_set_camera', { frame: ['Cube'], margin: 0.2, ...camera });
      expect([size, await seenBounds()]).toEqual([size, { edge: expect.closeTo(0.1, 2), inside: true }]);
    }
    const close = await ok('bl_set_camera', { name: 'Close', location: [3, -12, 1], target: 'Cube', focus_on: 'Cube' });
    expect(close).toMatchObject({ created: true, active: true, focus_distance: expect.closeTo(10, 3) });
  });

  test('aiming turns once or follows, and a rig suits any size', async () => {
    await ok('bl_aim', { objects: ['Light'], look_at: [9, 9, 9] });
    await ok('bl_aim', { objects: ['Camera'], target: 'Cube', follow: true });
    await ok('bl_set_transform', { name: 'Cube', location: [0, 1, 1] });
    expect([await facing('Light', [9, 9, 9]), await facing('Camera', [0, 1, 1])]).toEqual([
      expect.closeTo(1, 5),
      expect.closeTo(1, 5),
    ]);
    await ok('bl_delete_objects', { names: ['Light'] });
    await ok('bl_set_world', { strength: 0 });
    const levels = [];
    for (const size of [0.05, 20]) {
      await ok('bl_set_transform', { name: 'Cube', scale: [size, size, size] });
      await ok('bl_set_camera', { name: 'Shot', frame: ['Cube'], azimuth: 0, elevation: 0 });
      await ok('bl_light_rig', { objects: ['Cube'] });
      levels.push(brightness((await glance(blender, { samples: 32 })).at(0.5, 0.5)));
    }
    expect([levels[0] > 120 && levels[0] < 235, Math.abs(levels[0] - levels[1]) < 20]).toEqual([true, true]);
    expect(await value('len([o for o in bpy.data.objects if o.type == "LIGHT"])')).toBe(3);
  });

  test('the world takes an HDRI that turns, a gradient, a sky with its sun in place, and a colour again', async () => {
    await ok('bl_set_color_management', { view_transform: 'Standard' });
    await ok('bl_set_camera', { location: [5, 0, 0], look_at: [9, 0, 2], fov: 90 });
    const hdri = writeFile(
      file('panorama.png'),
      png(16, (x) => (Math.abs(x - 0.5) < 0.2 ? [255, 0, 0] : [0, 0, 255])),
    );
    // Sampling the world as a light takes Cycles seconds to prepare, and only the sun needs it.
    const sampling = (method: string) =>
      ok('bl_set_properties', { values: { 'scene.world.cycles.sampling_method': method } });
    await sampling('NONE');
    await ok('bl_set_world', { hdri });
    expect((await glance(blender)).at(0.5, 0.5)).toSatisfy(mostly(0));
    await ok('bl_set_world', { rotation: 180 });
    expect((await glance(blender)).at(0.5, 0.5)).toSatisfy(mostly(2));
    await ok('bl_set_world', { gradient: ['#ff0000', '#00ff00'] });
    const { at } = await glance(blender);
    expect([mostly(1)(at(0.5, 0.05)), mostly(0)(at(0.5, 0.95))]).toEqual([true, true]);
    await ok('bl_delete_objects', { names: ['Light'] });
    await sampling('AUTOMATIC');
    await ok('bl_set_world', { sky: { azimuth: 90, elevation: 20 } });
    await ok('bl_set_camera', { frame: ['Cube'], azimuth: 45, elevation: 0 });
    const sunny = await glance(blender, { samples: 16 });
    expect(brightness(sunny.at(0.6, 0.5))).toBeGreaterThan(brightness(sunny.at(0.4, 0.5)) + 40);
    expect(await ok('bl_set_world', { color: [0, 1, 0] })).toMatchObject({ color: [0, 1, 0, 1], strength: 1 });
  });

  test('probes fit around objects', async () => {
    expect((await error('bl_bake_probes')).code).toBe('not_found');
    for (const type of ['sphere', 'plane', 'volume', 'sphere'])
      await ok('bl_set_probe', { type, around: ['Cube'], resolution: 2 });
    const probes = await value(
      '[[o.name, round(o.location.z, 2), round(o.scale.x, 2)] for o in bpy.data.objects if o.type == "LIGHT_PROBE"]',
    );
    expect(probes).toEqual([
      ['Plane probe', 1, 1.1],
      ['Sphere probe', 0, 1],
      ['Volume probe', 0, 1.1],
    ]);
  });
}
