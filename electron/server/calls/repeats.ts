import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Fields } from '../../../shared/reply';
import type { EditorRecord } from '../editors/record';
import type { Config } from '../state/config';
import { messageOf, pruneFolder, readJson, removeQuietly, replaceFile } from '../state/files';
import type { Call, Result } from './call';
import { Failure } from './failure';

const DAY_MS = 24 * 3600 * 1000;

interface Doubt {
  request: string;
  editor: string;
}

/** Equal for the same agent, tool and arguments. Undefined for a call that may simply run again. */
export function repeatKey({ agent, tool, args }: Call): string | undefined {
  if (tool.effect === 'read' || tool.repeatable) return undefined;
  // Validation has put the keys in the schema's order.
  return createHash('sha1')
    .update(`${agent}\0${tool.name}\0${JSON.stringify(args)}`)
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
    try {
      replaceFile(join(this.folder, key), JSON.stringify({ request, editor: editor.id } satisfies Doubt));
      pruneFolder(this.folder, DAY_MS, Infinity);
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
      `This call was sent before, to ${doubt.editor}, which exited without saying whether it ran. It was not run again.`,
      'Check whether its work is there. If it is not, send the call once more and it will run.',
      'unknown',
      { request: doubt.request } satisfies Fields,
    );
  }

  /** A server tool carries on after its caller has gone, so its repeat joins it. */
  noteAbandoned(key: string, request: string, result: Promise<Result>): void {
    this.abandoned.set(key, { request, result });
  }

  takeAbandoned(key: string): Promise<Result> | undefined {
    const earlier = this.abandoned.get(key);
    this.abandoned.delete(key);
    return earlier?.result.then((result) => ({
      ...result,
      reply: { ...result.reply, replayed: true, request: earlier.request },
    }));
  }
}
