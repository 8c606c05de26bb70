import { expect, test } from 'vitest';
import type { SharedBlender } from '../../support/blender';
import { LEGS, near, probes } from './helpers';

export function riggingTests(blender: SharedBlender): void {
  const { ok, error, value } = blender;
  const { at, pose } = probes(blender);
  const joints = (rig: string, bones: string[], frame: number | null = null) =>
    at(frame, `[n for bone in ${JSON.stringify(bones)} for n in head("${rig}", bone)]`);

  test('controls keep the rest pose, solve IK, and snap both ways', async () => {
    await ok('bl_edit_armature', LEGS);
    const limb = { name: 'leg.L', bones: ['thigh.L', 'shin.L', 'foot.L'] };
    const leg = (frame: number | null = null) => joints('Rig', limb.bones, frame);
    const rest = await leg();
    expect((await error('bl_add_controls', { armature: 'Rig', limbs: [limb] })).fix).toContain('bend');
    await ok('bl_add_controls', { armature: 'Rig', fk: ['hips'], limbs: [{ ...limb, bend: [0, -1, 0] }] });
    expect(await leg()).toEqual(near(rest, 2));
    expect(await at(null, 'O["Rig"].pose.bones["thigh.L"].matrix_channel.to_quaternion().angle')).toBeLessThan(0.01);
    expect((await ok('bl_armature_info', { armature: 'Rig', deform_only: true })).bones).toHaveLength(7);

    await pose('Rig', [{ name: 'FK-hips', location: [0, 0, -0.3] }], { axes: 'armature' });
    const crouch = [0.2, 0, 0.7, 0.2, -Math.sqrt(0.45 ** 2 - 0.3 ** 2), 0.4, 0.2, 0, 0.1];
    expect(await leg()).toEqual(near(crouch, 2));
    const snap = (to: string, rest = {}) => ok('bl_snap_ik_fk', { armature: 'Rig', limbs: ['leg.L'], to, ...rest });
    await snap('fk');
    expect(await leg()).toEqual(near(crouch, 2));
    await pose('Rig', [{ name: 'FK-thigh.L', rotation: [-70, 20, 30] }], { axes: 'armature' });
    const kick = await leg();
    expect(kick[6]).not.toBeCloseTo(0.2, 1);
    await snap('ik', { start: 1, end: 2 });
    await pose('Rig', [{ name: 'FK-thigh.L', rotation: [0, 0, 0] }]);
    expect(await leg(2)).toEqual(near(kick, 2));

    await ok('bl_bake_animation', { objects: ['Rig'], bones: ['hips', ...limb.bones], start: 1, end: 2 });
    await ok('bl_delete_rig_parts', { object: 'Rig', bones: ['IK-leg.L', 'FK-hips'] });
    expect(await leg(1)).toEqual(near(kick, 2));
  });

  test('a Rigify human is generated, snapped both ways, and regenerated with its animation', async () => {
    const meta = await ok('bl_rigify_metarig', {
      armature: 'Meta',
      template: 'basic_human',
      height: 1.5,
      bones: [
        { name: 'breast.L', rig_type: '' },
        { name: 'thigh.L', parameters: { segments: 1 } },
      ],
    });
    expect([meta.rigs['thigh.L'], meta.rigs['breast.L']]).toEqual(['limbs.leg', undefined]);
    expect(await value('bpy.data.armatures["Meta"].bones["spine.006"].tail_local.z')).toBeCloseTo(1.5);
    expect((await ok('bl_rigify_generate', { metarig: 'Meta', name: 'Hero' })).controls).toContain('hand_ik.L');
    expect(
      await value('[n in bpy.data.objects["Hero"].pose.bones for n in ("DEF-thigh.L.001", "DEF-thigh.R.001")]'),
    ).toEqual([false, true]);

    const limbs = (frame: number | null = null) =>
      joints('Hero', ['DEF-forearm.L', 'DEF-hand.L', 'DEF-shin.R', 'DEF-foot.R'], frame);
    const snap = { armature: 'Hero', limbs: ['hand.L', 'foot.R'] };
    await pose(
      'Hero',
      [
        { name: 'hand_ik.L', location: [-0.1, -0.2, 0.1] },
        { name: 'foot_ik.R', location: [0, 0, 0.2] },
      ],
      { axes: 'armature' },
    );
    const reach = await limbs();
    await ok('bl_snap_ik_fk', { ...snap, to: 'fk' });
    expect(await limbs()).toEqual(near(reach, 2));
    await pose('Hero', [{ name: 'upper_arm_fk.L', rotation: [0, -60, 0] }], { axes: 'armature' });
    const raised = await limbs();
    expect(raised[5]).toBeGreaterThan(reach[5] + 0.1);
    await ok('bl_snap_ik_fk', { ...snap, to: 'ik', start: 1 });
    await pose('Hero', [{ name: 'upper_arm_fk.L', rotation: [0, 0, 0] }]);
    expect(await limbs(1)).toEqual(near(raised, 2));
    expect((await error('bl_snap_ik_fk', { ...snap, limbs: ['hand'], to: 'ik' })).fix).toContain('hand.');

    await ok('bl_edit_nla', { object: 'Hero', strips: [{ action: 'HeroAction' }] });
    await ok('bl_pose_bones', { armature: 'Hero', action: 'Nod', poses: [{ frame: 1, bones: [{ name: 'head' }] }] });
    const held = `[bpy.data.objects["Hero"].animation_data.action.name, len(bpy.data.objects), sum(a.users for a in bpy.data.armatures),
      [d.is_valid for block in (bpy.data.objects["Hero"], bpy.data.armatures["Hero"]) for d in block.animation_data.drivers]]`;
    const before = await value(held);
    expect((await error('bl_rigify_generate', { metarig: 'Meta' })).code).toBe('in_use');
    const taken = { metarig: 'Meta', regenerate: true, name: 'Cube' };
    expect((await error('bl_rigify_generate', taken)).message).toContain('already an object');
    expect((await ok('bl_rigify_generate', { metarig: 'Meta', regenerate: true })).rig).toBe('Hero');
    expect(await limbs(2)).toEqual(near(raised, 2));
    expect(await value(held)).toEqual(before);
  }, 180_000);

  test('any armature becomes a metarig, and a wrong one leaves no rig', async () => {
    await ok('bl_edit_armature', LEGS);
    const type = (rig_type: string) => ({ armature: 'Rig', bones: [{ name: 'hips', rig_type }] });
    expect((await error('bl_rigify_metarig', type('limbs.wing'))).valid).toContain('limbs.arm');
    await ok('bl_rigify_metarig', type('limbs.arm'));
    expect(await error('bl_rigify_generate', { metarig: 'Rig' })).toMatchObject({ outcome: 'rolled_back' });
    expect(await value('len(bpy.data.armatures)')).toBe(1);
    await ok('bl_rigify_metarig', type('basic.super_copy'));
    expect((await ok('bl_rigify_generate', { metarig: 'Rig' })).controls).toContain('hips');
  });

  test('bones are sorted into collections, or layers before 4.0', async () => {
    await ok('bl_edit_armature', LEGS);
    const sort = (name: string) => ({
      armature: 'Rig',
      collections: [{ name, add: ['*.L'], remove: ['foot.L'], visible: false }],
    });
    if (!blender.atLeast(4)) expect((await error('bl_set_bone_collections', sort('Left'))).needs).toBe('4.0 or later');
    expect((await ok('bl_set_bone_collections', sort('3'))).collections).toContainEqual({
      name: '3',
      visible: false,
      bones: 2,
    });
    if (!blender.atLeast(4, 1)) return;
    await ok('bl_set_bone_collections', { armature: 'Rig', collections: [{ name: 'Inner', parent: '3' }] });
    expect(await value('bpy.data.armatures["Rig"].collections["3"].children.keys()')).toEqual(['Inner']);
    await ok('bl_delete_rig_parts', { object: 'Rig', bone_collections: ['3'] });
    expect(await value('bpy.data.armatures["Rig"].collections_all.keys()')).toEqual(['Inner']);
  });

  test('a pose is saved, blended, flipped and keyed', async () => {
    await ok('bl_edit_armature', LEGS);
    await pose('Rig', [{ name: 'thigh.L', rotation: [0, -90, 0] }], { axes: 'armature' });
    await ok('bl_save_pose', { armature: 'Rig', name: 'Kick' });
    expect((await ok('bl_animation_info')).poses).toEqual(['Kick']);
    await ok('bl_pose_bones', { armature: 'Rig', reset: true });
    const kick = { armature: 'Rig', name: 'Kick' };
    await ok('bl_apply_pose', { ...kick, blend: 1 / 3 });
    expect((await joints('Rig', ['foot.L']))[0]).toBeCloseTo(0.65);
    await ok('bl_apply_pose', { ...kick, flip: true, frame: 9 });
    expect(await joints('Rig', ['foot.L', 'foot.R'], 9)).toEqual(near([0.2, 0, 0.1, -1.1, 0, 1]));
    expect(await value('bpy.data.actions.keys()')).toEqual(['Kick', 'RigAction']);
  });
}
