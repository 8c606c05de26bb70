import { appendFileSync, closeSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import type { Picture } from '../../../shared/reply';
import type { Config } from '../state/config';
import { makePrivateFolder, messageOf, OWNER_ONLY, pruneFolder } from '../state/files';
import type { Secrets } from '../state/secrets';
import { ACTIVITY_VERSION, type Ended, fileOfCall, LOG_EXTENSION, type OpenEntry, type Started } from './format';
import { redactJson } from './redact';

const FILE_BYTES = 4 * 1024 * 1024;
const FILE_AGE_MS = 3600 * 1000;
const KEEP_MS = 30 * 24 * 3600 * 1000;
const KEEP_BYTES = 200 * 1024 * 1024;
const MAX_SUMMARY_CHARS = 160;
const MAX_ARGS_CHARS = 1024 * 1024;
/** Above a page, so only the unpaged replies to scripts and the panel can pass it. */
const MAX_REPLY_CHARS = 64 * 1024;

interface LogFile {
  name: string;
  opened: number;
  calls: number;
  bytes: number;
  descriptor?: number;
}

export function activityFolder(config: Config): string {
  return join(config.stateFolder, 'activity');
}

/** This process's own files in the activity folder. A line is on disk before the call moves on. */
export class ActivityLog {
  private readonly folder: string;
  private file: LogFile | undefined;
  private torn = false;

  constructor(
    private readonly config: Config,
    private readonly secrets: Secrets,
  ) {
    this.folder = activityFolder(config);
  }

  newId(): string {
    const now = Date.now();
    if (!this.file || this.file.bytes > FILE_BYTES || now - this.file.opened > FILE_AGE_MS) {
      this.close();
      this.file = { name: now.toString(36) + process.pid.toString(36), opened: now, calls: 0, bytes: 0 };
    }
    return `${this.file.name}-${++this.file.calls}`;
  }

  /** `args` and `reply` come as JSON text, which the pipeline has already made. */
  start(entry: Omit<Started, 'args'>, args: string): void {
    const head = JSON.stringify({ event: 'start', ...entry, summary: this.shorten(entry.summary) });
    this.append(entry.id, `${head.slice(0, -1)},"args":${bounded(args, MAX_ARGS_CHARS)}}`);
  }

  progress(id: string, message: string): void {
    this.append(id, JSON.stringify({ event: 'progress', id, progress: this.shorten(message) }));
  }

  end({ changes, ...entry }: Omit<Ended, 'reply'>, reply: string): void {
    const head = JSON.stringify({ event: 'end', ...entry, summary: entry.summary && this.shorten(entry.summary) });
    const changed = changes?.length ? `,"changes":${JSON.stringify(changes)}` : '';
    this.append(entry.id, `${head.slice(0, -1)},"reply":${bounded(reply, MAX_REPLY_CHARS)}${changed}}`);
  }

  /** Returns the file's path. */
  savePicture(id: string, { mimeType, data }: Picture): string | undefined {
    const path = join(this.folder, `${id}.${mimeType === 'image/png' ? 'png' : 'jpg'}`);
    return this.attempt(() => writeFileSync(path, data, { encoding: 'base64', mode: OWNER_ONLY })) ? path : undefined;
  }

  close(): void {
    if (this.file?.descriptor !== undefined) closeSync(this.file.descriptor);
    this.file = undefined;
  }

  private shorten(summary: string): string {
    if (summary.length <= MAX_SUMMARY_CHARS) return summary;
    // Redact first: a secret that is cut in half is no longer recognised.
    const safe: string = JSON.parse(redactJson(this.secrets.conceal(JSON.stringify(summary.slice(0, 2000)))));
    return `${safe.slice(0, MAX_SUMMARY_CHARS).toWellFormed()}…`;
  }

  private append(id: string, json: string): void {
    const line = `${redactJson(this.secrets.conceal(json))}\n`;
    if (this.config.debug) process.stderr.write(`backlot: ${line}`);
    const { file } = this;
    const name = fileOfCall(id) as string;
    // After a failed write, start on a new line so that only the torn one is lost.
    const data = this.torn ? `\n${line}` : line;
    this.torn = !this.attempt(() => {
      // A call ends in the file where it began, so each file stands alone.
      if (!file || name !== file.name + LOG_EXTENSION)
        return appendFileSync(join(this.folder, name), data, { mode: OWNER_ONLY });
      file.descriptor ??= this.open(name);
      const written = writeSync(file.descriptor, data);
      file.bytes += written;
      if (written < Buffer.byteLength(data)) throw new Error('the disk is full');
    });
  }

  private open(name: string): number {
    makePrivateFolder(this.folder);
    const descriptor = openSync(join(this.folder, name), 'a', OWNER_ONLY);
    const entry: OpenEntry = { event: 'open', version: ACTIVITY_VERSION, pid: process.pid, at: Date.now() };
    writeSync(descriptor, `${JSON.stringify(entry)}\n`);
    // Off the first call's path, and often enough that short-lived processes do it too.
    const prune = (): unknown => this.attempt(() => pruneFolder(this.folder, KEEP_MS, KEEP_BYTES));
    if (Math.random() < 0.02) prune();
    else setTimeout(prune, 1000).unref();
    return descriptor;
  }

  /** A full disk must not stop the work, or hide its result. */
  private attempt(write: () => void): boolean {
    try {
      write();
      return true;
    } catch (error) {
      this.config.warn(`Calls are missing from the activity log in ${this.folder}: ${messageOf(error).split(',')[0]}.`);
      return false;
    }
  }
}

function bounded(json: string, limit: number): string {
  return json.length <= limit ? json : JSON.stringify({ too_large_to_log: json.length });
}
