import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Fields } from '../../../shared/reply';
import { fileOfCall } from '../activity/format';
import { pidExists, stillRuns } from '../editors/process';
import type { Config } from '../state/config';
import { messageOf, pruneFolder, readJson, removeQuietly, replaceFile } from '../state/files';
import type { Call, Result } from './call';
import { Failure } from './failure';
import { requestStatus } from './recall';

/** Clients give up on a call after about a minute. */
export const MAX_WAIT_SECONDS = 45;
const POLL_MS = 100;
const BEAT_MS = 1000;
const KEEP_MS = 7 * 24 * 3600 * 1000;

interface JobFile {
  version: 1;
  tool: string;
  pid: number;
  started: number;
  updated: number;
  progress?: string;
  result?: Result;
}

export interface Running {
  result: Promise<Result>;
  progress(): string | undefined;
  cancel(): void;
}

/** Calls that went on after their caller was given an id. They live in files, so any process can read or stop them. */
export class Jobs {
  private readonly folder: string;

  constructor(private readonly config: Config) {
    this.folder = join(config.stateFolder, 'jobs');
  }

  adopt(id: string, tool: string, started: number, running: Running): Fields {
    const job: JobFile = { version: 1, tool, pid: process.pid, started, updated: 0 };
    const save = (result?: Result): void => {
      Object.assign(job, { updated: Date.now(), progress: running.progress(), result });
      try {
        replaceFile(this.path(id, 'json'), JSON.stringify(job));
      } catch (error) {
        this.config.warn(`Cannot write to ${this.folder}: ${messageOf(error).split(',')[0]}.`);
      }
    };
    save();
    pruneFolder(this.folder, KEEP_MS, 200 * 1024 * 1024);
    const watch = setInterval(() => {
      if (existsSync(this.path(id, 'cancel'))) running.cancel();
      if (job.progress !== running.progress() || Date.now() - job.updated > BEAT_MS) save();
    }, POLL_MS);
    void running.result.then((result) => {
      clearInterval(watch);
      save(result);
      removeQuietly(this.path(id, 'cancel'));
    });
    return { job: id, state: 'running', next: `Call job_status {"job": "${id}", "_wait": 40} for the result.` };
  }

  async status(id: string, call: Call, waitSeconds = call.reserved._wait ?? 0): Promise<Fields> {
    const end = Math.min(Date.now() + Math.min(waitSeconds, MAX_WAIT_SECONDS) * 1000, call.deadline - 2 * POLL_MS);
    for (let reported = 0; ; await sleep(POLL_MS)) {
      const status = await this.look(id, call);
      if (status.state !== 'running' || Date.now() >= end || call.signal.aborted) return status;
      if (Date.now() - reported < BEAT_MS) continue;
      reported = Date.now();
      call.progress(String(status.progress ?? `${status.tool} is running`));
    }
  }

  async cancel(id: string, call: Call): Promise<Fields> {
    if (!this.read(id).result) replaceFile(this.path(id, 'cancel'), '');
    return this.status(id, call, 3);
  }

  private async look(id: string, call: Call): Promise<Fields> {
    const { tool, pid, started, updated, progress, result } = this.read(id);
    if (result) {
      const { reply, picture } = result;
      const state = reply.ok ? 'done' : reply.error.code === 'cancelled' ? 'cancelled' : 'failed';
      return { job: id, tool, state, reply, _image: picture };
    }
    const beating = Date.now() - updated < 3 * BEAT_MS && pidExists(pid);
    if (beating || (await stillRuns(pid, updated, this.config.platform)) !== false) {
      return { job: id, tool, state: 'running', seconds: Math.round((Date.now() - started) / 1000), progress };
    }
    // Its server has gone, but the editor keeps the result.
    const { request: _, ...status } = await requestStatus(id, call);
    return { job: id, ...status };
  }

  private read(id: string): JobFile {
    const job = fileOfCall(id) && readJson<JobFile>(this.path(id, 'json'));
    if (job) return job;
    throw new Failure(
      'unknown_job',
      `There is no job "${id.slice(0, 80)}".`,
      'Use the `job` that a long call returned.',
    );
  }

  private path(id: string, extension: string): string {
    return join(this.folder, `${id}.${extension}`);
  }
}
