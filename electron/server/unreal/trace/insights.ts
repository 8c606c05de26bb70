import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Fields } from '../../../../shared/reply';
import { Failure } from '../../calls/failure';
import { replaceFile } from '../../state/files';
import { type Job, runToEnd } from '../jobs/program';
import type { TraceWork } from '../jobs/task';
import { readTable } from './csv';
import { type Export, FRAME_THREAD, FRAME_TIMER, reportOfEvents, reportOfTable, type TraceQuery } from './report';

const TABLES = ['threads', 'timers', 'frames', 'events'] as const;

/**
 * Insights reads a backslash as an escape. Its own statistics mix in GPU timers whatever thread is asked for, so the
 * totals are made from the events. With ids for names, those are half the size.
 */
export function exportCommands(folder: string, { thread, fromSeconds, toSeconds }: TraceQuery): string {
  const file = (name: (typeof TABLES)[number]): string => `"${join(folder, `${name}.csv`).replaceAll('\\', '/')}"`;
  const times = `${fromSeconds ? ` -startTime=${fromSeconds}` : ''}${toSeconds ? ` -endTime=${toSeconds}` : ''}`;
  const events = `-columns="ThreadId,TimerId,StartTime,Duration,Depth"${times}`;
  return [
    `ExportThreads ${file('threads')}`,
    `ExportTimers ${file('timers')}`,
    `ExportTimingEvents ${file('frames')} ${events} -threads="${FRAME_THREAD}" -timers="${FRAME_TIMER}"`,
    `ExportTimingEvents ${file('events')} ${events} -threads="${thread}*"`,
  ]
    .map((command) => `TimingInsights.${command}\n`)
    .join('');
}

async function namesById(path: string): Promise<Map<string, string>> {
  const names = new Map<string, string>();
  await readTable(path, (column) => {
    const [id, name] = [column('Id'), column('Name')];
    return (row) => names.set(row[id] ?? '', row[name] ?? '');
  });
  return names;
}

async function exportTables(
  { command, folder }: NonNullable<TraceWork['insights']>,
  query: TraceQuery,
  job: Job,
): Promise<Export> {
  replaceFile(join(folder, 'commands.rsp'), exportCommands(folder, query));
  job.progress('Unreal Insights is reading the trace');
  const { exitCode, how, tail } = await runToEnd(command, job, { ownsLog: true });
  job.signal.throwIfAborted();
  const [threads = '', timers = '', frames = '', events = ''] = TABLES.map((name) => join(folder, `${name}.csv`));
  // It can exit with 0 after a failed export, and a crash leaves half a table.
  if (exitCode !== 0 || ![threads, timers, frames, events].every(existsSync)) {
    const fix = 'Check that the trace opens in Unreal Insights 5.1 or later. A newer trace needs a newer Insights.';
    const details = { output: tail, log: job.details.log };
    throw new Failure(
      'export_failed',
      `Unreal Insights ${how} and did not finish its export.`,
      fix,
      'not_run',
      details,
    );
  }
  return { frames, events, threadNames: await namesById(threads), timerNames: await namesById(timers) };
}

export async function analyzeTrace({ query, insights }: TraceWork, job: Job): Promise<Fields> {
  const progress = (fraction: number): void => {
    job.signal.throwIfAborted();
    job.progress(`Reading timing events: ${Math.floor(fraction * 100)}%`, fraction);
  };
  try {
    const tables = insights && (await exportTables(insights, query, job));
    return {
      trace: query.trace,
      ...(await (tables ? reportOfEvents(tables, query, progress) : reportOfTable(query, progress))),
    };
  } catch (error) {
    throw job.signal.aborted ? new Failure('cancelled', 'The analysis was cancelled.', 'Send it again.') : error;
  } finally {
    if (insights) rmSync(insights.folder, { recursive: true, force: true, maxRetries: 10 });
  }
}
