// Materials, nodes, lighting, rendering and generated assets.
import { blenderGeneratedTools } from '../blender_generated/generated';
import { blenderCameraTools } from '../blender_lighting/cameras';
import { blenderLightTools } from '../blender_lighting/lights';
import { blenderMaterialTools } from '../blender_materials/materials';
import { blenderTextureTools } from '../blender_materials/textures';
import { blenderGeometryNodeTools } from '../blender_nodes/geometry';
import { blenderNodeTools } from '../blender_nodes/nodes';
import { blenderRenderTools } from '../blender_render/render';
import { blenderRenderSettingTools } from '../blender_render/settings';
import type { PackInfo } from '../packs';
import type { Tool } from '../tool';

export const LOOK_PACKS = {
  blender_materials: {
    about: 'Materials, procedural patterns, image textures, volumes and texture baking in Blender.',
    rules: [
      'A material is known by its name: these tools make it if it is missing, and change it for all its users if not.',
      'Colours are linear [r, g, b], or sRGB "#rrggbb".',
      'Game engines cannot read procedural patterns. Bake them with bl_bake_textures before exporting.',
    ],
  },
  blender_nodes: {
    about: 'Shader nodes, geometry nodes, node groups, scattering and the compositor in Blender.',
    rules: [
      'Build a whole tree in one bl_edit_nodes call. Give new nodes names of your own, and find others by type.',
      'Nodes and sockets differ between versions. bl_find_node_types shows what this one has.',
      'activity_revert cannot take back new links in a tree that already existed. Use bl_undo.',
    ],
  },
  blender_lighting: {
    about: 'Lights, probes, cameras, framing, the world and viewport shading in Blender.',
    rules: [
      'Work in this order: resolution, camera, lights, world. Then check with bl_render.',
      'Places are in world space. Azimuth 0 is the front (-Y) and 90 is the right (+X).',
    ],
  },
  blender_render: {
    about: 'Pictures and video from Blender, and the settings for them.',
    rules: [
      'Render to check your work. Workbench is the quickest way to see shapes; Eevee and Cycles show materials and light.',
      'If the camera misses the subject, pass frame_all. A render that takes over 45 s returns a job.',
      'bl_render is a preview that writes nothing. bl_render_to_file makes the final files, and holds Blender meanwhile.',
    ],
  },
  blender_generated: {
    about: "Images and meshes from the user's own ComfyUI workflows, brought into Blender.",
    rules: [
      'Only the user can say where ComfyUI is and which workflows there are. bl_gen_status shows both.',
      "A run uses the user's GPU or paid nodes, and may take minutes. If one is cut off, use bl_gen_collect, not a new run.",
    ],
  },
} satisfies Record<string, PackInfo>;

export const lookTools: Tool[] = [
  ...blenderMaterialTools,
  ...blenderTextureTools,
  ...blenderNodeTools,
  ...blenderGeometryNodeTools,
  ...blenderLightTools,
  ...blenderCameraTools,
  ...blenderRenderTools,
  ...blenderRenderSettingTools,
  ...blenderGeneratedTools,
];
