import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Diagnostic } from '../../../../shared/project-jobs';
import type { Fields } from '../../../../shared/reply';
import { Failure } from '../../calls/failure';
import { parseLogLine } from '../../verse/log';
import { BuildLog, describe } from '../build-log';
import { holdersOf } from '../holders';
import { startUpFault } from '../start-up-faults';
import { type Ending, type Job, runToEnd } from './program';
import { type BuildWork, type CommandletWork, GAME_IS_UP, type GameWork } from './task';

const MAX_ERRORS = 100;
const MAX_WARNINGS = 10;

function refuseIfCancelled({ signal, details }: Job, fix: string): void {
  if (signal.aborted)
    throw new Failure('cancelled', `"${details.title}" was cancelled.`, fix, 'partial', { log: details.log });
}

/** Asking takes a second on Windows, which a server may not live to see. False if the system will not say. */
async function confirmClosed({ details, signal }: Job): Promise<boolean> {
  const holders = await holdersOf(details.project as string, process.platform);
  const [holder] = holders ?? [];
  if (signal.aborted) throw new Failure('cancelled', 'It was cancelled before it began.', 'Send it again.');
  if (!holder) return holders !== undefined;
  const message = `${holder.isGame ? 'A game' : 'An editor'} has this project open, as process ${holder.pid}.`;
  throw new Failure('editor_open', message, holder.isGame ? 'Close it, or call stop_game.' : 'Close it first.');
}

export async function build({ command, commandIfClosed, folders }: BuildWork, job: Job): Promise<Fields> {
  const log = new BuildLog();
  const { exitCode, how, tail } = await runToEnd((await confirmClosed(job)) ? commandIfClosed : command, job, {
    onLine(line) {
      log.read(line);
      job.progress(log.step?.text ?? line.trim(), log.step?.fraction);
    },
  });
  const verdict = log.verdict(exitCode);
  if (verdict !== 'succeeded') refuseIfCancelled(job, 'Build again before opening the editor.');
  const located = (found: Diagnostic): Diagnostic => {
    const paths = folders.map((folder) => resolve(folder, found.file?.replaceAll('\\', '/') ?? ''));
    return { ...found, file: found.file && (paths.find(existsSync) ?? found.file) };
  };
  const [errors, warnings] = [
    log.errors.slice(0, MAX_ERRORS).map(located),
    log.warnings.slice(0, MAX_WARNINGS).map(located),
  ];
  const report = {
    verdict,
    errorCount: log.counts.error,
    warningCount: log.counts.warning,
    errors,
    log: job.details.log,
  };
  if (verdict === 'succeeded') return { ...report, warnings };
  if (verdict === 'unknown') {
    const message = `The build ${how}, but never said that it had finished.`;
    throw new Failure('no_verdict', message, 'Read `output`, then build again.', 'unknown', {
      ...report,
      output: tail,
    });
  }
  const [first] = errors;
  const message = first ? `The build failed: ${describe(first)}` : `The build failed with no diagnostic. It ${how}.`;
  // The modules that did compile have new binaries.
  const details = { ...report, warnings: warnings.slice(0, 3), exitCode, output: first?.file ? undefined : tail };
  throw new Failure('build_failed', message, 'Correct the errors and build again.', 'partial', details);
}

/** Gathers the errors in an Unreal program's log. */
class ProgramErrors {
  private readonly texts = new Set<string>();
  private fault: ReturnType<typeof startUpFault>;

  read(line: string): void {
    const { verbosity, text } = parseLogLine(line);
    if (/^(Error|Fatal)$/.test(verbosity ?? '') && text && this.texts.size < 20)
      this.texts.add(text.slice(0, 300).toWellFormed());
    this.fault ??= startUpFault([line]);
  }

  list(): Diagnostic[] {
    return [...this.texts].map((message) => ({ message }));
  }

  failure(code: string, what: string, { exitCode, tail }: Ending, job: Job): Failure {
    const errors = this.list();
    const details = { exitCode, errors, output: errors.length ? undefined : tail, log: job.details.log };
    if (this.fault) return Failure.from({ ...this.fault, outcome: 'not_run', ...details });
    return new Failure(
      code,
      `${what}${errors[0] ? `: ${errors[0].message}` : '.'}`,
      'read_editor_log reads its log.',
      'partial',
      details,
    );
  }
}

export async function commandlet({ command, makes, reply }: CommandletWork, job: Job): Promise<Fields> {
  await confirmClosed(job);
  const errors = new ProgramErrors();
  let fraction: number | undefined;
  const ending = await runToEnd(command, job, {
    ownsLog: true,
    onLine(line) {
      errors.read(line);
      const { text } = parseLogLine(line);
      const step = /^\[\s*(\d+) ?\/ ?([1-9]\d*)\]/.exec(text);
      if (step) fraction = Number(step[1]) / Number(step[2]);
      if (text) job.progress(text, fraction);
    },
  });
  refuseIfCancelled(job, 'It may have saved some packages. Check revision control, then run it again.');
  if (ending.exitCode !== 0) throw errors.failure('commandlet_failed', `The commandlet ${ending.how}`, ending, job);
  if (makes && !existsSync(makes))
    throw errors.failure('commandlet_failed', `The commandlet did not write ${makes}`, ending, job);
  return { ...reply, errors: errors.list(), log: job.details.log };
}

export async function game({ command, seconds }: GameWork, job: Job): Promise<Fields> {
  const errors = new ProgramErrors();
  const timer = new AbortController();
  if (seconds) setTimeout(() => timer.abort(), seconds * 1000);
  const signal = AbortSignal.any([job.signal, timer.signal]);
  job.progress('Starting');
  // A Shipping build logs nothing.
  const unannounced = setTimeout(() => signal.aborted || job.progress(GAME_IS_UP), 5000);
  const ending = await runToEnd(command, job, {
    ownsLog: true,
    isGame: true,
    signal,
    onLine(line) {
      errors.read(line);
      if (!signal.aborted && /Engine is initialized|Starting Game\./.test(line)) job.progress(GAME_IS_UP);
    },
  });
  clearTimeout(unannounced);
  const stopped = signal.aborted;
  const { log, trace } = job.details;
  if (trace && !existsSync(trace)) job.details.trace = undefined;
  if (!stopped && ending.exitCode !== 0) throw errors.failure('game_failed', `The game ${ending.how}`, ending, job);
  const note = trace && !job.details.trace ? 'It wrote no trace. A Shipping build cannot.' : undefined;
  return { stopped, log, trace: job.details.trace, note };
}
