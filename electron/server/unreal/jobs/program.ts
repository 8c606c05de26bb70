import { spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../../calls/failure';
import { type JobDetails, POLL_MS } from '../../calls/job-file';
import { outputBeside } from '../../editors/logs';
import { runProgram, systemProgram } from '../../editors/process';
import { LogFollower } from '../../source/follow';
import { messageOf, OWNER_ONLY } from '../../state/files';
import type { Command } from '../commands';

/** The job, as its work sees it. */
export interface Job {
  details: JobDetails & { log: string };
  signal: AbortSignal;
  progress(text: string, fraction?: number): void;
}

interface Options {
  onLine?(line: string): void;
  /** It writes the job's log itself. */
  ownsLog?: boolean;
  /** It has a window, and is asked to close before it is ended, so that it can finish its files. */
  isGame?: boolean;
  signal?: AbortSignal;
}

export interface Ending {
  exitCode: number | null;
  /** Such as "exited with code 6". */
  how: string;
  tail: string;
}

const CLOSE_MS = { game: 10_000, other: 2000 };
const TAIL_LINES = 12;

/** Without /F, taskkill does not ask a process that still has children, so that one is also asked by itself. */
export function taskkillArguments(pid: number, force: boolean): string[][] {
  return (force ? [['/T', '/F']] : [['/T'], []]).map((flags) => ['/PID', String(pid), ...flags]);
}

/** False once they have all gone. */
function signalGroup(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

/** With its children, since a script or a launcher does its work through them. */
function end(pid: number, force: boolean): void {
  if (process.platform !== 'win32') return void signalGroup(pid, force ? 'SIGKILL' : 'SIGTERM');
  for (const args of taskkillArguments(pid, force)) runProgram(systemProgram('taskkill.exe'), args).catch(() => {});
}

/** A script ends at once when it is asked to, while the program that it started may still be closing. */
async function awaitChildren(pid: number, until: number): Promise<void> {
  while (process.platform !== 'win32' && signalGroup(pid, 0)) {
    if (Date.now() > until) return end(pid, true);
    await sleep(POLL_MS);
  }
}

/** Runs a program to its end. It prints to a file, since a pipe would be held open by servers that it leaves running. */
export async function runToEnd(
  { file, args, options }: Command,
  job: Job,
  { onLine, ownsLog, isGame, signal = job.signal }: Options,
): Promise<Ending> {
  const { log } = job.details;
  const printed = ownsLog ? outputBeside(log) : log;
  const output = openSync(printed, 'a', OWNER_ONLY);
  // On Windows a console program needs a hidden console, or each compiler that it starts opens one.
  const detached = isGame || process.platform !== 'win32';
  const child = spawn(file, args, { ...options, detached, windowsHide: !detached, stdio: ['ignore', output, output] });
  closeSync(output);
  job.details.pid = child.pid;
  const exit = new Promise<Omit<Ending, 'tail'> | Error>((resolve) => {
    child.once('error', resolve);
    child.once('exit', (exitCode, by) =>
      resolve({ exitCode, how: by ? `was ended by ${by}` : `exited with code ${exitCode}` }),
    );
  });
  const followers = [...new Set([printed, log])].map((path) => new LogFollower(path));
  const tail: string[] = [];
  for (let forceAt = 0; ; ) {
    const ended = await Promise.race([exit, sleep(POLL_MS)]);
    if (ended instanceof Error) {
      throw new Failure('start_failed', `Cannot start ${file}: ${messageOf(ended)}`, 'Check that it may be run.');
    }
    const pid = child.pid as number;
    if (ended && forceAt) await awaitChildren(pid, forceAt);
    for (const follower of followers) {
      for (const line of follower.lines(Boolean(ended))) {
        onLine?.(line);
        if (tail.push(line.slice(0, 300).toWellFormed()) > TAIL_LINES) tail.shift();
      }
    }
    if (ended) return { ...ended, tail: tail.join('\n') };
    if (!signal.aborted) continue;
    if (forceAt === 0) {
      forceAt = Date.now() + CLOSE_MS[isGame ? 'game' : 'other'];
      job.progress('Stopping');
      end(pid, false);
    } else if (Date.now() > forceAt) end(pid, true);
  }
}
