import { type Fields, isFields } from '../../../shared/reply';
import type { Inspected, Mention, OptionRow } from '../../../shared/scene';

/** An option that all of the selected devices have, with its members or items. */
export interface Option extends OptionRow {
  /** Their values differ. `value` is the first one's. */
  isMixed: boolean;
  /** One of them is off a default that they share. */
  isChanged: boolean;
  parts: Option[];
}

export type Kind =
  'switch' | 'choice' | 'number' | 'text' | 'colour' | 'vector' | 'struct' | 'array' | 'actor' | 'asset';

export function isAlike(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function isMention(value: unknown): value is Mention {
  return isFields(value) && 'id' in value && 'label' in value;
}

export function sharedOptions([first, ...others]: Inspected[]): Option[] {
  const tables = others.map(({ options = [] }) => new Map(options.map((row) => [row.name, row])));
  const top: Option[] = [];
  const open: Option[] = [];
  const isWithin = (name: string, outer: string): boolean =>
    name.startsWith(`${outer}.`) || name.startsWith(`${outer}[`);
  let skipped: string | undefined;
  for (const row of first?.options ?? []) {
    if (skipped && isWithin(row.name, skipped)) continue;
    const rows = [row, ...tables.map((table) => table.get(row.name))] as OptionRow[];
    if (row.type === 'event' || rows.some((other) => other?.type !== row.type || !isAlike(other.values, row.values))) {
      skipped = row.name;
      continue;
    }
    const hasDefault = 'default' in row && rows.every((other) => isAlike(other.default, row.default));
    const option: Option = {
      ...row,
      read_only: rows.find((other) => other.read_only)?.read_only,
      isMixed: rows.some((other) => !isAlike(other.value, row.value)),
      isChanged: hasDefault && rows.some((other) => 'value' in other && !isAlike(other.value, row.default)),
      parts: [],
    };
    while (open.length > 0 && !isWithin(row.name, (open.at(-1) as Option).name)) open.pop();
    (open.at(-1)?.parts ?? top).push(option);
    open.push(option);
  }
  return top;
}

function kindOfType(type: string, values: unknown[] | undefined): Kind | undefined {
  if (type.startsWith('[]') || type === 'array') return 'array';
  if (values?.length) return 'choice';
  if (/^\??(bool|logic)$/.test(type)) return 'switch';
  if (/^\??(int|float)$/.test(type)) return 'number';
  if (/^\??string$/.test(type)) return 'text';
  return /^\??(creative_prop_asset|texture)$/.test(type) ? 'asset' : undefined;
}

export function controlFor({ type, value, values, parts, min, max }: Option): Kind {
  // A number with a range may also suggest some values, and takes others too.
  const kind = Array.isArray(value)
    ? 'array'
    : kindOfType(type, min === undefined && max === undefined ? values : undefined);
  if (kind) return kind;
  if (typeof value === 'string') return 'asset';
  if (!isFields(value) || isMention(value)) return 'actor';
  const members = Object.keys(value).sort().join().toLowerCase();
  if (/^(a,)?b,g,r$/.test(members) && parts.length >= 3) return 'colour';
  return /^(x,y(,z)?|forward,left,up|pitch,roll,yaw)$/.test(members) && parts.length > 0 ? 'vector' : 'struct';
}

/** Undefined where the items are references, which the person picks. */
export function newItemOf({ type, values, new_item, min }: Option): unknown {
  if (type === 'array') return new_item ?? undefined;
  const itemType = type.replace(/^\[\]/, '');
  const blanks: Fields = {
    array: [],
    choice: values?.[0],
    switch: false,
    number: Math.max(0, min ?? 0),
    text: '',
    asset: null,
  };
  const kind = kindOfType(itemType, values);
  if (kind) return blanks[kind];
  return new_item;
}

/** Whether the item that was at this index may now be another. An edit of the item itself does not count. */
export function hasShifted(seen: unknown[], now: unknown, index: number): boolean {
  if (!Array.isArray(now) || index >= now.length) return true;
  if (isAlike(seen[index], now[index])) return false;
  const isMove = (item: unknown, at: number): boolean =>
    at !== index && !isAlike(seen[at], item) && (isAlike(item, seen[index]) || isAlike(seen[at], now[index]));
  return now.length !== seen.length || now.some(isMove);
}
