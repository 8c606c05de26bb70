// Modeling, mesh editing, import and export.
import { blenderExchangeTools } from '../blender_io/files';
import { blenderUnrealTools } from '../blender_io/unreal';
import { blenderMeshEditTools } from '../blender_mesh_edit/edit';
import { blenderMeshQueryTools } from '../blender_mesh_edit/inspect';
import { blenderSurfaceTools } from '../blender_mesh_edit/surface';
import { blenderCreateTools } from '../blender_modeling/create';
import { blenderDataTools } from '../blender_modeling/from-data';
import { blenderGeneratorTools } from '../blender_modeling/generators';
import { blenderShapingTools } from '../blender_modeling/shaping';
import type { PackInfo } from '../packs';
import type { Tool } from '../tool';

export const GEOMETRY_PACKS = {
  blender_modeling: {
    about:
      'Making objects in Blender: primitives, curves, text, trees, rocks and kits, with modifiers, booleans and LODs.',
    rules: [
      'Create many objects in one call.',
      'Blender changes a name that is taken, so use the names in the reply.',
      'After laying out a scene, bl_check_placement finds what floats, has sunk or overlaps.',
    ],
  },
  blender_mesh_edit: {
    about: 'Editing, repairing, unwrapping, painting and measuring meshes in Blender.',
    rules: [
      'Select by position, direction or material: indices change with every edit. bl_query_mesh previews a selection.',
      'A mesh edit reaches every linked copy, and only bl_undo or a checkpoint takes it back.',
    ],
  },
  blender_io: {
    about: 'FBX, glTF and OBJ files, game-ready assets, and sending meshes between Blender and Unreal or UEFN.',
    rules: [
      "An asset's pivot is its object's origin. Its LODs (Name_LOD1) and collision (UCX_Name_00) go with it.",
      'Model at real size. Sending converts metres to centimetres and mirrors Y, so do neither yourself.',
    ],
  },
} satisfies Record<string, PackInfo>;

export const geometryTools: Tool[] = [
  ...blenderCreateTools,
  ...blenderDataTools,
  ...blenderGeneratorTools,
  ...blenderShapingTools,
  ...blenderMeshEditTools,
  ...blenderSurfaceTools,
  ...blenderMeshQueryTools,
  ...blenderExchangeTools,
  ...blenderUnrealTools,
];
