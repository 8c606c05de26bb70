import { onTestFinished } from 'vitest';
import { DIST } from '../../build/paths';
import { type Config, loadConfig } from '../../electron/server/state/config';
import { ClientHome } from './client-home';

export function clientHome(env?: Record<string, string>): ClientHome {
  const home = new ClientHome(env);
  onTestFinished(() => home.close());
  return home;
}

/** For calling the server's code directly, as it would run on that platform. */
export function configFor(
  home: ClientHome,
  platform: NodeJS.Platform = 'linux',
  env: Record<string, string> = {},
): Config {
  return { ...loadConfig({ ...env, BACKLOT_HOME: home.state }, DIST), userHome: home.path, platform };
}
