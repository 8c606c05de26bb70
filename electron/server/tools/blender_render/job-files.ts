import { join } from 'node:path';
import type { Fields } from '../../../../shared/reply';
import type { Call } from '../../calls/call';
import { jobsFolder } from '../../calls/job-file';
import { pidExists } from '../../editors/process';
import { readText, removeQuietly, replaceFile } from '../../state/files';

const POLL_MS = 250;

/** A rendering Blender reads no socket, so it reports progress and learns of a stop through files. */
export function withJobFiles(args: Fields, call: Call): Fields {
  const file = (ending: string): string => join(jobsFolder(call.backlot.config.stateFolder), `${call.id}.${ending}`);
  const progress = file('progress');
  const stop = (): void => replaceFile(file('stop'), '');
  replaceFile(progress, '');
  call.signal.addEventListener('abort', stop);
  let shown = '';
  const timer = setInterval(() => {
    const text = readText(progress)?.trim();
    if (text && text !== shown) call.progress(text);
    shown = text ?? '';
    if (text !== undefined && Date.now() < call.deadline && pidExists(call.editor?.pid ?? 0)) return;
    clearInterval(timer);
    removeQuietly(progress);
  }, POLL_MS).unref();
  // job_cancel's own file stays only when this server has gone.
  return { ...args, _job: { progress, stop: [file('stop'), file('cancel')] } };
}
