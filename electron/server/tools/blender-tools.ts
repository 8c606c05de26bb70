import { blenderArrangeTools } from './blender_core/arrange';
import { blenderFileTools } from './blender_core/files';
import { blenderObjectTools } from './blender_core/objects';
import { blenderOrganiseTools } from './blender_core/organise';
import { blenderPropertyTools } from './blender_core/properties';
import { blenderSessionTools } from './blender_core/session';
import { geometryTools } from './blender-groups/geometry';
import { lookTools } from './blender-groups/look';
import { movementTools } from './blender-groups/movement';
import type { Tool } from './tool';

export const blenderTools: Tool[] = [
  ...blenderSessionTools,
  ...blenderFileTools,
  ...blenderObjectTools,
  ...blenderArrangeTools,
  ...blenderOrganiseTools,
  ...blenderPropertyTools,
  ...geometryTools,
  ...lookTools,
  ...movementTools,
];
