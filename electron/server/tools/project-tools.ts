import { buildTools } from './cpp/build';
import { engineSourceTools } from './cpp/engine';
import { cppSourceTools } from './cpp/source';
import type { Tool } from './tool';
import { commandletTools } from './unreal/commandlets';
import { configTools } from './unreal/config';
import { runTools } from './unreal/runs';

export const projectTools: Tool[] = [
  ...cppSourceTools,
  ...engineSourceTools,
  ...buildTools,
  ...runTools,
  ...commandletTools,
  ...configTools,
];
