import { createHash } from 'node:crypto';
import { constants, existsSync, statSync } from 'node:fs';
import { cp, rename, rm, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { Failure } from '../calls/failure';
import { decode, readBytes } from '../source/text';
import type { Config } from '../state/config';
import { listFolder, makePrivateFolder, messageOf } from '../state/files';
import { filesIn, stampOf } from '../verse/walk';
import type { UnrealProject } from './project';

const KEEP_NEWEST = 3;
const KEEP_RECOVERABLE_MS = 30 * 24 * 3600 * 1000;

const digest = (text: string): string => createHash('sha1').update(text).digest('hex').slice(0, 10);

/** Whether the editor would have offered to restore these, as after a crash. */
function isRecoverable(folder: string): boolean {
  const bytes = readBytes(join(folder, 'PackageRestoreData.json'));
  return bytes !== undefined && /"RestoreEnabled":\s*true/i.test(decode(bytes).text);
}

async function prune(folder: string): Promise<void> {
  const copies = listFolder(folder).map((name) => ({
    path: join(folder, name),
    at: statSync(join(folder, name)).mtimeMs,
  }));
  for (const { path, at } of copies.sort((a, b) => b.at - a.at).slice(KEEP_NEWEST)) {
    if (!isRecoverable(path) || Date.now() - at > KEEP_RECOVERABLE_MS) await rm(path, { recursive: true, force: true });
  }
}

/** Declining recovery lets the editor delete its autosaves. Returns where the copy is. */
export async function setAutosavesAside(project: UnrealProject, { stateFolder }: Config): Promise<string | undefined> {
  const source = join(project.root, 'Saved', 'Autosaves');
  const files = filesIn(
    source,
    () => true,
    () => true,
  );
  if (files.length === 0) return undefined;
  const folder = join(stateFolder, 'autosaves', `${project.name}-${digest(project.file)}`);
  const copy = join(folder, digest(files.map((file) => file + stampOf(join(source, file))).join()));
  const draft = `${copy}.draft`;
  try {
    makePrivateFolder(folder);
    if (!existsSync(copy)) {
      await cp(source, draft, {
        recursive: true,
        dereference: true,
        preserveTimestamps: true,
        mode: constants.COPYFILE_FICLONE,
      });
      await rename(draft, copy);
    }
    await utimes(copy, new Date(), new Date());
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    const message = `Cannot copy ${source} aside, and starting could lose it: ${messageOf(error)}`;
    throw new Failure('write_failed', message, 'Make room on the disk, or open the project by hand.');
  }
  await prune(folder).catch(() => {});
  return copy;
}
