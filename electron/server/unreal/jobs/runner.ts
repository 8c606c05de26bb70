// A job's own process. It takes its task on stdin, and outlives the server that started it.
import { existsSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Fields, Reply } from '../../../../shared/reply';
import { describeError } from '../../calls/failure';
import { BEAT_MS, jobPath, POLL_MS } from '../../calls/job-file';
import { onStopSignal } from '../../cli/exit';
import { removeQuietly, replaceFile } from '../../state/files';
import { analyzeTrace } from '../trace/insights';
import type { Job } from './program';
import type { Task, Work } from './task';
import { build, commandlet, game } from './work';

function perform(work: Work, job: Job): Promise<Fields> {
  if (work.kind === 'build') return build(work, job);
  if (work.kind === 'commandlet') return commandlet(work, job);
  return work.kind === 'game' ? game(work, job) : analyzeTrace(work, job);
}

async function main(): Promise<void> {
  const { id, stateFolder, job: file, work } = (await json(process.stdin)) as Task;
  const cancel = new AbortController();
  const job: Job = {
    details: file.details as Job['details'],
    signal: cancel.signal,
    progress(text, fraction) {
      file.progress = text.slice(0, 200).toWellFormed();
      job.details.fraction = fraction;
    },
  };
  let saved: string | undefined;
  const save = (): boolean => {
    try {
      file.updated = Date.now();
      replaceFile(jobPath(stateFolder, id, 'json'), JSON.stringify(file));
      saved = file.progress;
      return true;
    } catch {
      // Windows refuses while another process reads it.
      return false;
    }
  };
  onStopSignal(() => cancel.abort());
  setInterval(() => {
    if (existsSync(jobPath(stateFolder, id, 'cancel'))) cancel.abort();
    if (saved !== file.progress || Date.now() - file.updated > BEAT_MS) save();
  }, POLL_MS);
  const reply = await perform(work, job).then(
    (fields): Reply => ({ ok: true, ...fields }),
    (error): Reply => ({ ok: false, error: describeError(error, 'unknown') }),
  );
  file.result = { reply };
  for (let tries = 0; !save() && tries < 100; tries++) await sleep(POLL_MS);
  removeQuietly(jobPath(stateFolder, id, 'cancel'));
  process.exit(0);
}

void main();
