import type { Health } from '../../../../shared/editors';
import type { Fields } from '../../../../shared/reply';
import type { Call } from '../../calls/call';
import { askEditor, originOf } from '../../calls/editor-call';
import { Failure } from '../../calls/failure';
import type { EditorRecord } from '../../editors/record';

export const STATUS_OPERATION = 'blender.session.status';
const PATIENCE_MS = 300;

/** The job that holds the editor, if one has for this long. A quick call is simply waited for. */
function heldBy({ backlot }: Call, editor: EditorRecord, seconds: number): Health['running'] {
  const { running } = backlot.editors.health(editor);
  return running && running.seconds >= seconds && backlot.catalog.find(running.tool)?.long ? running : undefined;
}

async function stateOf(call: Call, editor: EditorRecord): Promise<Fields> {
  for (let busy = heldBy(call, editor, 1); ; busy = heldBy(call, editor, 0)) {
    if (busy) {
      const { version, headless, project: file } = editor;
      return { version, headless, file, busy, next: 'Other calls wait until it ends. job_status follows a job.' };
    }
    try {
      return await askEditor(call, editor, { operation: STATUS_OPERATION, args: {}, waitMs: PATIENCE_MS });
    } catch (error) {
      const isSlow = error instanceof Failure && ['timeout', 'expired'].includes(error.body.code);
      if (!isSlow || Date.now() >= call.deadline) throw error;
    }
  }
}

/** A busy Blender answers nothing, so what it is doing comes from its heartbeat. */
export async function blenderStatus(call: Call): Promise<Fields> {
  const { editors } = call.backlot;
  const editor = await editors.choose(call.agent, { families: ['blender'], named: call.reserved._editor });
  call.editor = editor;
  const state = await stateOf(call, editor);
  const others = (await editors.running()).editors.filter(({ kind, id }) => kind === 'blender' && id !== editor.id);
  return {
    ...state,
    pid: editor.pid,
    port: editor.port,
    ...(others.length > 0 && {
      other_blenders: others.map((other) => editors.summarize(other)),
      switch: "Add _editor with one's id, pid or port to any call.",
    }),
    ...originOf(editor),
  };
}
