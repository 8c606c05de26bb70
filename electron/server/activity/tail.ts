import { closeSync, type FSWatcher, fstatSync, openSync, readSync, watch } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type ActivityDetail, PANEL_ROW_LIMIT } from '../../../shared/activity';
import { pidExists } from '../editors/process';
import { listFolder, makePrivateFolder } from '../state/files';
import { CallLedger, LOG_EXTENSION } from './format';
import { logFiles, writerIsGone } from './history';

const POLL_MS = 25;
const SWEEP_MS = 1000;
/** A writer moves to a new file after an hour. */
const ACTIVE_MS = 3600 * 1000 + 60_000;

interface Followed {
  ledger: CallLedger;
  offset: number;
}

/** Reports every call in the activity folder, newest files first, then each one as it starts and ends. */
export class ActivityTail {
  private readonly files = new Map<string, Followed>();
  private readonly changed = new Set<string>();
  private readonly timers: NodeJS.Timeout[] = [];
  private active: string[] = [];
  private watcher: FSWatcher | undefined;
  private closed = false;

  constructor(
    private readonly folder: string,
    private readonly platform: NodeJS.Platform,
    private readonly report: (calls: ActivityDetail[]) => void,
  ) {}

  /** Resolves once the past has been reported. */
  async start(): Promise<void> {
    makePrivateFolder(this.folder);
    const past = logFiles(this.folder);
    for (const { name, size } of past) this.files.set(name, { ledger: new CallLedger(), offset: size });
    let reported = 0;
    for (const { name } of past) {
      if (this.closed || reported >= PANEL_ROW_LIMIT) break;
      this.files.delete(name);
      reported += this.read(name);
      await nextTurn();
    }
    if (this.closed) return;
    this.watcher = watch(this.folder, (_, name) => name?.endsWith(LOG_EXTENSION) && this.changed.add(name));
    this.watcher.on('error', () => this.watcher?.close());
    this.timers.push(
      setInterval(() => this.poll(), POLL_MS),
      setInterval(() => void this.sweep(), SWEEP_MS),
    );
    await this.sweep();
  }

  close(): void {
    this.closed = true;
    this.watcher?.close();
    for (const timer of this.timers) clearInterval(timer);
  }

  private poll(): void {
    // Windows sends no notice while a file is held open, so files with a live writer are always read.
    for (const name of new Set([...this.changed, ...this.active])) this.read(name);
    this.changed.clear();
  }

  /** Finds what the watcher missed, and calls whose server has died. */
  private async sweep(): Promise<void> {
    const names = new Set(listFolder(this.folder).filter((name) => name.endsWith(LOG_EXTENSION)));
    for (const name of names) if (!this.files.has(name)) this.read(name);
    for (const name of this.files.keys()) if (!names.has(name)) this.files.delete(name);
    const wasActive = this.active;
    this.active = [...this.files].flatMap(([name, { ledger }]) => (isActive(ledger) ? name : []));
    for (const name of wasActive) this.read(name);
    for (const [name, { ledger }] of this.files) {
      if (ledger.running().length === 0) continue;
      // A start time is slow to get on Windows, and a recent writer's id has hardly been reused.
      if (isActive(ledger) || !(await writerIsGone(ledger, this.platform))) continue;
      this.read(name);
      this.publish(ledger, ledger.interrupt());
    }
  }

  private read(name: string): number {
    const isNew = !this.files.has(name);
    const file = this.files.get(name) ?? { ledger: new CallLedger(), offset: 0 };
    this.files.set(name, file);
    const data = readFrom(join(this.folder, name), file.offset);
    const whole = data.lastIndexOf('\n') + 1;
    file.offset += whole;
    const calls = [...file.ledger.read(data.toString('utf8', 0, whole))];
    if (isNew && (!file.ledger.writer || isActive(file.ledger))) this.active.push(name);
    this.publish(file.ledger, calls);
    return calls.length;
  }

  private publish(ledger: CallLedger, calls: ActivityDetail[]): void {
    if (calls.length && !this.closed) this.report(calls);
    for (const call of calls) {
      // Only these can change again.
      if (call.outcome !== 'running' && call.outcome !== 'unknown') ledger.calls.delete(call.id);
    }
  }
}

function isActive({ writer }: CallLedger): boolean {
  return writer !== undefined && Date.now() - writer.at < ACTIVE_MS && pidExists(writer.pid);
}

function readFrom(path: string, offset: number): Buffer {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    const data = Buffer.allocUnsafe(Math.max(0, fstatSync(descriptor).size - offset));
    return data.subarray(0, readSync(descriptor, data, 0, data.length, offset));
  } catch {
    return Buffer.alloc(0); // Pruned or locked since it was listed.
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
