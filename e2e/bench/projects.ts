import { execFile } from 'node:child_process';
import { closeSync, openSync, readFileSync, statSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { rgPath } from '@vscode/ripgrep';
import { until } from '../support/home';
import { UnrealRig } from '../support/unreal-engine';
import { write } from '../support/unreal-files';
import { inTurns, type Session, timed } from './measure';
import { report } from './report';
import { type Rig, tool, withRig } from './rig';

const HEADERS = 50_000;
const EXPORT_BYTES = 500e6;

/** About 4 KB, and like real ones it names AActor without declaring it. */
function headerOf(index: number): string {
  const method = (at: number): string => `
	/** Moves part ${at} of the thing, and tells its owner. */
	UFUNCTION(BlueprintCallable, Category = "Things")
	THINGS_API virtual void MovePart${at}(const FVector& Offset, ${at % 10 ? 'UObject' : 'AActor'}* Owner) const;
`;
  const methods = Array.from({ length: 20 }, (_, at) => method(at)).join('');
  return `#pragma once\n\nclass AActor;\n\nUCLASS()\nclass THINGS_API UThing${index} : public UObject\n{${methods}};\n`;
}

async function benchSymbols(session: Session, { engine, project }: UnrealRig): Promise<void> {
  const source = join(engine, 'Engine/Source/Runtime');
  for (let index = 0; index < HEADERS; index++) {
    write(source, { [`Module${index % 1000}/Public/Part${index % 3000}/Thing${index}.h`]: headerOf(index) });
  }
  write(source, { 'Engine/Classes/Actor.h': 'class ENGINE_API AActor : public UObject\n' });
  for (const [symbol, what] of [
    ['UThing41234', 'A rare symbol'],
    ['AActor', 'A symbol that every header mentions'],
  ] as const) {
    const find = async () => {
      const { results } = JSON.parse(await session.call(tool('find_engine_symbol', { project, symbol })));
      if (results.length !== 1) throw new Error(`${symbol} was found ${results.length} times.`);
    };
    // The least that finds a class, with none of the other kinds of declaration.
    const bare = () => promisify(execFile)(rgPath, ['-n', '--glob=*.h', `class \\w+ ${symbol}\\b`, source]);
    const { value, floor } = await inTurns(9, { value: () => timed(find), floor: () => timed(bare) });
    report({ work: `${what}, in 50,000 headers`, unit: 'ms', value, floor, ratio: 1.2 });
  }
}

/** Frames of 1,000 events, as Insights exports them with names. Returns how many. */
function writeExport(path: string): number {
  const file = openSync(path, 'w');
  let [bytes, frame] = [writeSync(file, 'ThreadName,TimerName,StartTime,Duration,Depth\n'), 0];
  for (; bytes < EXPORT_BYTES; frame++) {
    const start = frame * 0.05;
    const row = (name: string, offset: number, length: string, depth: number): string =>
      `GameThread,${name},${(start + offset).toFixed(6)},${length},${depth}\n`;
    const rows = Array.from({ length: 999 }, (_, at) =>
      row(`UThing${(frame + at * 7) % 5000}::Tick`, at * 1e-5, '0.000008', 1),
    );
    bytes += writeSync(file, rows.join('') + row('FEngineLoop::Tick', 0, frame % 100 ? '0.012' : '0.040', 0));
  }
  closeSync(file);
  return frame;
}

function peakMegabytes(pid: number): number {
  try {
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;
  } catch {
    return 0;
  }
}

async function benchExport(session: Session, { home }: Rig): Promise<void> {
  const trace = join(home.path, 'events.csv');
  const frames = writeExport(trace);
  let [reply, worker] = ['', 0];
  const time = timed(async () => {
    const { job } = JSON.parse(await session.call(tool('analyze_trace', { trace, _wait: 0 })));
    do reply = await session.call(tool('job_status', { job, _wait: 40 }));
    while (JSON.parse(reply).state === 'running');
  });
  const jobs = () => home.files('jobs', '.json').map((file) => JSON.parse(readFileSync(file, 'utf8')));
  const { pid } = await until(() => jobs().find(({ details }) => details));
  for (let peak = peakMegabytes(pid); peak > 0; peak = peakMegabytes(pid)) {
    worker = peak;
    await sleep(50);
  }
  const size = `${Math.round(statSync(trace).size / 1e6)} MB`;
  report({ work: `A ${size} trace export analysed`, unit: 's', value: (await time) / 1000 });
  if (JSON.parse(reply).reply.frames.count !== frames - 2) throw new Error(`It did not find ${frames - 2} frames.`);
  // Only Linux is asked.
  if (worker)
    report({
      work: 'Peak memory of that job and its server',
      unit: 'MB',
      value: worker + peakMegabytes(session.pid),
      limit: 200,
    });
}

export function benchProjects(): Promise<void> {
  return withRig(async (rig) => {
    const session = await rig.open(rig.entry);
    await benchSymbols(session, new UnrealRig(rig.home));
    await benchExport(session, rig);
  });
}
