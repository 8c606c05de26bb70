import { create } from 'zustand';
import type { AgentMode } from '../../shared/agent-mode';
import type { EditorSummary } from '../../shared/editors';

interface ServerStore {
  connection: 'connecting' | 'connected' | 'lost' | 'refused';
  version?: string;
  /** Undefined until the server has said. */
  editors?: EditorSummary[];
  mode?: AgentMode;
  /** The calls that wait for approval. */
  waiting: string[];
}

export const useServer = create<ServerStore>(() => ({ connection: 'connecting', waiting: [] }));
