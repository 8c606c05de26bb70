import { createHash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../state/config';
import { createOnce, readText, removeQuietly } from '../state/files';
import { pidExists } from './process';

const MAX_OPENING_MS = 10 * 60 * 1000;

/** The same for every way of writing one project's path. */
export function projectKey(project: string, { platform }: Config): string {
  const path = existsSync(project) ? realpathSync.native(project) : project;
  return platform === 'linux' ? path : path.toLowerCase();
}

/** Covers the time before a starting editor has a record. Returns the release, or nothing if another holds the claim. */
export function claimProject(project: string, config: Config): (() => void) | undefined {
  const path = join(
    config.stateFolder,
    'opening',
    createHash('sha1').update(projectKey(project, config)).digest('hex'),
  );
  const [pid = 0, at = 0] = readText(path)?.split(' ').map(Number) ?? [];
  if (pid && (!pidExists(pid) || Date.now() - at > MAX_OPENING_MS)) removeQuietly(path);
  const mine = `${process.pid} ${Date.now()} ${Math.random()}`;
  createOnce(path, mine);
  return readText(path) === mine ? () => removeQuietly(path) : undefined;
}
