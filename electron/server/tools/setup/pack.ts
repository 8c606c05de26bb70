import type { PackInfo } from '../packs';

export const SETUP_PACKS = {} satisfies Record<string, PackInfo>;
