import { expect, test } from 'vitest';
import type { SharedBlender } from '../../support/blender';
import { keys, LEGS, near, probes } from './helpers';

const POST = {
  armature: 'Rig',
  create: true,
  bones: [
    { name: 'low', head: [0, 0, -1], tail: [0, 0, 0] },
    { name: 'high', parent: 'low', tail: [0, 0, 1] },
  ],
};

export function skeletonTests(blender: SharedBlender): void {
  const { ok, error, python, value } = blender;
  const { set, at, create, pose } = probes(blender);
  const weights = (name: string) =>
    python(`obj = bpy.data.objects["${name}"]
_result = [{obj.vertex_groups[e.group].name: round(e.weight, 3) for e in v.groups} for v in obj.data.vertices]`);

  test('bones are built, mirrored, moved, renamed and deleted', async () => {
    await ok('activity_revert', { request: await blender.did('bl_edit_armature', LEGS) });
    expect((await ok('bl_edit_armature', LEGS)).total).toBe(7);
    const bones = [{ name: 'shin.L', head: [0.2, -0.1, 0.5], roll: 30, rename: 'calf.L' }];
    await ok('bl_edit_armature', { armature: 'Rig', bones, mirror: true });
    expect((await ok('bl_armature_info', { armature: 'Rig', bones: ['thigh.R', 'calf.R'] })).bones).toMatchObject([
      { parent: 'hips', connect: false, tail: { x: -0.2, y: -0.1, z: 0.5 } },
      { parent: 'thigh.R', connect: true, roll: expect.closeTo(-30, 1) },
    ]);
    await ok('bl_delete_rig_parts', { object: 'Rig', bones: ['calf.L'] });
    expect(await value('bpy.data.armatures["Rig"].bones["foot.L"].parent.name')).toBe('thigh.L');
  });

  test('bad bones change nothing, and the person stays in Pose Mode', async () => {
    await ok('bl_edit_armature', LEGS);
    await python(`from bpy import context
context.view_layer.objects.active = bpy.data.objects["Rig"]
with context.temp_override(window=context.window_manager.windows[0]): bpy.ops.object.mode_set(mode="POSE")`);
    const before = await ok('bl_armature_info', { armature: 'Rig' });
    for (const bad of [
      { name: 'hips', parent: 'foot.L' },
      { name: 'dot', head: [1, 1, 1], tail: [1, 1, 1] },
      { name: 'toe', parent: 'fot.L', tail: [1, 1, 1] },
      { name: 'hips', rename: 'foot.L' },
      { name: 'é'.repeat(40), parent: 'hips', tail: [1, 1, 1] },
    ]) {
      const bones = [{ name: 'tail', parent: 'hips', tail: [0, 1, 1] }, bad];
      expect(await error('bl_edit_armature', { armature: 'Rig', bones })).toMatchObject({ outcome: 'not_run' });
    }
    expect(await ok('bl_armature_info', { armature: 'Rig' })).toEqual(before);
    expect(await value('bpy.data.objects["Rig"].mode')).toBe('POSE');
  });

  test("poses go by a bone's axes or the armature's, and a constraint solves IK", async () => {
    await ok('bl_edit_armature', LEGS);
    const bones = [
      { name: 'hips', location: [0, 0, 1] },
      { name: 'thigh.L', rotation: [0, -90, 0] },
    ];
    await pose('Rig', bones, { axes: 'armature' });
    expect(await at(null, 'head("Rig", "foot.L")')).toEqual(near([1.1, 0, 2]));
    await pose(
      'Rig',
      [
        { name: 'hips', location: [0, 0.5, 0] },
        { name: 'shin.L', rotation: [10, 0, 0] },
      ],
      { reset: true },
    );
    expect(await at(null, 'head("Rig", "foot.R")')).toEqual(near([-0.2, 0, 0.6]));
    await set('objects["Cube"]', { location: [0.2, -0.2, 1] });
    const ik = { object: 'Rig', bone: 'shin.L', type: 'ik', target: 'Cube', settings: { chain_count: 2 } };
    await ok('bl_set_constraints', { constraints: [ik] });
    expect(await at(null, 'head("Rig", "foot.L")')).toEqual(near([0.2, -0.2, 1], 2));
    const poses = [{ bones: [{ name: 'shin.R', location: [1, 0, 0] }] }];
    expect((await error('bl_pose_bones', { armature: 'Rig', poses })).message).toContain('connected');
  });

  test('every way of binding moves the skin, and none replaces weights unasked', async () => {
    await ok('bl_edit_armature', POST);
    await python('bpy.data.objects["Cube"].modifiers.new("Smooth", "SUBSURF").show_viewport = False');
    await ok('bl_edit_weights', { object: 'Cube', groups: [{ name: 'mask', weight: 0.5 }] });
    await pose('Rig', [{ name: 'low', location: [0, 2, 0] }]);
    for (const method of ['automatic', 'envelope', 'nearest']) {
      const { skins } = await ok('bl_bind_skin', { armature: 'Rig', meshes: ['Cube'], method, replace: true });
      expect(skins).toMatchObject([{ unweighted: 0, normalized: true }]);
      if (method === 'automatic') expect(skins).toMatchObject([{ given_to_nearest_bone: 0, most_influences: 2 }]);
      expect(await at(null, 'min(point.z for point in points("Cube"))')).toBeCloseTo(1);
    }
    expect((await weights('Cube')).slice(0, 2)).toEqual([
      { mask: 0.5, high: 1 },
      { mask: 0.5, low: 1 },
    ]);
    expect(
      await value('[bpy.data.objects["Cube"].modifiers.keys(), len(bpy.data.objects), len(bpy.data.meshes)]'),
    ).toEqual([['Armature', 'Smooth'], 4, 1]);
    await create({ type: 'cube', name: 'Hat' });
    expect(await error('bl_bind_skin', { armature: 'Rig', meshes: ['Hat', 'Cube'], bone: 'high' })).toMatchObject({
      code: 'in_use',
      outcome: 'rolled_back',
    });
    expect(await value('len(bpy.data.objects["Hat"].vertex_groups)')).toBe(0);
    await ok('bl_bind_skin', { armature: 'Rig', meshes: ['Hat'], bone: 'high' });
    expect(await weights('Hat')).toEqual(Array(8).fill({ high: 1 }));
  });

  test('weights are painted, smoothed, limited and copied', async () => {
    const top = { min: [-9, -9, 0] };
    const groups = [
      { name: 'a', region: top },
      { name: 'b', weight: 0.25 },
      { name: 'c', weight: 0.1 },
      { name: 'b', region: { vertices: [1] }, mode: 'add', weight: 0.25 },
    ];
    expect((await ok('bl_edit_weights', { object: 'Cube', groups })).in_groups).toEqual({ a: 4, b: 8, c: 8 });
    expect((await weights('Cube')).slice(0, 2)).toEqual([
      { a: 1, b: 0.25, c: 0.1 },
      { b: 0.5, c: 0.1 },
    ]);
    await ok('bl_edit_weights', { object: 'Cube', max_influences: 2, clean: 0.15, normalize: true });
    expect((await weights('Cube')).slice(0, 2)).toEqual([{ a: 0.8, b: 0.2 }, { b: 1 }]);
    await create({ type: 'plane', name: 'Belt', size: 2.2 });
    await ok('bl_edit_weights', { object: 'Belt', copy_from: 'Cube' });
    expect(await weights('Belt')).toEqual(Array(4).fill({ a: 0.4, b: 0.6 }));
    await ok('bl_edit_weights', { object: 'Cube', smooth: 1 });
    expect((await weights('Cube'))[1]).toEqual({ a: 0.133, b: 0.867 });
    const nowhere = [{ name: 'd', region: { center: [9, 9, 9], radius: 1 } }];
    expect((await error('bl_edit_weights', { object: 'Cube', groups: nowhere })).code).toBe('not_found');
    await ok('bl_delete_rig_parts', { object: 'Cube', vertex_groups: ['a', 'c'] });
    expect((await weights('Cube'))[1]).toEqual({ b: 0.867 });
  });

  test('shape keys are made from regions and meshes, animated, driven and deleted', async () => {
    await create({ type: 'cube', name: 'Big', size: 4 });
    const tall = { name: 'Tall', region: { min: [-9, -9, 0] }, move: [0, 0, 2] };
    await error('bl_set_shape_keys', { object: 'Cube', keys: [tall, { name: 'Odd', from_object: 'Light' }] });
    expect(await value('len(bpy.data.shape_keys)')).toBe(0);
    await ok('bl_set_shape_keys', {
      object: 'Cube',
      keys: [tall, { name: 'Big', from_object: 'Big' }, { name: 'Wide', scale: [3, 1, 1] }],
    });
    const size = (frame: number) => at(frame, 'O["Cube"].dimensions[:]');
    expect(await size(1)).toEqual([2, 2, 2]);
    await ok('bl_set_keyframes', { tracks: [{ object: 'Cube', shape_key: 'Tall', keys: keys({ 1: 0, 9: 1 }) }] });
    const variables = [{ name: 'tall', object: 'Cube', shape_key: 'Tall' }];
    await ok('bl_set_drivers', { drivers: [{ object: 'Cube', shape_key: 'Wide', expression: 'tall / 2', variables }] });
    expect(await size(9)).toEqual([4, 2, 4]);
    expect((await error('bl_delete_rig_parts', { object: 'Cube', shape_keys: ['Basis'] })).message).toContain('basis');
    await ok('bl_edit_armature', POST);
    await ok('bl_bind_skin', { armature: 'Rig', meshes: ['Cube'] });
    expect([await size(9), await value('[len(bpy.data.shape_keys), len(bpy.data.scenes)]')]).toEqual([
      near([4, 2, 4]),
      [1, 1],
    ]);
    await ok('bl_delete_rig_parts', { object: 'Cube', shape_keys: ['Wide', 'Big'], drivers: ['Wide'] });
    expect(await size(9)).toEqual(near([2, 2, 4]));
  });

  test('work on the bones or the pose of a new armature stops its revert', async () => {
    const inEditMode = (edit: string) =>
      `bpy.ops.object.mode_set(mode="EDIT"); bone = rig.data.edit_bones["shin.L"]; ${edit}; bpy.ops.object.mode_set(mode="OBJECT")`;
    const edits = [
      ...['bone.roll = 1', 'bone.use_connect = False', 'bone.parent = None'].map(inEditMode),
      'rig.pose.bones["hips"].location.x = 1',
      'rig.pose.bones["hips"].constraints.new("IK")',
      '',
    ];
    for (const [index, edit] of edits.entries()) {
      const request = await blender.did('bl_edit_armature', { ...LEGS, armature: `Rig ${index}` });
      await blender.python(`rig = bpy.context.view_layer.objects.active = bpy.data.objects["Rig ${index}"]\n${edit}`);
      const reply = await blender.agent.call('activity_revert', { request });
      expect(reply.error?.code, edit).toBe(edit ? 'changed_since' : undefined);
    }
  });
}
