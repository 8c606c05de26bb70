import { create } from 'zustand';
import type { EditorSummary } from '../../shared/editors';

interface ServerStore {
  connection: 'connecting' | 'connected' | 'lost' | 'refused';
  version?: string;
  /** Undefined until the server has said. */
  editors?: EditorSummary[];
}

export const useServer = create<ServerStore>(() => ({ connection: 'connecting' }));
