import { type ReactNode, useMemo } from 'react';
import { hasFailed } from '../../shared/activity';
import { shortTime } from '../common/format';
import type { Entry } from './filter';
import { select } from './store';

const BARS = 120;
const STEPS_MS = [0.25, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600].map((seconds) => seconds * 1000);

interface Bar {
  calls: number;
  failures: number;
  /** The call that a click goes to: the first failure, or else the first call. */
  id: string;
}

function barsOf(entries: Entry[]): { bars: Map<number, Bar>; start: number; step: number } {
  const [first = 0, last = 0] = [entries[0]?.row.at, entries.at(-1)?.row.at];
  const step = STEPS_MS.find((ms) => ms * (BARS - 1) >= last - first) ?? Math.ceil((last - first) / (BARS - 1));
  const start = first - (first % step);
  const bars = new Map<number, Bar>();
  for (const { row } of entries) {
    const slot = Math.floor((row.at - start) / step);
    const bar = bars.get(slot) ?? { calls: 0, failures: 0, id: row.id };
    if (bar.calls++ === 0) bars.set(slot, bar);
    if (hasFailed(row) && bar.failures++ === 0) bar.id = row.id;
  }
  return { bars, start, step };
}

/** Load and failures over the time that these calls span. */
export function Timeline({ entries }: { entries: Entry[] }): ReactNode {
  const { bars, start, step } = useMemo(() => barsOf(entries), [entries]);
  const most = Math.max(...[...bars.values()].map(({ calls }) => calls));
  // A square root, so that one burst does not flatten the rest.
  const height = (count: number): number => (count ? Math.max(0.15, Math.sqrt(count / most)) : 0);
  return (
    <svg
      className="timeline"
      viewBox={`0 0 ${BARS} 1`}
      preserveAspectRatio="none"
      role="img"
      aria-label="Calls over time"
    >
      {[...bars].map(([slot, { calls, failures, id }]) => (
        // biome-ignore lint/a11y/noStaticElementInteractions: a shortcut for the pointer; the list has the same calls
        <g key={slot} onClick={() => select(id)}>
          <title>{`${shortTime(start + slot * step)}: ${calls.toLocaleString()} sent, ${failures} failed`}</title>
          <rect x={slot} width={0.8} y={1 - height(calls)} height={height(calls)} />
          <rect className="bad" x={slot} width={0.8} y={1 - height(failures)} height={height(failures)} />
        </g>
      ))}
    </svg>
  );
}
