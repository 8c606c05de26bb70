import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { RecentProject } from '../../../shared/editors';
import type { Config } from '../state/config';
import { filesNewestFirst, readJson, removeQuietly, replaceFile } from '../state/files';
import { projectKey } from './claims';
import type { EditorRecord } from './record';

const KEPT = 30;

/** A file for each project, so that processes never write over one another's. */
export function noteRecent({ kind, project }: EditorRecord, config: Config): void {
  if (!project) return;
  const name = createHash('sha1').update(projectKey(project, config)).digest('hex');
  try {
    replaceFile(join(config.stateFolder, 'recent', `${name}.json`), JSON.stringify({ version: 1, kind, project }));
  } catch {
    // A list of shortcuts is not worth failing a call for.
  }
}

/** Newest first, without those that are gone. */
export function projectsSeen(config: Config): RecentProject[] {
  const files = filesNewestFirst(join(config.stateFolder, 'recent')).filter(({ name }) => name.endsWith('.json'));
  for (const { path } of files.splice(KEPT)) removeQuietly(path);
  return files.flatMap(({ path, modified }) => {
    const { kind, project } = readJson<RecentProject>(path) ?? {};
    return kind && project && existsSync(project) ? { kind, project, usedAt: Math.round(modified) } : [];
  });
}
