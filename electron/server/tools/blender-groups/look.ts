// Materials, nodes, lighting, rendering and generated assets.
import { blenderRenderTools } from '../blender_render/render';
import type { PackInfo } from '../packs';
import type { Tool } from '../tool';

export const LOOK_PACKS = {
  blender_render: {
    about: 'Pictures from Blender.',
    rules: [
      'Render to check your work. Workbench is the quickest way to see shapes; Eevee and Cycles show materials and light.',
      'If the camera misses the subject, pass frame_all. A render that takes over 45 s returns a job.',
    ],
  },
} satisfies Record<string, PackInfo>;

export const lookTools: Tool[] = [...blenderRenderTools];
