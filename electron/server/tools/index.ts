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
import { revertTools } from './core/revert';
import type { Tool } from './tool';
import { actorTools } from './uefn/actors';
import { assetTools } from './uefn/assets';
import { autostartTools } from './uefn/autostart';
import { deviceTools } from './uefn/devices';
import { epicTools } from './uefn/epic';
import { levelTools } from './uefn/level';
import { playtestTools } from './uefn/playtest';
import { snapshotTools } from './uefn/snapshots';
import { verseTools } from './uefn/verse';
import { viewportTools } from './uefn/viewport';
import { wiringTools } from './uefn/wiring';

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
  ...revertTools,
  ...levelTools,
  ...actorTools,
  ...viewportTools,
  ...assetTools,
  ...deviceTools,
  ...wiringTools,
  ...snapshotTools,
  ...playtestTools,
  ...autostartTools,
  ...epicTools,
  ...verseTools,
  ...blenderSessionTools,
  ...blenderObjectTools,
  ...blenderCreateTools,
  ...blenderRenderTools,
];
