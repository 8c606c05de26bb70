import { DIST } from '../../build/paths';
import { type Config, loadConfig } from '../../electron/server/state/config';
import type { Home } from './home';

/** For calling the server's code directly, as it would run on that platform. */
export function configFor(home: Home, platform: NodeJS.Platform = 'linux', env: Record<string, string> = {}): Config {
  return { ...loadConfig({ ...env, BACKLOT_HOME: home.state }, DIST), userHome: home.path, platform };
}
