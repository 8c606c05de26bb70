import { brief } from '../../../shared/brief';
import { type Change, type Fields, isFields, type Reply } from '../../../shared/reply';

const MAX_VALUE_CHARS = 48;
const ACTOR_ID = /[^\s:]:[^\s:]/;

/** A change holds an option's whole value, even where only `Waves[1].Seconds` was set. */
function partAt(whole: unknown, { option, property }: Change): unknown {
  const steps = option?.startsWith(property) ? (option.slice(property.length).match(/[^.[\]]+/g) ?? []) : [];
  return steps.reduce((value, step) => (value as Fields | null | undefined)?.[step], whole);
}

function describeValue(change: Change): string | undefined {
  const { target, label = target, property, option } = change;
  if (target === 'viewport' || 'binding' in change || (!option && /^(exists|label)$/.test(property))) return undefined;
  const [before, after] = [partAt(change.before, change), partAt(change.after, change)];
  const name = option?.startsWith(property) ? option : property;
  if (before === undefined || after === undefined) return undefined;
  const [from, to] = [brief(before), brief(after)];
  return from.length > MAX_VALUE_CHARS || to.length > MAX_VALUE_CHARS
    ? undefined
    : `Set ${name} on ${label}: ${from} → ${to}`;
}

/** A better line than the one that a call began with, once it is known what it changed and what that is called. */
export function closingSummary(opening: string, reply: Reply, changes: Change[] = []): string | undefined {
  const only = changes.length === 1 && /^(Set|Move|Wire|Unwire) /.test(opening) && describeValue(changes[0] as Change);
  if (only || !ACTOR_ID.test(opening)) return only || undefined;
  const mentions = [reply.actor, reply.device, reply.actors, ...Object.values(reply.binding ?? {})].flat();
  const named = [
    ...changes
      .slice(0, 20)
      .map(({ target, label, property, before }) => ({ id: target, label: property === 'label' ? before : label })),
    ...mentions.slice(0, 20),
  ];
  let summary = opening;
  for (const { id, label } of named.filter(isFields)) {
    if (typeof id === 'string' && typeof label === 'string') summary = summary.replace(id, () => label);
  }
  return summary === opening ? undefined : summary;
}
