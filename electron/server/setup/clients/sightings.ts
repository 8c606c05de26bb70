import { join } from 'node:path';
import { CLIENT_IDS, type ClientId } from '../../../../shared/setup';
import type { Config } from '../../state/config';
import { messageOf, readJson, removeQuietly, replaceFile } from '../../state/files';
import { CLIENTS } from './catalog';

/** Set for a server that Backlot starts to test an entry, whose calls prove nothing about the client. */
export const PROBE_VARIABLE = 'BACKLOT_PROBE';

export interface Sighting {
  version: 1;
  /** As the client gave it. */
  name: string;
  /** When the server that it called was started. */
  started: number;
  at: number;
}

const fileOf = ({ stateFolder }: Config, client: string): string => join(stateFolder, 'clients', `${client}.json`);

/** Its own name counts first, since some clients also start the servers in other clients' configs. */
export function noteCaller(config: Config, name: string): void {
  if (config.env[PROBE_VARIABLE]) return;
  const client =
    CLIENT_IDS.find((id) => CLIENTS[id].caller.test(name)) ?? CLIENT_IDS.find((id) => id === config.env.BACKLOT_CLIENT);
  const sighting: Sighting = { version: 1, name: name.slice(0, 64), started: performance.timeOrigin, at: Date.now() };
  try {
    replaceFile(fileOf(config, client ?? 'other'), JSON.stringify(sighting));
  } catch (error) {
    config.warn(`Cannot note that this client has connected: ${messageOf(error)}`);
  }
}

export function lastSighting(config: Config, client: ClientId | 'other'): Sighting | undefined {
  return readJson(fileOf(config, client));
}

export function forgetSighting(config: Config, client: ClientId): void {
  removeQuietly(fileOf(config, client));
}
