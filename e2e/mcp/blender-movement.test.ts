import { describe, expect, test } from 'vitest';
import { connect } from '../support/agent';
import { inEachBlender } from '../support/blender';
import { newHome } from '../support/fixtures';
import { animationTests } from './movement/animation';
import { jobTests } from './movement/jobs';
import { motionTests } from './movement/motion';
import { physicsTests } from './movement/physics';
import { riggingTests } from './movement/rigging';
import { skeletonTests } from './movement/skeletons';

inEachBlender(
  (blender) => {
    describe('animation', () => animationTests(blender));
    describe('skeletons', () => skeletonTests(blender));
    describe('rigging', () => riggingTests(blender));
    describe('motion', () => motionTests(blender));
    describe('physics', () => physicsTests(blender));
    describe('whole jobs', () => jobTests(blender));
  },
  { window: Boolean(process.env.BACKLOT_TEST_WINDOW) },
);

test('the tools are found by the words that people use', async () => {
  const agent = await connect(newHome());
  for (const [query, tool] of Object.entries({
    'animate an object with keyframes': 'bl_set_keyframes',
    'walk cycle': 'bl_pose_bones',
    'create a skeleton': 'bl_edit_armature',
    'automatic weights': 'bl_bind_skin',
    'blend shapes': 'bl_set_shape_keys',
    'inverse kinematics': 'bl_add_controls',
    'simplify keyframes': 'bl_edit_keyframes',
    'drape fabric': 'bl_set_cloth',
    'water simulation': 'bl_set_fluid',
    'grease pencil': 'bl_draw_strokes',
  })) {
    const { tools } = await agent.ok('find_tools', { query });
    expect(
      tools.slice(0, 3).map(({ name }) => name),
      query,
    ).toContain(tool);
  }
});
