import { create } from 'zustand';
import type { AgentMode } from '../../shared/agent-mode';
import type { EditorSummary } from '../../shared/editors';

interface ServerStore {
  connection: 'connecting' | 'connected' | 'lost' | 'refused';
  version?: string;
  /** Undefined until the server has said. */
  editors?: EditorSummary[];
  /** The one that the Scene and Tools screens work in. It stays while the server is away. */
  current?: EditorSummary;
  mode?: AgentMode;
  /** The calls that wait for approval. */
  waiting: string[];
}

export const useServer = create<ServerStore>(() => ({ connection: 'connecting', waiting: [] }));

export function setEditors(editors: EditorSummary[]): void {
  const was = useServer.getState().current;
  const current =
    editors.find(({ id }) => id === (was?.id ?? sessionStorage.getItem('editor'))) ??
    editors.find(({ project }) => project === sessionStorage.getItem('project')) ??
    editors[0];
  useServer.setState({ editors, current });
}

/** The choice outlasts a reload of the page, and a restart of the editor. */
export function chooseEditor(current: EditorSummary): void {
  sessionStorage.setItem('editor', current.id);
  sessionStorage.setItem('project', current.project ?? '');
  useServer.setState({ current });
}
