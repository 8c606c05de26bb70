import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { CLIENT_IDS, type ClientStatus } from '../../../../shared/setup';
import type { Config } from '../../state/config';
import { findRegistration, type Registration, readJournal } from '../journal';
import { troubleOf } from '../trouble';
import { CLIENTS, userFileOf } from './catalog';
import { type ConfigFile, fileInUse, isUsersOwn, openConfigFile, type Scope } from './config-file';
import { type Launch, launchOf, missingFile, packsIn, startsThisCopy, switchesOff } from './entry';
import { lastSighting } from './sightings';

type Verdict = Pick<ClientStatus, 'entry' | 'trouble'>;

export function fingerprint(launch: Launch | undefined): string {
  return createHash('sha256')
    .update(JSON.stringify(launch ?? null))
    .digest('hex');
}

function judge(config: Config, { client, project }: Scope, file: ConfigFile, known?: Registration): Verdict {
  const { name, rejectsBom } = CLIENTS[client];
  const { entry, path } = file;
  const again = `Write it again: backlot setup --client ${client}${project ? ` --project "${project}"` : ''}`;
  const verdict = (state: Verdict['entry'], message: string, fix = again): Verdict => ({
    entry: state,
    trouble: { message, fix },
  });
  if (entry === undefined) {
    if (!known) return { entry: 'none' };
    const fix = `Close ${name} first, since it can save over the file. ${again} (or add --remove, if it was meant to go)`;
    return verdict('lost', `Backlot's entry has gone from ${path}.`, fix);
  }
  if (file.hasBom && rejectsBom)
    return verdict('stale', `${path} starts with a byte order mark, which ${name} fails on.`);
  if (switchesOff(entry).length > 0) return verdict('disabled', `Backlot's entry in ${path} is switched off.`);
  const launch = launchOf(entry);
  if (!launch)
    return verdict('other', `The entry in ${path} has no command, so it works only while something serves it.`);
  const missing = missingFile(launch);
  if (missing) return verdict('stale', `The entry in ${path} names ${missing}, which is gone.`);
  if (!isAbsolute(launch.command))
    return verdict('other', `The entry in ${path} relies on the PATH, which ${name} may not have.`);
  if (!startsThisCopy(launch, config)) return verdict('other', `The entry in ${path} starts another copy of Backlot.`);
  const stateFolder = resolve(launch.env.BACKLOT_HOME || join(config.userHome, '.backlot'));
  if (stateFolder === config.stateFolder) return { entry: 'current' };
  return verdict(
    'stale',
    `The entry in ${path} uses the state folder ${stateFolder}, so it sees none of these editors.`,
  );
}

export async function clientStatus(config: Config, scope: Scope): Promise<ClientStatus> {
  const client = CLIENTS[scope.client];
  const known = findRegistration(config, scope.client, scope.project);
  const { name, reload, projectFile } = client;
  const { detected } = userFileOf(client, config);
  const path = fileInUse(config, scope);
  const facts = { ...scope, name, file: path, detected, hasProjectScope: projectFile !== undefined, reload };
  try {
    const file = await openConfigFile(scope.client, path);
    const seen = lastSighting(config, scope.client);
    const { of, ...test } = known?.test ?? { of: undefined };
    return {
      ...facts,
      ...judge(config, scope, file, known),
      packs: file.entry === undefined ? (known?.packs ?? []) : packsIn(file.entry),
      test: of === fingerprint(launchOf(file.entry)) ? (test as ClientStatus['test']) : undefined,
      connectedAt: seen && seen.started >= (known?.at ?? 0) ? seen.at : undefined,
    };
  } catch (error) {
    return { ...facts, entry: 'unreadable', trouble: troubleOf(error), packs: known?.packs ?? [] };
  }
}

/** Every client at user scope, and in each project that has been set up or is asked about. */
export async function clientStatuses(config: Config, project?: string): Promise<ClientStatus[]> {
  const noted = readJournal(config).registrations.filter((known) => known.project && existsSync(known.project));
  const scopes = CLIENT_IDS.flatMap((client) => {
    const folders = noted.flatMap((known) => (known.client === client ? [known.project] : []));
    const asked = project && CLIENTS[client].projectFile && !isUsersOwn(config, client, project) ? [project] : [];
    return [...new Set([undefined, ...folders, ...asked])].map((folder) => ({ client, project: folder }));
  });
  const statuses = await Promise.all(scopes.map((scope) => clientStatus(config, scope)));
  const hasEntry = ({ client }: ClientStatus): boolean =>
    statuses.some((other) => other.client === client && other.entry !== 'none');
  return statuses.flatMap((status) => {
    if (status.entry !== 'none') return status;
    // A call counts with no entry at all, as from the .mcpb bundle, but one through a project's entry is that entry's.
    return status.project ? [] : { ...status, connectedAt: hasEntry(status) ? undefined : status.connectedAt };
  });
}
