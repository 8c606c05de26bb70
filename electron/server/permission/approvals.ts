import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileOfCall } from '../activity/format';
import { pidExists } from '../editors/process';
import type { Config } from '../state/config';
import { createOnce, listFolder, pruneFolder, readJson, removeQuietly, replaceFile } from '../state/files';

const BEAT_MS = 1000;
/** Long enough for a page to reload, or for its server to restart. */
const ABSENT_MS = 4000;
/** A server that lives, and has not said that its page is gone, may only be stalled. */
const STALLED_MS = 30_000;
const KEEP_MS = 3600 * 1000;

/** Where a waiting call and the panel meet, since they may be in different processes. */
export class Approvals {
  private readonly folder: string;
  private beatAt = 0;

  constructor({ stateFolder }: Config) {
    this.folder = join(stateFolder, 'approvals');
  }

  notePanelOpen(): void {
    if (Math.abs(Date.now() - this.beatAt) < BEAT_MS) return;
    if (this.beatAt === 0) pruneFolder(this.folder, KEEP_MS, Infinity);
    this.beatAt = Date.now();
    replaceFile(join(this.folder, `${process.pid}.panel`), JSON.stringify({ at: this.beatAt }));
  }

  notePanelClosed(): void {
    replaceFile(this.path(String(process.pid), 'panel'), JSON.stringify({ at: Date.now(), isClosed: true }));
  }

  isPanelOpen(): boolean {
    return this.named('panel').some((pid) => {
      const { at = 0, isClosed } = readJson<{ at: number; isClosed?: true }>(this.path(pid, 'panel')) ?? {};
      return Date.now() - at < (!isClosed && pidExists(Number(pid)) ? STALLED_MS : ABSENT_MS);
    });
  }

  ask(id: string): void {
    replaceFile(this.path(id, 'asked'), JSON.stringify({ pid: process.pid }));
  }

  withdraw(id: string): void {
    for (const extension of ['asked', 'answer']) removeQuietly(this.path(id, extension));
  }

  answerTo(id: string): boolean | undefined {
    return readJson<boolean>(this.path(id, 'answer'));
  }

  /** The first answer counts. Returns false if the call no longer waits. */
  answer(id: string, allowed: boolean): boolean {
    if (!fileOfCall(id) || !this.isWaiting(id)) return false;
    createOnce(this.path(id, 'answer'), JSON.stringify(allowed));
    return true;
  }

  waiting(): string[] {
    return this.named('asked').filter((id) => this.isWaiting(id));
  }

  private isWaiting(id: string): boolean {
    const pid = readJson<{ pid: number }>(this.path(id, 'asked'))?.pid;
    return pid !== undefined && pidExists(pid) && !existsSync(this.path(id, 'answer'));
  }

  private named(extension: string): string[] {
    const names = listFolder(this.folder).filter((name) => name.endsWith(`.${extension}`));
    return names.map((name) => name.slice(0, -extension.length - 1));
  }

  private path(name: string, extension: string): string {
    return join(this.folder, `${name}.${extension}`);
  }
}
