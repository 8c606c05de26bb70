import { join } from 'node:path';
import type { Config } from '../state/config';
import { makePrivateFolder, pruneFolder } from '../state/files';

const WEEK_MS = 7 * 24 * 3600 * 1000;

/** Where the editor or job with this id will log. */
export function newLogFile(id: string, { stateFolder }: Config): string {
  const folder = join(stateFolder, 'logs');
  makePrivateFolder(folder);
  pruneFolder(folder, WEEK_MS, 100 * 1024 * 1024);
  return join(folder, `${id}.log`);
}

/** For a program that writes its log itself: where what it prints goes. */
export const outputBeside = (log: string): string => log.replace(/\.log$/, '.out');
