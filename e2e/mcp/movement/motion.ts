import { expect, test } from 'vitest';
import type { SharedBlender } from '../../support/blender';
import { LEGS, near, probes } from './helpers';

const sampled = (count: number, curve: (frame: number) => number) =>
  Object.fromEntries(Array.from({ length: count }, (_, frame) => [frame, curve(frame)]));

export function motionTests(blender: SharedBlender): void {
  const { ok, error, python, value } = blender;
  const { set, at, animate, curves, pose } = probes(blender);
  const edit = (args: object) => ok('bl_edit_keyframes', { object: 'Cube', ...args });
  const spots = async () => (await curves())[0].keys.map((key) => key.slice(0, 2));
  const path = async (target: object, start: number, end: number) =>
    (await ok('bl_sample_motion', { targets: [target], start, end })).paths[0];

  test('sampling and drawing a path keep the frame and a pose that has no key', async () => {
    await animate('location.x', { 1: 0, 5: 2 });
    await animate('pass_index', { 1: 1 });
    await ok('bl_edit_armature', LEGS);
    await ok('bl_set_parent', { names: ['Rig'], parent: 'Cube' });
    await set('scene', { frame_current: 3 });
    await at(null, '0');
    await set('objects["Cube"]', { 'location.x': 9, pass_index: 7 });
    const foot = { object: 'Rig', bone: 'foot.L' };
    const measured = await path(foot, 1, 5);
    expect([measured.length, measured.top_speed, measured.points[4]]).toEqual([2, 12, [5, 2.2, 0, 0.1]]);
    const targets = [{ object: 'Cube' }, foot];
    const { paths } = await ok('bl_show_motion_paths', { targets, start: 1, end: 5 });
    expect(Math.max(...paths.map(({ points }) => points))).toBeLessThanOrEqual(5);
    expect((await ok('bl_scene_info')).frames).toMatchObject({ start: 1, end: 250 });
    const drawn =
      '[p.motion_path and p.motion_path.points[2].co.x for p in (bpy.data.objects["Cube"], *bpy.data.objects["Rig"].pose.bones[2:4])]';
    expect(await value(drawn)).toEqual([1, null, expect.closeTo(1.2)]);
    expect(await at(null, '[bpy.context.scene.frame_current, O["Cube"].location.x, O["Cube"].pass_index]')).toEqual([
      3, 9, 7,
    ]);
    await ok('bl_show_motion_paths', { targets, clear: true });
    expect(await value(drawn)).toEqual([null, null, null]);
  });

  test('keys are stretched, shifted and blended, and never land on each other', async () => {
    await animate('location.x', { 1: 0, 3: 10, 5: 4 });
    await edit({ stretch: 2, shift: 1 });
    expect(await spots()).toEqual([
      [2, 0],
      [6, 10],
      [10, 4],
    ]);
    expect(await error('bl_edit_keyframes', { object: 'Cube', end: 6, shift: 4 })).toMatchObject({
      outcome: 'rolled_back',
    });
    await edit({ start: 6, end: 6, blend: { towards: 'between', amount: 0.5 } });
    expect(await spots()).toEqual([
      [2, 0],
      [6, 6],
      [10, 4],
    ]);
    await edit({ blend: { towards: 'rest', amount: -1 }, interpolation: 'constant', loop: 'repeat' });
    expect(await at(15, 'O["Cube"].location.x')).toBe(12);
  });

  test('smoothing takes out jitter, and thinning stays within its tolerance', async () => {
    await animate(
      'location.x',
      sampled(21, (frame) => frame + (frame % 2) * 0.5),
    );
    await edit({ smooth: 3 });
    const smoothed = await spots();
    expect([smoothed[0], smoothed[20]]).toEqual([
      [0, 0],
      [20, 20],
    ]);
    expect(smoothed.slice(3, 18).map(([frame, x]) => x - frame)).toEqual(near(Array(15).fill(0.25), 1));
    await animate(
      'location.y',
      sampled(61, (frame) => Math.sin(frame / 8)),
      { interpolation: 'bezier' },
    );
    await edit({ properties: ['location.y'], thin: 0.02 });
    expect((await curves())[1].count).toBeLessThan(25);
    for (const [frame, , y] of (await path({ object: 'Cube' }, 0, 60)).points) {
      expect(Math.abs(y - Math.sin(frame / 8))).toBeLessThan(0.0201);
    }
  });

  test('a change of pose is spread over a range, and fades out', async () => {
    await ok('bl_edit_armature', LEGS);
    const poses = [1, 6, 11, 21, 31].map((frame) => ({ frame, bones: [{ name: 'thigh.L' }, { name: 'hips' }] }));
    await ok('bl_pose_bones', { armature: 'Rig', poses });
    await set('scene', { frame_current: 11 });
    const spread = { object: 'Rig', start: 1, end: 21, falloff: 'linear' };
    expect((await error('bl_spread_pose', spread)).code).toBe('not_found');
    await pose(
      'Rig',
      [
        { name: 'thigh.L', rotation: [0, -60, 0] },
        { name: 'hips', location: [0, 2, 0] },
      ],
      { axes: 'armature' },
    );
    expect((await ok('bl_spread_pose', spread)).changed).toEqual(['hips', 'thigh.L']);
    const foot = (frame: number) => at(frame, 'head("Rig", "foot.L")[:2]');
    expect([...(await foot(6)), ...(await foot(11)), ...(await foot(21))]).toEqual(near([0.65, 1, 0.9794, 2, 0.2, 0]));
  });

  test('a transform is matched through parents, held in the world, and carried', async () => {
    await ok('bl_edit_armature', LEGS);
    await set('objects["Camera"]', { parent: 'Light', delta_location: [1, 2, 3], delta_rotation_euler: [10, 20, 30] });
    await ok('bl_match_transform', { object: 'Camera', to: { object: 'Rig', bone: 'foot.L' } });
    const gap = 'max(abs(n) for row in O["Camera"].matrix_world - O["Rig"].pose.bones["foot.L"].matrix for n in row)';
    expect(await at(null, gap)).toBeLessThan(1e-4);
    await animate('location.x', { 1: 0, 5: 4 }, { object: 'Rig' });
    await ok('bl_match_transform', { object: 'Rig', bone: 'thigh.L', hold_from: 2, start: 2, end: 5 });
    await ok('bl_match_transform', {
      object: 'Cube',
      to: { object: 'Rig', bone: 'hips' },
      hold_from: 3,
      start: 3,
      end: 5,
    });
    expect(await at(5, '[*head("Rig", "thigh.L"), *O["Cube"].location]')).toEqual(near([1.2, 0, 1, 2, 0, 0]));
  });

  test('baking keeps the motion and the old action, with no flips', async () => {
    await animate('rotation', { 1: [0, 0, 0], 9: [0, 0, 400] }, { object: 'Light' });
    await animate('location.z', { 1: 0, 9: 8 });
    await ok('bl_set_constraints', { constraints: [{ object: 'Cube', type: 'copy_rotation', target: 'Light' }] });
    const variables = [{ name: 'turn', object: 'Light', property: 'rotation.z' }];
    await ok('bl_set_drivers', {
      drivers: [{ object: 'Cube', property: 'location.x', expression: 'degrees(turn)', variables }],
    });
    expect(await ok('bl_bake_animation', { objects: ['Cube'], start: 1, end: 9, step: 3 })).toMatchObject({
      switched_off: 2,
    });
    await ok('bl_delete_objects', { names: ['Light'] });
    expect(await at(6, '[math.degrees(O["Cube"].rotation_euler.z), *O["Cube"].location]')).toEqual(
      near([250, 250, 0, 5], 2),
    );
    expect(await curves({ action: 'CubeAction' })).toMatchObject([{ count: 2 }]);
  });

  test('Grease Pencil strokes go on layers and frames, and share materials', async () => {
    const points = [
      [0, 0, 0],
      [1, 0, 0],
      [1, 0, 1],
    ];
    const strokes = [{ points }, { points, closed: true, fill: '#ff0000' }, { points, frame: 5 }];
    await ok('activity_revert', { request: await blender.did('bl_draw_strokes', { object: 'Sketch', strokes }) });
    await ok('bl_draw_strokes', { object: 'Sketch', strokes });
    expect((await ok('bl_draw_strokes', { object: 'Sketch', strokes })).strokes_by_frame).toEqual({ 1: 4, 5: 2 });
    const last = await python(`data = bpy.data.objects["Sketch"].data
frame = data.layers["Lines"].frames[0]
stroke = getattr(frame, "drawing", frame).strokes[3]
tip = stroke.points[2]
_result = [len(data.materials), data.materials[stroke.material_index].grease_pencil.fill_color[:], (tip.co if hasattr(tip, "co") else tip.position)[:]]`);
    expect(last).toEqual([2, [1, 0, 0, 1], [1, 0, 1]]);
    expect((await error('bl_draw_strokes', { object: 'Cube', strokes })).message).toContain('mesh');
  });

  test('sampling keeps a value that has no key, on any kind of data and under the NLA', async () => {
    const paths = [
      ['objects["Cube"]', 'delta_location.x'],
      ['lights["Light"]', 'energy'],
      ['cameras["Camera"]', 'ortho_scale'],
      ['materials["Material"].node_tree.nodes["BSDF_PRINCIPLED"]', 'inputs["Roughness"].default_value'],
      ['scene', 'gravity.z'],
    ];
    const tracks = paths.map(([path, property]) => ({ path, property, keys: [{ frame: 1, value: 0.25 }] }));
    await ok('bl_set_keyframes', { tracks });
    await ok('bl_edit_nla', { path: 'lights["Light"]', strips: [{ action: 'LightAction' }] });
    await at(2, '0');
    const values = Object.fromEntries(paths.map((parts) => [parts.join('.'), 0.75]));
    await ok('bl_set_properties', { values });
    await path({ object: 'Cube' }, 1, 3);
    await at(null, '0');
    expect((await ok('bl_get_properties', { paths: Object.keys(values) })).values).toEqual(values);
  });
}
