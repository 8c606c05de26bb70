import { setTimeout as sleep } from 'node:timers/promises';
import { familyOf } from '../../../shared/editors';
import type { Call } from '../calls/call';
import { askEditor } from '../calls/editor-call';
import { Failure } from '../calls/failure';
import { closeWindow, onThisMachine } from '../uefn/install';
import { pidExists } from './process';
import { type EditorRecord, nameOf } from './record';

const ANSWER_MS = 5000;
const ANSWER_BEFORE_KILL_MS = 2000;
const EXIT_MS = 20_000;
const EXIT_BEFORE_KILL_MS = 5000;

/** The editor checks for unsaved work and quits in one step, so no edit can slip in between. */
export async function stopEditor(
  editor: EditorRecord,
  discard: boolean,
  call: Call,
): Promise<{ project: string | null; killed?: true }> {
  const { editors } = call.backlot;
  call.editor = editor;
  let { project } = editor;
  let agreed = false;
  try {
    const operation = `${familyOf(editor.kind)}.session.quit_editor`;
    const waitMs = discard ? ANSWER_BEFORE_KILL_MS : ANSWER_MS;
    const answer = await askEditor(call, editor, { operation, args: { discard }, waitMs });
    project = answer.project as string | null;
    agreed = true;
  } catch (error) {
    if (!(error instanceof Failure) || call.signal.aborted || error.body.code === 'unsaved_work') throw error;
    if (!discard) {
      const message = `Cannot tell whether ${nameOf(editor)} has unsaved work. ${error.message}`;
      throw new Failure(
        'cannot_tell',
        message,
        'Try again when it answers, or pass discard: true to end it regardless.',
      );
    }
  }
  // UEFN has no documented way to quit, so if Unreal's does nothing, its window is closed.
  if (agreed && editor.kind === 'uefn' && !editor.pinned && !(await waitForExit(editor, ANSWER_MS, call))) {
    await closeWindow(onThisMachine(call.backlot.config), editor.pid);
  }
  const exited = agreed && (await waitForExit(editor, discard ? EXIT_BEFORE_KILL_MS : EXIT_MS, call));
  const killed = !exited && discard && (await kill(editor, call));
  if (!exited && !killed) {
    const fix = 'Look at it for a dialog, or close it by hand.';
    throw new Failure('still_running', `${nameOf(editor)} has not exited.`, fix, agreed ? 'partial' : 'not_run');
  }
  editors.noteStopped(call.agent, editor);
  return killed ? { project, killed } : { project };
}

async function waitForExit(editor: EditorRecord, ms: number, call: Call): Promise<boolean> {
  const { editors, config } = call.backlot;
  for (const end = Date.now() + ms; Date.now() < end; await sleep(20)) {
    // Asking Windows or macOS for a start time takes a new process, and only Linux shows zombies as running.
    if ((config.platform === 'linux' || !pidExists(editor.pid)) && !(await editors.isAlive(editor))) return true;
  }
  return false;
}

async function kill(editor: EditorRecord, call: Call): Promise<boolean> {
  // Only a process that is known to be this editor, by id and start time.
  const alive = editor.pinned ? undefined : await call.backlot.editors.records.isAlive(editor);
  if (alive === undefined) return false;
  if (alive) process.kill(editor.pid, 'SIGKILL');
  return waitForExit(editor, EXIT_BEFORE_KILL_MS, call);
}
