import { GEOMETRY_PACKS } from './blender-groups/geometry';
import { LOOK_PACKS } from './blender-groups/look';
import { MOVEMENT_PACKS } from './blender-groups/movement';
import type { PackInfo } from './packs';

export const BLENDER_PACKS = {
  blender_core: {
    about: 'Scenes, objects, collections, any property, the API and files in Blender.',
    rules: [
      'Lengths are metres and angles are degrees, with Z up. An object is known by its name.',
      'Where no tool fits, use bl_get_properties and bl_set_properties before raw Python. bl_api_lookup has the names.',
      'Nothing is saved until bl_save. Make a checkpoint before risky work.',
    ],
  },
  ...GEOMETRY_PACKS,
  ...LOOK_PACKS,
  ...MOVEMENT_PACKS,
} satisfies Record<string, PackInfo>;
