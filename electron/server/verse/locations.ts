import { posix, win32 } from 'node:path';
import type { Config } from '../state/config';

export type Machine = Pick<Config, 'platform' | 'env' | 'userHome'>;

/** A path under UEFN's per-user Saved folder. Off Windows there is one only if LOCALAPPDATA says where. */
function inSavedFolder({ platform, env, userHome }: Machine, ...names: string[]): string | undefined {
  const { join } = platform === 'win32' ? win32 : posix;
  const localData = env.LOCALAPPDATA || (platform === 'win32' ? join(userHome, 'AppData', 'Local') : undefined);
  return localData && join(localData, 'UnrealEditorFortnite', 'Saved', ...names);
}

export function uefnLogPath(machine: Machine): string | undefined {
  return inSavedFolder(machine, 'Logs', 'UnrealEditorFortnite.log');
}

/** Holds a folder of digests for each project that has been opened. */
export function verseProjectsFolder(machine: Machine): string | undefined {
  return inSavedFolder(machine, 'VerseProject');
}
