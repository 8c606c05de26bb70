import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isFields } from '../../../shared/reply';
import { pidExists } from '../editors/process';
import type { EditorRecord } from '../editors/record';
import type { Config } from '../state/config';
import { messageOf, pruneFolder, readJson, removeQuietly, replaceFile } from '../state/files';
import { type Call, type Result, replayOf } from './call';
import { Failure } from './failure';

const DAY_MS = 24 * 3600 * 1000;
/** Later than this, the same call is new work and not a retry. */
const REPEAT_MS = 30 * 60 * 1000;

interface Doubt {
  request: string;
  /** The editor that was sent the call, or else the server that was running it. */
  editor?: string;
  pid?: number;
}

/** Equal for the same agent, tool and arguments. Undefined for a call that may simply run again. */
export function repeatKey({ agent, tool, args, inEditor, reserved }: Call): string | undefined {
  if (tool.effect === 'read' || tool.repeatable) return undefined;
  // Validation has put the keys in the schema's order.
  return createHash('sha1')
    .update(`${agent}\0${tool.name}\0${JSON.stringify(args)}\0${inEditor ? '' : reserved._editor}`)
    .digest('hex');
}

/**
 * Recognises the repeat of a write whose result was never delivered. A live listener does this itself, so this
 * covers the rest: an editor that has since exited, and tools that run in the server.
 */
export class Repeats {
  private readonly folder: string;
  private readonly abandoned = new Map<string, { request: string; result: Promise<Result> }>();

  constructor(private readonly config: Config) {
    this.folder = join(config.stateFolder, 'requests');
  }

  noteUnknown(key: string, request: string, editor: EditorRecord): void {
    this.note(key, { request, editor: editor.id });
    pruneFolder(this.folder, DAY_MS, Infinity);
  }

  /** Leaves a note while a server tool runs, so that its repeat is caught if this process is killed meanwhile. */
  async whileRunning(key: string, request: string, run: () => Promise<Result>): Promise<Result> {
    const path = join(this.folder, key);
    const doubt = existsSync(path) ? readJson<Doubt>(path) : undefined;
    if (doubt?.pid && !pidExists(doubt.pid)) {
      removeQuietly(path);
      throw new Failure(
        'interrupted',
        'This call was sent before, and its server ended partway. It was not run again.',
        'activity_list shows what it did. Send the call once more to run it regardless.',
        'unknown',
        { request: doubt.request },
      );
    }
    this.note(key, { request, pid: process.pid });
    try {
      return await run();
    } finally {
      removeQuietly(path);
    }
  }

  private note(key: string, doubt: Doubt): void {
    try {
      replaceFile(join(this.folder, key), JSON.stringify(doubt));
    } catch (error) {
      this.config.warn(`Cannot write to ${this.folder}: ${messageOf(error).split(',')[0]}.`);
    }
  }

  /** Says once that an earlier attempt ended with its editor. Having heard that, the agent's next try is deliberate. */
  refuseIfLost(key: string, editor: EditorRecord, running: () => EditorRecord[]): void {
    const path = join(this.folder, key);
    if (!existsSync(path)) return;
    const doubt = readJson<Doubt>(path);
    if (doubt && doubt.editor !== editor.id && running().some(({ id }) => id === doubt.editor)) return;
    removeQuietly(path);
    if (!doubt || doubt.editor === editor.id) return;
    throw new Failure(
      'editor_restarted',
      `This call was sent before, to ${doubt.editor}, which exited before its result was delivered. It was not run again.`,
      'Check whether its work is there. If it is not, send the call once more and it will run.',
      'unknown',
      { request: doubt.request },
    );
  }

  /** A server tool carries on after its caller has gone, so its repeat joins it. */
  noteAbandoned(key: string, request: string, result: Promise<Result>): void {
    this.abandoned.set(key, { request, result });
    void result.then(() =>
      setTimeout(() => this.abandoned.get(key)?.request === request && this.abandoned.delete(key), REPEAT_MS).unref(),
    );
  }

  disown(call: Call, result: Result): void {
    const key = repeatKey(call);
    if (key && call.inEditor && call.editor) call.backlot.editors.link(call.editor).disown(call.id);
    else if (key) this.noteAbandoned(key, call.id, Promise.resolve(result));
  }

  /** The result of an abandoned call that this one repeats, unless it did nothing or its editor has gone since. */
  async takeAbandoned(key: string, { backlot }: Call): Promise<Result | undefined> {
    const earlier = this.abandoned.get(key);
    if (!earlier) return undefined;
    this.abandoned.delete(key);
    const result = await earlier.result;
    const { reply } = result;
    const started = isFields(reply.editor) ? reply.editor.id : undefined;
    const isMoot = reply.ok
      ? started && !backlot.editors.records.list().some(({ id }) => id === started)
      : reply.error.outcome === 'not_run';
    return isMoot ? undefined : { ...result, reply: { ...reply, ...replayOf(earlier.request) } };
  }
}
