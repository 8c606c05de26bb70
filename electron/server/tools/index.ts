import { blenderObjectTools } from './blender_core/objects';
import { blenderSessionTools } from './blender_core/session';
import { blenderCreateTools } from './blender_modeling/create';
import { blenderRenderTools } from './blender_render/render';
import { activityTools } from './core/activity';
import { batchTools } from './core/batch';
import { checkpointTools } from './core/checkpoints';
import { discoveryTools } from './core/discovery';
import { editorTools } from './core/editors';
import { healthTools } from './core/health';
import { jobTools } from './core/jobs';
import { packTools } from './core/packs';
import { pythonTools } from './core/python';
import type { Tool } from './tool';
import { actorTools } from './uefn/actors';
import { epicTools } from './uefn/epic';
import { levelTools } from './uefn/level';
import { verseTools } from './uefn/verse';

export const ALL_TOOLS: Tool[] = [
  ...healthTools,
  ...discoveryTools,
  ...pythonTools,
  ...batchTools,
  ...checkpointTools,
  ...packTools,
  ...editorTools,
  ...jobTools,
  ...activityTools,
  ...levelTools,
  ...actorTools,
  ...epicTools,
  ...verseTools,
  ...blenderSessionTools,
  ...blenderObjectTools,
  ...blenderCreateTools,
  ...blenderRenderTools,
];
