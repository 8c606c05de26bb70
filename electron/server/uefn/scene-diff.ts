import { brief } from '../../../shared/brief';
import { type Fields, isFields } from '../../../shared/reply';

/** Each actor's label and values, by id. */
export type SceneActors = Record<string, { label: string; values: Fields }>;

/** A reference is the same if it has the same target, whatever that is now called. */
function identity(value: unknown): string {
  return JSON.stringify(value ?? null, (_, part) =>
    isFields(part) && 'id' in part && 'label' in part ? part.id : part,
  );
}

export function diffScenes(
  before: SceneActors,
  after: SceneActors,
): { added: number; removed: number; changed: number; diff: string } {
  const counts = { added: 0, removed: 0, changed: 0 };
  const lines: string[] = [];
  for (const id of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [old, now] = [before[id], after[id]];
    if (!old || !now) {
      const { label, values } = (old ?? now) as SceneActors[string];
      counts[now ? 'added' : 'removed']++;
      lines.push(`${now ? '+' : '-'} ${label} (${values.class}) at ${brief(values.location)}`);
      continue;
    }
    const [was, is]: Fields[] = [old, now].map(({ label, values }) => ({ label, ...values }));
    const keys = Object.keys({ ...was, ...is }).filter((key) => identity(was?.[key]) !== identity(is?.[key]));
    if (keys.length === 0) continue;
    counts.changed++;
    lines.push(`~ ${now.label}`, ...keys.map((key) => `    ${key}: ${brief(was?.[key])} → ${brief(is?.[key])}`));
  }
  return { ...counts, diff: lines.join('\n') };
}
