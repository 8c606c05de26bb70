import { blenderObjectTools } from './blender_core/objects';
import { blenderSessionTools } from './blender_core/session';
import { blenderCreateTools } from './blender_modeling/create';
import { blenderRenderTools } from './blender_render/render';
import type { Tool } from './tool';

export const blenderTools: Tool[] = [
  ...blenderSessionTools,
  ...blenderObjectTools,
  ...blenderCreateTools,
  ...blenderRenderTools,
];
