import { join } from 'node:path';
import type { Fields } from '../../../../shared/reply';
import type { Call } from '../../calls/call';
import { jobsFolder } from '../../calls/job-file';
import { pidExists } from '../../editors/process';
import { readText, removeQuietly, replaceFile } from '../../state/files';

const POLL_MS = 250;

/** These files are a courtesy, and Windows may have one locked. Neither may end the server. */
function attempt<T>(work: () => T, otherwise: T): T {
  try {
    return work();
  } catch {
    return otherwise;
  }
}

/** A rendering Blender reads no socket, so it reports progress and learns of a stop through files. */
export function withJobFiles(args: Fields, call: Call): Fields {
  const file = (ending: string): string => join(jobsFolder(call.backlot.config.stateFolder), `${call.id}.${ending}`);
  const progress = file('progress');
  const create = (path: string): void => attempt(() => replaceFile(path, ''), undefined);
  create(progress);
  call.signal.addEventListener('abort', () => create(file('stop')));
  let shown = '';
  const timer = setInterval(() => {
    const text = attempt(() => readText(progress)?.trim(), shown);
    if (text && text !== shown) call.progress(text);
    shown = text ?? '';
    if (text !== undefined && Date.now() < call.deadline && pidExists(call.editor?.pid ?? 0)) return;
    clearInterval(timer);
    removeQuietly(progress);
  }, POLL_MS).unref();
  // job_cancel's own file stays only when this server has gone.
  return { ...args, _job: { progress, stop: [file('stop'), file('cancel')] } };
}
