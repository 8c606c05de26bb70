import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import manifest from '../../../package.json' with { type: 'json' };

export const VERSION: string = manifest.version;

/** Everything that a server takes from its surroundings. */
export interface Config {
  env: NodeJS.ProcessEnv;
  platform: NodeJS.Platform;
  userHome: string;
  stateFolder: string;
  /** The built files: the listener, its operations and the panel. */
  assets: string;
  agent: string | undefined;
  timeoutSeconds: number | undefined;
  debug: boolean;
  warn(message: string): void;
  warnings: Set<string>;
}

export function loadConfig(env: NodeJS.ProcessEnv, assets: string, debug = false): Config {
  const warnings = new Set<string>();
  const warn = (message: string): void => {
    if (!warnings.has(message)) console.error(`backlot: ${message}`);
    warnings.add(message);
  };
  const timeout = Number(env.BACKLOT_TIMEOUT);
  const timeoutIsValid = timeout > 0 && timeout <= 86_400;
  if (env.BACKLOT_TIMEOUT && !timeoutIsValid) {
    warn(`Ignoring BACKLOT_TIMEOUT: "${env.BACKLOT_TIMEOUT}" is not a number of seconds above 0 and up to 86400.`);
  }
  const userHome = homedir();
  return {
    env,
    platform: process.platform,
    userHome,
    stateFolder: resolve(env.BACKLOT_HOME || join(userHome, '.backlot')),
    assets,
    agent: env.BACKLOT_AGENT || undefined,
    timeoutSeconds: timeoutIsValid ? timeout : undefined,
    debug: debug || !/^(|0|false|off)$/i.test(env.BACKLOT_DEBUG ?? ''),
    warn,
    warnings,
  };
}

export function parsePort(text: string): number | undefined {
  return /^\d{1,5}$/.test(text.trim()) && Number(text) < 65536 ? Number(text) : undefined;
}
