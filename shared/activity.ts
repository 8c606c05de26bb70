import type { AgentMode } from './agent-mode';
import type { EditorSummary } from './editors';
import type { Change, Effect, Outcome, Reply } from './reply';

export type Via = 'stdio' | 'http' | 'cli' | 'panel' | 'internal';
export type CallOutcome = 'running' | 'ok' | Outcome;

/** One call, as a line in a list. */
export interface ActivityRow {
  id: string;
  /** When it started, in milliseconds since 1970. */
  at: number;
  agent: string;
  via: Via;
  tool: string;
  effect: Effect;
  summary: string;
  editor?: string;
  /** The script or batch that made this call. */
  parent?: string;
  outcome: CallOutcome;
  /** What it last said that it was doing, while it runs. */
  progress?: string;
  ms?: number;
  /** The error's code. */
  code?: string;
  replayed?: boolean;
  /** The result came after the caller had given up. */
  late?: boolean;
}

export interface ActivityDetail extends ActivityRow {
  args: unknown;
  reply?: Reply;
  changes?: Change[];
  /** A file name in the activity folder. */
  picture?: string;
}

/** A write that has just ended in an editor. */
export interface Write {
  editor: string;
  agent: string;
  /** What it changed. Missing where that is not known, or is too much to list. */
  targets?: string[];
}

/** What the panel's event stream carries. Rows replace earlier rows with the same id. */
export type PanelEvent =
  | { type: 'hello'; version: string }
  | { type: 'rows'; rows: ActivityRow[] }
  | { type: 'caught_up' }
  | { type: 'writes'; writes: Write[] }
  | { type: 'permission'; mode: AgentMode; waiting: string[] }
  | { type: 'editors'; editors: EditorSummary[] };

/** The agent that a person's own calls are logged under. */
export const PANEL_AGENT = 'You';

/** How many of the newest calls the panel holds. */
export const PANEL_ROW_LIMIT = 100_000;

/** Stands for a secret, in the log and in replies. */
export const REDACTED = '[redacted]';

export function hasFailed({ outcome }: ActivityRow): boolean {
  return outcome !== 'ok' && outcome !== 'running';
}
