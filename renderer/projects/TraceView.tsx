import { type ReactNode, useState } from 'react';
import type { FrameTimes, TraceReport } from '../../shared/project-jobs';

const NUMBER = new Intl.NumberFormat(undefined, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
/** One long hitch must not flatten every other frame. */
const MAX_BUDGETS_SHOWN = 6;

function FrameChart({ frames }: { frames: FrameTimes }): ReactNode {
  const { count, budgetMs, overBudget, maxMs, chart } = frames;
  const [pointed, setPointed] = useState<number>();
  const top = Math.max(budgetMs * 1.25, Math.min(maxMs, Math.max(budgetMs * MAX_BUDGETS_SHOWN, frames.p95Ms * 1.5)));
  const bars = chart.ms.map((ms, index) => ({ ms, index, height: Math.min(ms / top, 1) * 100 }));
  const describe = (index: number): string => {
    const [first, last] = [index * chart.framesPerPoint + 1, Math.min(count, (index + 1) * chart.framesPerPoint)];
    return `${first === last ? `Frame ${first}` : `Longest of frames ${first} to ${last}`}: ${NUMBER.format(chart.ms[index] ?? 0)} ms`;
  };
  const summary = `${overBudget.toLocaleString()} of ${count.toLocaleString()} frames over ${NUMBER.format(budgetMs)} ms`;
  const figures = {
    Median: frames.medianMs,
    '95th percentile': frames.p95Ms,
    '99th percentile': frames.p99Ms,
    Longest: maxMs,
  };
  const budgetY = 100 - (budgetMs / top) * 100;
  return (
    <figure className="stack frame-chart">
      <figcaption className="row">
        <strong className={overBudget ? 'warn' : 'good'}>{summary}</strong>
        <span className="clip grow muted">{pointed !== undefined && describe(pointed)}</span>
        {Object.entries(figures).map(([name, ms]) => (
          <span key={name}>
            <span className="muted">{name}</span> {NUMBER.format(ms)} ms
          </span>
        ))}
      </figcaption>
      <svg
        role="img"
        aria-label={`Frame times: ${summary}`}
        viewBox={`0 0 ${bars.length} 100`}
        preserveAspectRatio="none"
        onPointerLeave={() => setPointed(undefined)}
        onPointerMove={({ clientX, currentTarget }) => {
          const { left, width } = currentTarget.getBoundingClientRect();
          setPointed(Math.min(bars.length - 1, Math.max(0, Math.floor(((clientX - left) / width) * bars.length))));
        }}
      >
        {bars.map(({ ms, index, height }) => (
          <rect
            key={index}
            className={ms > budgetMs ? 'over' : undefined}
            opacity={index === pointed ? 1 : 0.8}
            x={index + 0.1}
            width={0.8}
            y={100 - height}
            height={height}
          />
        ))}
        <line x1={0} x2={bars.length} y1={budgetY} y2={budgetY} vectorEffect="non-scaling-stroke" />
      </svg>
    </figure>
  );
}

function Table({ caption, head, rows }: { caption: string; head: string[]; rows: string[][] }): ReactNode {
  return (
    <table>
      <caption>{caption}</caption>
      <thead>
        <tr>
          {head.map((name) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.join()}>
            {head.map((name, index) => (
              <td key={name} className="clip" title={row[index]}>
                {row[index]}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function TraceView({
  report: { frames, timers, slowFrames = [], threads },
}: {
  report: TraceReport;
}): ReactNode {
  return (
    <>
      {frames && <FrameChart frames={frames} />}
      <div className="trace-tables">
        <Table
          caption={`Slowest timers${threads ? ` on ${threads.join(', ')}` : ''}`}
          head={['Timer', 'Self ms', 'Total ms', 'Count']}
          rows={timers.map(({ name, idle, selfMs, totalMs, count }) => [
            idle ? `${name} (idle)` : name,
            NUMBER.format(selfMs),
            NUMBER.format(totalMs),
            count.toLocaleString(),
          ])}
        />
        {slowFrames.length > 0 && (
          <Table
            caption="Longest frames"
            head={['Mostly in', 'Frame ms', 'Frame', 'At second']}
            rows={slowFrames.map(({ timers: [first], ms, frame, atSeconds }) => [
              first?.name ?? '',
              NUMBER.format(ms),
              String(frame),
              NUMBER.format(atSeconds),
            ])}
          />
        )}
      </div>
    </>
  );
}
