// Animation, rigging, motion and physics.
import type { PackInfo } from '../packs';
import type { Tool } from '../tool';

export const MOVEMENT_PACKS = {} satisfies Record<string, PackInfo>;

export const movementTools: Tool[] = [];
