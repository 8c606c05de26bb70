import type { OutlineRow } from '../../shared/scene';

export const byName = new Intl.Collator(undefined, { numeric: true, sensitivity: 'base' }).compare;

function isSame(a: OutlineRow, b: OutlineRow): boolean {
  const isMoved = a.box.some((value, index) => value !== b.box[index]);
  return !isMoved && a.label === b.label && a.folder === b.folder && a.class === b.class && a.type === b.type;
}

/**
 * The rows in order of label after a read of some ids, or of all. `changed` has those that are new or differ. It keeps
 * the old order, which leaves the sort little to do, and returns the same list if nothing differs.
 */
export function mergeRows(
  old: OutlineRow[],
  read: OutlineRow[],
  asked: ReadonlySet<string> | undefined,
): { rows: OutlineRow[]; changed: string[] } {
  const fresh = new Map(read.map((row) => [row.id, row]));
  const rows: OutlineRow[] = [];
  const changed: string[] = [];
  let isRenamed = false;
  for (const row of old) {
    const now = fresh.get(row.id) ?? (asked && !asked.has(row.id) ? row : undefined);
    if (!now) continue;
    fresh.delete(row.id);
    const differs = now !== row && !isSame(row, now);
    if (differs) changed.push(row.id);
    isRenamed ||= now.label !== row.label;
    rows.push(differs ? now : row);
  }
  for (const row of fresh.values()) {
    rows.push(row);
    changed.push(row.id);
  }
  if (isRenamed || fresh.size > 0) rows.sort((a, b) => byName(a.label, b.label));
  return { rows: changed.length === 0 && rows.length === old.length ? old : rows, changed };
}
