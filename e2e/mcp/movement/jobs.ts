// Whole jobs, done with typed tools alone. Python only checks the result.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { SharedBlender } from '../../support/blender';
import { keys, probes } from './helpers';

const SKELETON = [
  { name: 'hips', head: [0, 0, 0.95], tail: [0, 0, 1.15] },
  { name: 'chest', parent: 'hips', tail: [0, 0, 1.5] },
  { name: 'head', parent: 'chest', tail: [0, 0, 1.85] },
  { name: 'arm.L', parent: 'chest', head: [0.18, 0, 1.4], tail: [0.5, 0, 1.4] },
  { name: 'forearm.L', parent: 'arm.L', tail: [0.82, 0, 1.4] },
  { name: 'thigh.L', parent: 'hips', head: [0.12, 0, 0.98], tail: [0.12, -0.01, 0.52] },
  { name: 'shin.L', parent: 'thigh.L', tail: [0.12, 0, 0.08] },
  { name: 'foot.L', parent: 'shin.L', tail: [0.12, -0.2, 0.05] },
];

const blob = (name: string, location: number[], scale: number[], color: number[], rotation = [0, 0, 0]) => ({
  type: 'sphere',
  name,
  location,
  scale,
  color,
  rotation,
});
const SIDES = [
  ['L', 1],
  ['R', -1],
] as const;
const BODY = [
  blob('Torso', [0, 0, 1.2], [0.23, 0.15, 0.33], [0.8, 0.2, 0.05]),
  blob('Head', [0, 0, 1.68], [0.16, 0.16, 0.18], [0.9, 0.6, 0.4]),
  ...SIDES.flatMap(([side, x]) => [
    blob(`Arm.${side}`, [0.49 * x, 0, 1.4], [0.06, 0.06, 0.36], [0.9, 0.6, 0.4], [0, 90, 0]),
    blob(`Leg.${side}`, [0.12 * x, 0, 0.55], [0.085, 0.085, 0.52], [0.05, 0.15, 0.6]),
    blob(`Foot.${side}`, [0.12 * x, -0.07, 0.05], [0.07, 0.15, 0.05], [0.1, 0.1, 0.1]),
  ]),
];

/** A step on the spot, while the right arm waves. */
const stride = (frame: number, left: number[], right: number[], wave: number) => ({
  frame,
  bones: [
    { name: 'hips', location: [0, 0, -0.08] },
    { name: 'IK-leg.L', location: left },
    { name: 'IK-leg.R', location: right },
    { name: 'arm.L', rotation: [left[1] * -100, 70, 0] },
    { name: 'arm.R', rotation: [0, 20, 0] },
    { name: 'forearm.R', rotation: [0, wave, 0] },
  ],
});

export function jobTests(blender: SharedBlender): void {
  const { ok, value, file } = blender;
  const { set, at, create } = probes(blender);

  /** BACKLOT_TEST_PICTURES names a folder in which to keep the renders, at a size to look at. */
  async function picture(name: string, frame: number): Promise<string> {
    const folder = process.env.BACKLOT_TEST_PICTURES;
    await set('scene', { frame_current: frame });
    const size = folder ? 400 : 32;
    const args = { engine: 'cycles', width: size, height: size, samples: folder ? 12 : 1 };
    const { data } = (await blender.agent.raw('call_tool', { name: 'bl_render', args })).content[1];
    if (folder) writeFileSync(join(folder, `${name}-${blender.version[0]}-${frame}.png`), data, 'base64');
    return data;
  }

  async function stage(distance: number): Promise<void> {
    await ok('bl_delete_objects', { names: ['Cube'] });
    await create(
      { type: 'plane', name: 'Floor', size: 30, color: [0.5, 0.5, 0.5] },
      { type: 'empty', name: 'Focus', location: [0, 0, 0.9] },
      { type: 'sun', rotation: [50, 0, 20] },
    );
    await set('objects["Camera"]', { location: [distance * 0.6, -distance * 0.8, distance * 0.45] });
    await ok('bl_set_constraints', { constraints: [{ object: 'Camera', type: 'track_to', target: 'Focus' }] });
  }

  test('a rigged and animated character', async () => {
    await stage(3.2);
    await create(...BODY);
    await ok('bl_edit_armature', { armature: 'Hero', create: true, mirror: true, bones: SKELETON });
    const { skins } = await ok('bl_bind_skin', { armature: 'Hero', meshes: BODY.map(({ name }) => name) });
    expect(skins).toMatchObject(BODY.map(() => ({ unweighted: 0, normalized: true })));
    const limbs = SIDES.map(([side]) => ({
      name: `leg.${side}`,
      bones: ['thigh', 'shin', 'foot'].map((bone) => `${bone}.${side}`),
    }));
    await ok('bl_add_controls', { armature: 'Hero', limbs });
    const [ahead, behind, planted, lifted] = [
      [0, -0.3, 0],
      [0, 0.3, 0],
      [0, 0, 0],
      [0, -0.05, 0.3],
    ];
    const poses = [
      stride(1, ahead, behind, 30),
      stride(7, planted, lifted, 90),
      stride(13, behind, ahead, 30),
      stride(19, lifted, planted, 90),
      stride(25, ahead, behind, 30),
    ];
    await ok('bl_pose_bones', { armature: 'Hero', action: 'Walk', axes: 'armature', poses });
    await ok('bl_edit_nla', { object: 'Hero', strips: [{ action: 'Walk', repeat: 2 }] });
    await ok('bl_set_shape_keys', { object: 'Torso', keys: [{ name: 'Breathe', scale: [1.1, 1.2, 1] }] });
    await ok('bl_set_keyframes', {
      tracks: [{ object: 'Torso', shape_key: 'Breathe', keys: keys({ 1: 0, 25: 1 }), loop: 'mirror' }],
    });

    const measure =
      '[min(p.z for p in points("Foot.L")), min(p.z for p in points("Foot.R")), min(p.y for p in points("Leg.R")), max(p.z for p in points("Arm.R"))]';
    const [left, right, knee, hand] = await at(31, measure);
    expect([left, right]).toEqual([expect.closeTo(0, 1), expect.closeTo(0.3, 1)]);
    expect(knee).toBeLessThan(-0.3);
    expect(hand).toBeGreaterThan(1.65);
    expect(await picture('character', 1)).not.toBe(await picture('character', 31));
  });

  test('a baked cloth drop, which is still there when the file is opened again', async () => {
    await stage(5);
    await create(
      { type: 'sphere', name: 'Ball', size: 1.2, location: [0, 0, 0.6], color: [0.05, 0.15, 0.6] },
      { type: 'plane', name: 'Sheet', size: 2.2, location: [0, 0, 1.5], color: [0.8, 0.05, 0.05] },
    );
    const subdivide = process.env.BACKLOT_TEST_PICTURES ? 31 : 11;
    await ok('bl_set_cloth', {
      objects: ['Sheet'],
      fabric: 'cotton',
      subdivide,
      self_collision: true,
      colliders: ['Ball', 'Floor'],
    });
    expect((await ok('bl_bake_physics', { end: 24 })).baked).toEqual([
      { type: 'cloth', object: 'Sheet', baked: true, frames: [1, 24] },
    ]);
    expect(await value('bpy.context.scene.frame_current')).toBe(1);
    await ok('bl_save', { path: file('cloth.blend') });
    await ok('bl_open_file', { path: file('cloth.blend') });
    const measure =
      '[max(p.z for p in points("Sheet")), min(p.z for p in points("Sheet")), min((p - O["Ball"].location).length for p in points("Sheet"))]';
    const [top, bottom, closest] = await at(24, measure);
    expect(top).toBeCloseTo(1.22, 1);
    expect([bottom > 0, bottom < 0.6, closest > 0.59]).toEqual([true, true, true]);
    expect(await picture('cloth', 1)).not.toBe(await picture('cloth', 24));
  });
}
