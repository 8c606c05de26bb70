// Animation, rigging, motion and physics.
import type { BlenderCase } from './blender-case';

export const MOVEMENT_CASES: BlenderCase[] = [];
