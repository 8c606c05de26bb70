import { existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ClientChange } from '../../../../shared/setup';
import { Failure } from '../../calls/failure';
import type { Config } from '../../state/config';
import { errorCode, OWNER_ONLY } from '../../state/files';
import { editConfig } from '../formats/format';
import { findRegistration, noteRegistration } from '../journal';
import { installRuntime } from '../runtime';
import { saveUserFile } from '../user-file';
import { CLIENTS } from './catalog';
import { type ConfigFile, fileInUse, fileOf, openConfigFile, type Scope } from './config-file';
import { entryFor, masked, packsIn } from './entry';
import { forgetSighting } from './sightings';

const LOCK_WAIT_MS = 12_000;
const STALE_LOCK_MS = 10_000;

export interface Wish {
  /** Left out, the entry keeps the packs that it has. */
  packs?: string[];
  dryRun?: boolean;
  remove?: boolean;
  /** This process has the environment that the client will have, so that alone says where the file is. */
  fromShell?: boolean;
}

/** Claude Code rewrites its file all the time, and holds a folder of this name while it does. */
async function whileLocked<T>(file: string, work: () => Promise<T>): Promise<T> {
  if (basename(file) !== '.claude.json' || !existsSync(dirname(file))) return work();
  const lock = `${file}.lock`;
  const release = (): void => rmSync(lock, { recursive: true, force: true });
  for (const end = Date.now() + LOCK_WAIT_MS; ; await sleep(25)) {
    try {
      mkdirSync(lock);
      break;
    } catch (error) {
      // Whatever else stops the lock will stop the write, which explains it better.
      if (errorCode(error) !== 'EEXIST') return work();
    }
    if (Date.now() - (statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Infinity) > STALE_LOCK_MS) release();
    else if (Date.now() > end) throw new Failure('write_failed', `Claude Code is busy with ${file}.`, 'Try again.');
  }
  return work().finally(release);
}

async function diffOf({ format, entryPath, entry }: ConfigFile, after: unknown): Promise<string> {
  const { diffLines } = await import('diff');
  const shown = (value: unknown): string => (value === undefined ? '' : format.show(entryPath, masked(value)));
  const [before, now] = [shown(entry), shown(after)];
  return diffLines(before, now)
    .flatMap(({ added, removed, value }) => {
      const sign = added ? '+' : removed ? '-' : ' ';
      return value.split('\n').flatMap((line) => (line ? `${sign} ${line}` : []));
    })
    .join('\n');
}

async function change(config: Config, scope: Scope, path: string, wish: Wish): Promise<ClientChange> {
  const { client, project } = scope;
  const file = await openConfigFile(client, path);
  const known = findRegistration(config, client, project);
  const packs = wish.packs ?? (file.entry === undefined ? (known?.packs ?? []) : packsIn(file.entry));
  const entry = wish.remove ? undefined : entryFor(config, client, packs, file.entry);
  const text = editConfig(file.format, file.text, path, file.entryPath, entry);
  const changed = text !== file.text || (file.hasBom && !wish.remove);
  const { reload, trust } = CLIENTS[client];
  const notes = [
    changed && file.hasBom && 'The byte order mark at the start of the file goes, since some clients fail on one.',
    project && !wish.remove && 'The entry holds paths of this computer, so keep it out of shared version control.',
    project && !wish.remove && trust,
    changed && !wish.dryRun && reload,
  ].filter((note) => typeof note === 'string');
  const result = { client, file: path, changed, diff: await diffOf(file, entry), notes };
  if (wish.dryRun) return result;
  const backup = changed ? saveUserFile(file, text, config.stateFolder, project ? undefined : OWNER_ONLY) : undefined;
  const unchanged = changed ? undefined : (known ?? { at: 0 });
  const registration = { at: Date.now(), ...unchanged, ...scope, file: path, packs };
  noteRegistration(config, scope, wish.remove ? undefined : registration);
  if (wish.remove && (changed || known)) forgetSighting(config, client);
  return { ...result, backup };
}

/** Adds, updates or removes Backlot's entry in one client's config. */
export async function registerClient(config: Config, scope: Scope, wish: Wish): Promise<ClientChange> {
  const apply = (path: string): Promise<ClientChange> =>
    wish.dryRun ? change(config, scope, path, wish) : whileLocked(path, () => change(config, scope, path, wish));
  const path = wish.fromShell ? fileOf(scope, config) : fileInUse(config, scope);
  if (!wish.remove) {
    if (!wish.dryRun) installRuntime(config);
    return apply(path);
  }
  // The client may have moved to another of its places since the entry was written.
  const elsewhere = scope.project ? [] : CLIENTS[scope.client].userFiles(config);
  const changes: ClientChange[] = [];
  for (const file of new Set([path, ...elsewhere])) changes.push(await apply(file));
  const [first = changes[0] as ClientChange, ...others] = changes.filter(({ changed }) => changed);
  return { ...first, notes: [...first.notes, ...others.map(({ file }) => `The entry in ${file} goes too.`)] };
}
