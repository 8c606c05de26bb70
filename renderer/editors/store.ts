import { create } from 'zustand';
import { displayName, EDITOR_NAMES, type EditorKind, type EditorSummary } from '../../shared/editors';
import type { ErrorBody, Fields } from '../../shared/reply';
import { callTool } from '../state/api';
import { editsWritten } from '../state/edit-queue';
import { queries } from '../state/tools';

export type Ending = 'editor_stop' | 'editor_restart';

/** A launch, stop or restart. It is kept here, since the editor's own card comes and goes meanwhile. */
export interface Task {
  /** The editor's id, or the project that is being opened. */
  key: string;
  tool: string;
  title: string;
  error?: ErrorBody;
  /** What is left for the person to do. */
  next?: string;
}

/** A stop or restart that would lose work, and waits for the person's choice. */
export interface Question {
  editor: EditorSummary;
  tool: Ending;
  error: ErrorBody;
}

interface EditorsStore {
  tasks: Task[];
  question?: Question;
}

export const useEditors = create<EditorsStore>(() => ({ tasks: [] }));

export function isUnderWay(tasks: Task[], key: string): boolean {
  return tasks.some((task) => task.key === key && !task.error && !task.next);
}

export function replaceTask(key: string, task?: Task): void {
  useEditors.setState(({ tasks }) => ({
    tasks: [...tasks.filter((other) => other.key !== key), ...(task ? [task] : [])],
  }));
}

async function perform(task: Task, args: Fields): Promise<ErrorBody | undefined> {
  replaceTask(task.key, task);
  const reply = await callTool(task.tool, args);
  const next = reply.ok && reply.next ? [reply.next, reply.notes].flat().join(' ') : undefined;
  replaceTask(task.key, reply.ok ? (next ? { ...task, next } : undefined) : { ...task, error: reply.error });
  void queries.invalidateQueries({ queryKey: ['editor_recent'] });
  return reply.ok ? undefined : reply.error;
}

export function launch(kind: EditorKind, project?: string): void {
  const title = `Launching ${project ? displayName({ kind, project }) : EDITOR_NAMES[kind]}`;
  void perform({ key: project ?? kind, tool: 'editor_start', title }, { kind, project });
}

export async function end(editor: EditorSummary, tool: Ending, discard = false): Promise<void> {
  const title = `${tool === 'editor_stop' ? 'Stopping' : 'Restarting'} ${displayName(editor)}`;
  useEditors.setState({ question: undefined });
  await editsWritten();
  const error = await perform({ key: editor.id, tool, title }, { editor: editor.id, discard });
  if (error?.code !== 'unsaved_work' && error?.code !== 'cannot_tell') return;
  replaceTask(editor.id);
  useEditors.setState({ question: { editor, tool, error } });
}
