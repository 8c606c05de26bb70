export const PACKS = {
  core: 'Finding and calling tools, Python, editors, health, jobs and the activity log.',
  uefn: 'Levels and actors in UEFN, Unreal Engine and the simulator.',
  blender_core: 'Scenes, objects and files in Blender.',
  blender_modeling: 'Making objects in Blender.',
  blender_render: 'Pictures from Blender.',
} as const;

export type Pack = keyof typeof PACKS;
