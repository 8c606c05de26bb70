import { randomBytes } from 'node:crypto';
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type EditorKind, familyOf } from '../../../shared/editors';
import type { Fields } from '../../../shared/reply';
import type { Call } from '../calls/call';
import { askEditor } from '../calls/editor-call';
import { Failure } from '../calls/failure';
import { type EditorRecord, nameOf } from '../editors/record';
import type { Config } from '../state/config';
import { listFolder, makePrivateFolder, readJson, replaceFile } from '../state/files';

const KEEP_MS = 30 * 24 * 3600 * 1000;
const KEEP_BYTES = 10 * 1024 ** 3;
const ALWAYS_KEPT = 5;

export interface Checkpoint {
  version: 1;
  id: string;
  at: string;
  label?: string;
  kind: EditorKind;
  project: string | null;
  /** The .blend file or the level that it is a copy of. */
  source: string | null;
  bytes: number;
}

function folderOf(config: Config, id = ''): string {
  return join(config.stateFolder, 'checkpoints', id);
}

/** Newest first. */
export function listCheckpoints(config: Config): Checkpoint[] {
  return listFolder(folderOf(config))
    .flatMap((id) => readJson<Checkpoint>(join(folderOf(config, id), 'checkpoint.json')) ?? [])
    .sort((a, b) => b.at.localeCompare(a.at));
}

function newId(config: Config): string {
  makePrivateFolder(folderOf(config));
  return `${new Date().toISOString().replace(/\D/g, '').slice(0, 14)}-${randomBytes(2).toString('hex')}`;
}

/** The description is written last, so a copy that was cut short is never offered. */
function register(config: Config, id: string, editor: EditorRecord, source: unknown, label?: string): Checkpoint {
  const folder = folderOf(config, id);
  const sizes = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map(
    (name) => statSync(join(folder, name)).size,
  );
  const checkpoint: Checkpoint = {
    version: 1,
    id,
    at: new Date().toISOString(),
    label,
    kind: editor.kind,
    project: editor.project,
    source: source as string | null,
    bytes: sizes.reduce((a, b) => a + b, 0),
  };
  replaceFile(join(folder, 'checkpoint.json'), JSON.stringify(checkpoint));
  let bytes = 0;
  for (const [index, old] of listCheckpoints(config).entries()) {
    bytes += old.bytes;
    const isSurplus = index >= ALWAYS_KEPT && (bytes > KEEP_BYTES || Date.now() - Date.parse(old.at) > KEEP_MS);
    if (isSurplus) rmSync(folderOf(config, old.id), { recursive: true, force: true, maxRetries: 3 });
  }
  return checkpoint;
}

export async function createCheckpoint(call: Call, label?: string): Promise<Fields & { checkpoint: string }> {
  const { config, editors } = call.backlot;
  const editor = call.editor ?? (await editors.choose(call.agent, { named: call.reserved._editor }));
  call.editor = editor;
  const id = newId(config);
  const operation = `${familyOf(editor.kind)}.checkpoint.create`;
  const { source, note } = await askEditor(call, editor, { operation, args: { folder: folderOf(config, id) } });
  return { checkpoint: id, source, bytes: register(config, id, editor, source, label).bytes, note };
}

export async function restoreCheckpoint(id: string, discard: boolean, call: Call): Promise<Fields> {
  const { config, editors } = call.backlot;
  const checkpoint = listCheckpoints(config).find((other) => other.id === id);
  if (!checkpoint) {
    throw new Failure(
      'not_found',
      `There is no checkpoint "${id.slice(0, 80)}".`,
      'checkpoint_list shows those that exist.',
    );
  }
  const family = familyOf(checkpoint.kind);
  const editor = await editors.choose(call.agent, { families: [family], named: call.reserved._editor });
  call.editor = editor;
  // An untitled Blender may take any checkpoint: that is how work comes back after a crash.
  const mayDiffer = family === 'blender' && (editor.project === null || checkpoint.source === null);
  if (editor.project !== checkpoint.project && !mayDiffer) {
    const message = `The checkpoint is of ${checkpoint.project}, and ${nameOf(editor)} has another project open.`;
    throw new Failure('wrong_project', message, 'Open that project first.');
  }
  const previous = newId(config);
  const args = {
    folder: folderOf(config, id),
    source: checkpoint.source,
    backup_folder: folderOf(config, previous),
    discard,
  };
  const { source } = await askEditor(call, editor, { operation: `${family}.checkpoint.restore`, args });
  register(config, previous, editor, source, `Before restoring ${id}`);
  editors.refresh(call.agent, editor);
  return { restored: id, source: checkpoint.source, previous };
}
