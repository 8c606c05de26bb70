import { create } from 'zustand';
import { type ActivityRow, PANEL_ROW_LIMIT } from '../../shared/activity';
import { type Entry, entryOf, FACETS, type Facet, type Filter, NO_FILTER } from './filter';

interface ActivityStore {
  /** Oldest first. Entries are changed in place, and `entries` is replaced after each change. */
  entries: Entry[];
  seen: Record<Facet, string[]>;
  /** The scripts and batches whose calls are shown. */
  unfolded: ReadonlySet<string>;
  caughtUp: boolean;
  filter: Filter;
  selected?: string;
}

export const useActivity = create<ActivityStore>(() => ({
  entries: [],
  seen: { agent: [], editor: [], tool: [] },
  unfolded: new Set(),
  caughtUp: false,
  filter: NO_FILTER,
}));

const byId = new Map<string, Entry>();
const innerCounts = new Map<string, number>();
const seenValues = { agent: new Set<string>(), editor: new Set<string>(), tool: new Set<string>() };

export function innerCount(id: string): number {
  return innerCounts.get(id) ?? 0;
}

export function rowById(id: string | undefined): ActivityRow | undefined {
  return byId.get(id ?? '')?.row;
}

export function addRows(rows: ActivityRow[]): void {
  const entries = [...useActivity.getState().entries];
  let inOrder = true;
  for (const row of rows) {
    for (const facet of FACETS) if (row[facet]) seenValues[facet].add(row[facet]);
    const known = byId.get(row.id);
    if (known) {
      Object.assign(known, entryOf(row));
      continue;
    }
    inOrder &&= row.at >= (entries.at(-1)?.row.at ?? 0);
    const entry = entryOf(row);
    entries.push(entry);
    byId.set(row.id, entry);
    if (row.parent) innerCounts.set(row.parent, innerCount(row.parent) + 1);
  }
  if (!inOrder) entries.sort((a, b) => a.row.at - b.row.at);
  for (const { row } of entries.splice(0, entries.length - PANEL_ROW_LIMIT)) {
    byId.delete(row.id);
    innerCounts.delete(row.id);
  }
  const seen = { ...useActivity.getState().seen };
  for (const facet of FACETS)
    if (seenValues[facet].size > seen[facet].length) seen[facet] = [...seenValues[facet]].sort();
  useActivity.setState({ entries, seen });
}

export function setUnfolded(id: string, isUnfolded: boolean): void {
  const unfolded = new Set(useActivity.getState().unfolded);
  if (isUnfolded) unfolded.add(id);
  else unfolded.delete(id);
  useActivity.setState({ unfolded });
}

/** Leaves out the calls within a folded script or batch. */
export function fold(entries: Entry[], unfolded: ReadonlySet<string>): Entry[] {
  const isShown = ({ parent }: ActivityRow): boolean => {
    const outer = parent && rowById(parent);
    return !outer || (unfolded.has(outer.id) && isShown(outer));
  };
  return innerCounts.size === 0 ? entries : entries.filter(({ row }) => isShown(row));
}

export function setFilter(change: Partial<Filter>): void {
  useActivity.setState(({ filter }) => ({ filter: { ...filter, ...change } }));
}

export function select(id: string | undefined): void {
  useActivity.setState({ selected: id });
}

/** The editors that a call worked in, itself or through the calls within it. */
export function editorsOf({ id, editor }: ActivityRow): string[] {
  if (editor) return [editor];
  const inner = innerCount(id) > 0 ? useActivity.getState().entries.filter(({ row }) => row.parent === id) : [];
  return [...new Set(inner.flatMap(({ row }) => editorsOf(row)))];
}

/** How many writes its agent has made, from this call on. */
export function writesSince({ agent, at }: ActivityRow): number {
  return useActivity
    .getState()
    .entries.filter(
      ({ row }) =>
        row.agent === agent &&
        row.at >= at &&
        row.effect !== 'read' &&
        row.outcome !== 'not_run' &&
        innerCount(row.id) === 0,
    ).length;
}
