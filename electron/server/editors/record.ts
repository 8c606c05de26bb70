import { EDITOR_NAMES, type EditorKind, projectName } from '../../../shared/editors';

/** What Backlot passed to an editor that it started. */
export interface Launch {
  id: string;
  executable: string;
  project: string | null;
  tick_hz?: number;
}

/** What a listener publishes about itself. */
export interface EditorRecord {
  protocol: number;
  id: string;
  kind: EditorKind;
  version: string;
  pid: number;
  /** When the listener first ran in this process, in milliseconds since 1970. */
  since: number;
  port: number;
  project: string | null;
  headless: boolean;
  executable: string;
  launch: Launch | null;
  /** Found through the pinned port, with no file in our state folder. */
  pinned?: boolean;
}

/** Rewritten every second, before each call and after each burst. */
export interface Pulse {
  at: number;
  tick_hz: number | null;
  call: [request: string, tool: string, agent: string] | null;
}

export function nameOf(editor: EditorRecord): string {
  const project = projectName(editor.project);
  return `${EDITOR_NAMES[editor.kind]} (${editor.id}${project ? `, ${project}` : ''})`;
}
