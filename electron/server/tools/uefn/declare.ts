import { createHash } from 'node:crypto';
import type { Fields } from '../../../../shared/reply';
import type { Call } from '../../calls/call';
import { askEditor } from '../../calls/editor-call';
import { Failure } from '../../calls/failure';
import type { EditorRecord } from '../../editors/record';
import type { VerseClass } from '../../verse/classes';
import { editableClasses } from '../../verse/editables';
import { projectOfEditor } from '../../verse/project';

/** What every tool in this pack that has met only the simulator shares. */
export const IN_UEFN = { pack: 'uefn', evidence: 'simulated' } as const;

const RECHECK_MS = 250;

interface Shared {
  classes: VerseClass[];
  checkedAt: number;
  hash: Promise<string>;
}

const shared = new Map<string, Shared>();

/** For when the source is known to have changed. */
export function recheckVerseSource(): void {
  for (const known of shared.values()) known.checkedAt = 0;
}

function classesOf(editor: EditorRecord): VerseClass[] | undefined {
  try {
    return editableClasses(projectOfEditor(editor).content);
  } catch (error) {
    // With no source to read, the editor's side falls back on Epic's toolset and then on a text export.
    if (error instanceof Failure) return undefined;
    throw error;
  }
}

async function send(classes: VerseClass[], call: Call, editor: EditorRecord): Promise<string> {
  const hash = createHash('sha1').update(JSON.stringify(classes)).digest('hex');
  await askEditor(call, editor, { operation: 'unreal.devices.fields.remember_source', args: { hash, classes } });
  return hash;
}

/** A device tool's `prepare`: sees that the editor has our reading of the project's Verse, and names that reading. */
export async function withVerseSource(args: Fields, call: Call, refresh = false): Promise<Fields> {
  const editor = call.editor as EditorRecord;
  let known = shared.get(editor.id);
  if (!known || refresh || Date.now() - known.checkedAt > RECHECK_MS) {
    const classes = classesOf(editor);
    if (!classes) return args;
    const isSent = known?.classes === classes && !refresh;
    known = { classes, checkedAt: Date.now(), hash: isSent && known ? known.hash : send(classes, call, editor) };
    shared.set(editor.id, known);
  }
  try {
    return { ...args, verse_source: await known.hash };
  } catch (error) {
    shared.delete(editor.id);
    throw error instanceof Failure ? Failure.from({ ...error.body, outcome: 'not_run' }) : error;
  }
}
