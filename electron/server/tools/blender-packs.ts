import type { PackInfo } from './packs';

export const BLENDER_PACKS = {
  blender_core: {
    about: 'Scenes, objects and files in Blender.',
    rules: [
      'Lengths are metres and angles are degrees, with Z up. An object is known by its name.',
      'Nothing is saved until bl_save. Make a checkpoint before risky work.',
    ],
  },
  blender_modeling: {
    about: 'Making objects in Blender.',
    rules: ['Create many objects in one call.', 'Blender changes a name that is taken, so use the names in the reply.'],
  },
  blender_render: {
    about: 'Pictures from Blender.',
    rules: [
      'Render to check your work. Workbench is the quickest way to see shapes; Eevee and Cycles show materials and light.',
      'If the camera misses the subject, pass frame_all. A render that takes over 45 s returns a job.',
    ],
  },
} satisfies Record<string, PackInfo>;
