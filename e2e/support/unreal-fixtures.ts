import { connect } from './agent';
import { newHome } from './fixtures';
import { UnrealRig } from './unreal-engine';

export async function withUnreal(env = {}) {
  const home = newHome(env);
  const rig = new UnrealRig(home);
  return { home, rig, project: rig.project, agent: await connect(home) };
}
