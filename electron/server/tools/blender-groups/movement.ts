// Animation, rigging, motion and physics.
import { blenderKeyframeTools } from '../blender_animation/keyframes';
import { blenderRelationTools } from '../blender_animation/relations';
import { blenderSkeletonTools } from '../blender_animation/skeletons';
import { blenderMotionTools } from '../blender_motion/motion';
import { blenderPhysicsBakeTools } from '../blender_physics/baking';
import { blenderBodyTools } from '../blender_physics/bodies';
import { blenderEffectTools } from '../blender_physics/effects';
import { blenderRiggingTools } from '../blender_rigging/rigging';
import type { PackInfo } from '../packs';
import type { Tool } from '../tool';

export const MOVEMENT_PACKS = {
  blender_animation: {
    about: 'Keyframes, actions, the NLA, drivers, armatures, weights, shape keys, constraints and sound in Blender.',
    rules: [
      'Send all the keys of a move in one call. Setting keys never changes the current frame.',
      'Go to a frame, or set the range, with bl_set_properties on scene: frame_current, frame_start and frame_end.',
      'A character takes bl_edit_armature, bl_bind_skin and bl_pose_bones. Render a few frames to check it.',
    ],
  },
  blender_rigging: {
    about: 'Rigify, IK and FK controls, bone collections and the pose library in Blender.',
    rules: [
      'Characters face -Y, with their left (.L) at +X. Fit the skeleton inside the mesh before binding.',
      'For a game skeleton use bl_add_controls, which keeps its bones, and bl_bake_animation before export.',
    ],
  },
  blender_motion: {
    about: 'Measuring, polishing, matching and baking animation in Blender, and Grease Pencil.',
    rules: ['Check a move with bl_sample_motion, which is far cheaper than rendering it.'],
  },
  blender_physics: {
    about: 'Rigid and soft bodies, cloth, fluid, dynamic paint, force fields and particles in Blender.',
    rules: [
      'Set up, then bl_bake_physics, then go to a frame and render. Unbaked, a simulation shows nothing on a later frame.',
      'Start with few frames and a coarse mesh or resolution: a bake holds Blender until it ends.',
    ],
  },
} satisfies Record<string, PackInfo>;

export const movementTools: Tool[] = [
  ...blenderKeyframeTools,
  ...blenderSkeletonTools,
  ...blenderRelationTools,
  ...blenderRiggingTools,
  ...blenderMotionTools,
  ...blenderBodyTools,
  ...blenderEffectTools,
  ...blenderPhysicsBakeTools,
];
