import { Box, Cpu, FileCode2, type LucideIcon } from 'lucide-react';
import type { OutlineRow } from '../../shared/scene';
import type { Choice } from '../common/Picker';
import { matcherFor } from '../common/search';

export function iconOf({ device }: Pick<OutlineRow, 'device'>): LucideIcon {
  return device === 'verse' ? FileCode2 : device ? Cpu : Box;
}

export function kindOf(row: Pick<OutlineRow, 'type' | 'class'>): string {
  return row.type ?? row.class.replace(/_C$/, '');
}

/** Labels that begin with the search come first. */
export function actorChoices(
  rows: OutlineRow[],
  search: string,
  choose: (row: OutlineRow) => void,
  limit = 50,
): Choice[] {
  const [matches, start] = [matcherFor(search), search.trim().toLowerCase()];
  const found = rows.filter(({ label }) => matches(label));
  const first = found.filter(({ label }) => label.toLowerCase().startsWith(start)).slice(0, limit);
  return [...new Set([...first, ...found.slice(0, limit)])].slice(0, limit).map((row) => ({
    key: row.id,
    icon: iconOf(row),
    label: row.label,
    hint: [kindOf(row), row.folder].filter(Boolean).join(' · '),
    choose: () => choose(row),
  }));
}

/** Whether a reference of this Verse type might take the actor. The editor has the last word. */
export function mayRefer(type: string, row: OutlineRow): boolean {
  if (type === 'creative_prop') return !row.device;
  if (type === 'object' || type === 'unknown') return true;
  if (type === 'creative_device_base' || row.type === type) return Boolean(row.device);
  return type.endsWith('_device') ? row.device === 'epic' && !row.type : row.device === 'verse';
}
