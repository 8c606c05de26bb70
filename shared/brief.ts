import { isFields } from './reply';

/** A value on one line for a person: a vector as `(1, 2, 3)`, and a reference by its label. */
export function brief(value: unknown): string {
  if (value === undefined || value === null) return 'none';
  if (Array.isArray(value)) return `[${value.map(brief).join(', ')}]`;
  if (!isFields(value)) return JSON.stringify(value);
  if (typeof value.label === 'string' && 'id' in value) return value.label;
  const isVector = /^(xyz|rollpitchyaw)$/i.test(Object.keys(value).join(''));
  const parts = Object.entries(value).map(([key, part]) => (isVector ? brief(part) : `${key} ${brief(part)}`));
  return `(${parts.join(', ')})`;
}
