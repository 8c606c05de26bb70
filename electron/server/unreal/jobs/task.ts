import type { JobFile } from '../../calls/job-file';
import type { Command } from '../commands';
import type { TraceQuery } from '../trace/report';

export interface BuildWork {
  kind: 'build';
  command: Command;
  /** For when the system confirms that no editor has the project open. */
  commandIfClosed: Command;
  /** Where relative paths in errors may start. */
  folders: string[];
}

export interface CommandletWork {
  kind: 'commandlet';
  command: Command;
  /** A file that must exist afterwards. */
  makes?: string;
  /** What the reply says of a success. */
  reply: Record<string, unknown>;
}

export interface GameWork {
  kind: 'game';
  command: Command;
  seconds?: number;
}

export interface TraceWork {
  kind: 'trace';
  query: TraceQuery;
  /** Left out where the trace is an export already. */
  insights?: { command: Command; folder: string };
}

export type Work = BuildWork | CommandletWork | GameWork | TraceWork;

/** All that a job's own process needs, so that it depends on no server. */
export interface Task {
  id: string;
  stateFolder: string;
  job: JobFile;
  work: Work;
}

/** A game's progress once it has loaded. */
export const GAME_IS_UP = 'Running';
