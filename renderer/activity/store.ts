import { create } from 'zustand';
import { type ActivityRow, PANEL_ROW_LIMIT } from '../../shared/activity';

export interface Entry {
  row: ActivityRow;
  /** What a search looks through, made on the first search. */
  text?: string;
}

export interface Filter {
  search: string;
  agent: string;
  failedOnly: boolean;
  writesOnly: boolean;
}

interface ActivityStore {
  /** Oldest first. Entries are changed in place, and `entries` is replaced after each change. */
  entries: Entry[];
  agents: string[];
  caughtUp: boolean;
  filter: Filter;
  selected?: string;
}

export const NO_FILTER: Filter = { search: '', agent: '', failedOnly: false, writesOnly: false };

export const useActivity = create<ActivityStore>(() => ({
  entries: [],
  agents: [],
  caughtUp: false,
  filter: NO_FILTER,
}));

const byId = new Map<string, Entry>();

export function rowById(id: string | undefined): ActivityRow | undefined {
  return byId.get(id ?? '')?.row;
}

export function addRows(rows: ActivityRow[]): void {
  const entries = [...useActivity.getState().entries];
  const agents = new Set(useActivity.getState().agents);
  let inOrder = true;
  for (const row of rows) {
    const known = byId.get(row.id);
    if (known) {
      Object.assign(known, { row, text: undefined });
      continue;
    }
    inOrder &&= row.at >= (entries.at(-1)?.row.at ?? 0);
    const entry = { row };
    entries.push(entry);
    byId.set(row.id, entry);
    agents.add(row.agent);
  }
  if (!inOrder) entries.sort((a, b) => a.row.at - b.row.at);
  for (const { row } of entries.splice(0, entries.length - PANEL_ROW_LIMIT)) byId.delete(row.id);
  useActivity.setState((state) => ({
    entries,
    agents: agents.size > state.agents.length ? [...agents].sort() : state.agents,
  }));
}

export function setFilter(change: Partial<Filter>): void {
  useActivity.setState(({ filter }) => ({ filter: { ...filter, ...change } }));
}

export function select(id: string | undefined): void {
  useActivity.setState({ selected: id });
}

export function applyFilter(entries: Entry[], { search, agent, failedOnly, writesOnly }: Filter): Entry[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  if (!words.length && !agent && !failedOnly && !writesOnly) return entries;
  return entries.filter((entry) => {
    const { row } = entry;
    if (agent && row.agent !== agent) return false;
    if (failedOnly && (row.outcome === 'ok' || row.outcome === 'running')) return false;
    if (writesOnly && row.effect === 'read') return false;
    if (!words.length) return true;
    const text = (entry.text ??= [row.summary, row.tool, row.agent, row.editor, row.code, row.id]
      .join(' ')
      .toLowerCase());
    return words.every((word) => text.includes(word));
  });
}
