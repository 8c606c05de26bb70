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

type Choice = Pick<EditorSummary, 'id' | 'kind' | 'project'>;

/** The editor that was last current. It outlasts a reload of the page. */
export function lastChoice(): Choice | null {
  return JSON.parse(sessionStorage.getItem('editor') ?? 'null');
}

/** The current editor is followed through a restart, but never replaced by another that was open beside it. */
export function setEditors(editors: EditorSummary[]): void {
  const [was, before] = [lastChoice(), useServer.getState().editors];
  const fresh = editors.filter(({ id }) => !before?.some((other) => other.id === id));
  const current = was
    ? (editors.find(({ id }) => id === was.id) ??
      (was.project ? editors : fresh).find(({ kind, project }) => kind === was.kind && project === was.project) ??
      (before && editors.length === 1 ? fresh[0] : undefined))
    : editors[0];
  if (current) remember(current);
  useServer.setState({ editors, current });
}

function remember({ id, kind, project }: Choice): void {
  sessionStorage.setItem('editor', JSON.stringify({ id, kind, project }));
}

export function chooseEditor(current: EditorSummary): void {
  remember(current);
  useServer.setState({ current });
}
