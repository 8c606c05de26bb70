import { blenderObjectTools } from './blender_core/objects';
import { blenderSessionTools } from './blender_core/session';
import { blenderCreateTools } from './blender_modeling/create';
import { blenderRenderTools } from './blender_render/render';
import { activityTools } from './core/activity';
import { discoveryTools } from './core/discovery';
import { editorTools } from './core/editors';
import { healthTools } from './core/health';
import { jobTools } from './core/jobs';
import { pythonTools } from './core/python';
import type { Tool } from './tool';
import { actorTools } from './uefn/actors';
import { levelTools } from './uefn/level';
import { verseTools } from './uefn/verse';

export const ALL_TOOLS: Tool[] = [
  ...healthTools,
  ...discoveryTools,
  ...pythonTools,
  ...editorTools,
  ...jobTools,
  ...activityTools,
  ...levelTools,
  ...actorTools,
  ...verseTools,
  ...blenderSessionTools,
  ...blenderObjectTools,
  ...blenderCreateTools,
  ...blenderRenderTools,
];
