import { expect, test } from 'vitest';
import type { SharedBlender } from '../../support/blender';
import { brightness, mostly, pictureFrom, png, readPicture, shareOf, writeFile } from '../../support/pictures';

const QUALITY = process.env.BACKLOT_TEST_PICTURES ? { width: 400, samples: 12 } : { width: 96, samples: 4 };

/** Python only looks at the results here. */
export function jobTests(blender: SharedBlender): void {
  const { ok, file, value } = blender;

  test('a lit, textured still life, framed and rendered', async () => {
    const subject = ['Apple', 'Orange', 'Jar', 'Marble', 'Brass', 'Box'];
    const label = png(64, (x, y) => ((Math.floor(x * 16) + Math.floor(y * 6)) % 2 ? [20, 50, 170] : [240, 235, 220]));
    await ok('bl_delete_objects', { names: ['Cube', 'Light'] });
    await ok('bl_create_objects', {
      objects: [
        { type: 'plane', name: 'Table', size: 8 },
        { type: 'plane', name: 'Wall', size: 8, location: [0, 0.7, 0], rotation: [90, 0, 0] },
        { type: 'cylinder', name: 'Jar', smooth: true, size: 0.22, location: [0, 0.12, 0.165], scale: [1, 1, 1.5] },
        { type: 'sphere', name: 'Apple', smooth: true, size: 0.14, location: [-0.14, -0.12, 0.07] },
        { type: 'sphere', name: 'Orange', smooth: true, size: 0.13, location: [0.03, -0.17, 0.065] },
        { type: 'sphere', name: 'Marble', smooth: true, size: 0.1, location: [0.2, -0.12, 0.05] },
        { type: 'cube', name: 'Box', size: 0.16, location: [-0.27, 0.1, 0.08], rotation: [0, 0, 25] },
        { type: 'cone', name: 'Brass', smooth: true, size: 0.16, location: [0.26, 0.1, 0.08] },
      ],
    });
    await ok('bl_set_materials', {
      materials: [
        { name: 'Apple', color: '#b01010', roughness: 0.3, coat: 0.5, objects: ['Apple'] },
        { name: 'Peel', color: '#f07800', roughness: 0.45, objects: ['Orange'] },
        { name: 'Glass', color: [1, 1, 1], transmission: 1, roughness: 0, objects: ['Marble'] },
        { name: 'Brass', color: '#d8b060', metallic: 1, roughness: 0.3, objects: ['Brass'] },
      ],
    });
    await ok('bl_set_pattern', { material: 'Peel', pattern: 'noise', target: 'bump', scale: 40, bump: 0.15 });
    await ok('bl_set_pattern', { material: 'Oak', pattern: 'wood', scale: 2, bump: 0.1, objects: ['Table'] });
    await ok('bl_set_pattern', { material: 'Stone', pattern: 'marble', scale: 8, objects: ['Box'] });
    await ok('bl_set_pattern', {
      material: 'Brick',
      pattern: 'brick',
      coordinates: 'world',
      bump: 0.6,
      objects: ['Wall'],
    });
    await ok('bl_set_textures', {
      material: 'Glaze',
      maps: { color: writeFile(file('glaze.png'), label) },
      objects: ['Jar'],
    });
    await ok('bl_set_render_settings', { engine: 'cycles', ...QUALITY, height: QUALITY.width * 0.75 });
    await ok('bl_set_camera', { frame: subject, azimuth: 12, elevation: 18, lens: 70, focus_on: 'Apple', fstop: 8 });
    await ok('bl_light_rig', { objects: subject, temperature: 5200 });
    await ok('bl_set_world', { color: '#303540' });
    await ok('bl_set_color_management', { view_transform: 'Filmic', look: 'Medium High Contrast' });
    await pictureFrom(blender, 'bl_render_to_file', { path: file('still life.png') }, 'still-life');

    const picture = await readPicture(blender, file('still life.png'));
    expect([picture.width, picture.height]).toEqual([QUALITY.width, QUALITY.width * 0.75]);
    const places = await blender.python(`from bpy_extras.object_utils import world_to_camera_view as seen
scene = bpy.context.scene
_result = {name: seen(scene, scene.camera, scene.objects[name].location)[:2] for name in ${JSON.stringify(subject)}}`);
    for (const part of Object.values(places).flat() as number[]) expect(Math.abs(part - 0.5)).toBeLessThan(0.45);
    expect(picture.at(places.Apple[0], 1 - places.Apple[1])).toSatisfy(mostly(0));
    expect(shareOf(picture, mostly(2))).toBeGreaterThan(0.01);
    expect(shareOf(picture, (pixel) => brightness(pixel) > 25 && brightness(pixel) < 245)).toBeGreaterThan(0.7);
  });

  test('a geometry-nodes scatter', async () => {
    await ok('bl_delete_objects', { names: ['Cube', 'Light'] });
    await ok('bl_create_objects', {
      objects: [
        { type: 'plane', name: 'Hills' },
        { type: 'cone', name: 'Tree', size: 0.8, scale: [1, 1, 2.5], location: [0, 0, -9] },
        { type: 'ico_sphere', name: 'Rock', size: 0.5, scale: [1.3, 1, 0.7], location: [3, 0, -9] },
      ],
    });
    await ok('bl_set_materials', {
      materials: [
        { name: 'Soil', color: '#9a7848', objects: ['Hills'] },
        { name: 'Needles', color: '#1c7a22', roughness: 1, objects: ['Tree'] },
      ],
    });
    await ok('bl_edit_nodes', {
      tree: 'geometry',
      name: 'Terrain',
      inputs: [{ name: 'Height', default: 1, min: 0 }],
      nodes: [
        { name: 'Grid', type: 'Grid', settings: { 'Size X': 16, 'Size Y': 16, 'Vertices X': 40, 'Vertices Y': 40 } },
        { name: 'Noise', type: 'Noise Texture', settings: { Scale: 0.15 } },
        { name: 'Times', type: 'Math', settings: { operation: 'multiply' } },
        { name: 'Up', type: 'Combine XYZ' },
        { name: 'Lift', type: 'Set Position' },
        { name: 'Paint', type: 'Set Material', settings: { Material: 'Soil' } },
      ],
      links: [
        { from: 'Noise', to: 'Times' },
        { from: 'Group Input', output: 'Height', to: 'Times', input: 1 },
        { from: 'Times', to: 'Up', input: 'Z' },
        { from: 'Grid', to: 'Lift' },
        { from: 'Up', to: 'Lift', input: 'Offset' },
        { from: 'Lift', to: 'Paint' },
        { from: 'Paint', to: 'OUTPUT' },
      ],
    });
    const hills = await ok('bl_use_geometry_nodes', { objects: ['Hills'], group: 'Terrain', inputs: { Height: 5 } });
    expect(hills.objects[0].vertices).toBe(1600);
    const wood = {
      surface: 'Hills',
      objects: ['Tree'],
      name: 'Forest',
      count: 150,
      spacing: 1,
      max_slope: 25,
      seed: 3,
    };
    const { instances } = await ok('bl_scatter', { ...wood, on_base: true });
    await ok('bl_scatter', {
      surface: 'Hills',
      objects: ['Rock'],
      name: 'Rocks',
      density: 0.3,
      align: true,
      scale_min: 0.4,
    });
    await ok('bl_set_visibility', { objects: ['Tree', 'Rock'], render: false });
    await ok('bl_set_camera', { frame: ['Forest'], azimuth: 30, elevation: 28, margin: 0.05 });
    await ok('bl_set_world', { sky: { elevation: 30 } });
    await ok('bl_set_color_management', { view_transform: 'Standard' });
    const picture = await pictureFrom(blender, 'bl_render', { engine: 'cycles', ...QUALITY }, 'scatter');

    const trees =
      await value(`[[*i.matrix_world.translation, bpy.data.objects["Hills"].closest_point_on_mesh(i.matrix_world.translation)[1].z]
  for i in bpy.context.evaluated_depsgraph_get().object_instances if i.is_instance and i.parent.name == "Forest"]`);
    expect([trees.length, instances > 30]).toEqual([instances, true]);
    for (const [x, y, z, ground] of trees) {
      expect(z).toBeCloseTo(ground, 1);
      expect(trees.filter((other) => Math.hypot(other[0] - x, other[1] - y, other[2] - z) < 0.999)).toHaveLength(1);
    }
    expect(shareOf(picture, mostly(1))).toBeGreaterThan(0.02);
  });
}
