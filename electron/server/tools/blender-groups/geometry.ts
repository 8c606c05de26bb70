// Modeling, mesh editing, import and export.
import { blenderCreateTools } from '../blender_modeling/create';
import type { PackInfo } from '../packs';
import type { Tool } from '../tool';

export const GEOMETRY_PACKS = {
  blender_modeling: {
    about: 'Making objects in Blender.',
    rules: ['Create many objects in one call.', 'Blender changes a name that is taken, so use the names in the reply.'],
  },
} satisfies Record<string, PackInfo>;

export const geometryTools: Tool[] = [...blenderCreateTools];
