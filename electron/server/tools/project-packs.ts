import type { PackInfo } from './packs';

export const PROJECT_PACKS = {} satisfies Record<string, PackInfo>;
