import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Fields, isFields } from '../../../shared/reply';
import type { Call } from '../calls/call';
import { Failure } from '../calls/failure';
import { type BuildStatus, latestBuild } from './build-log';
import { type Diagnostic, type Finding, parseDiagnostic, type Severity, sortOut } from './diagnostics';
import { parseLogLine } from './log';
import type { BuildTarget } from './target';
import { type Exchange, exchange, type ServerState } from './workflow';

const POLL_MS = 200;
/** The log is written a little after the server answers. */
const LOG_LAG_MS = 3000;
/** A Verse push takes 8 to 15 seconds, and its answer may never come. */
const PUSH_MS = 40_000;
const MAX_OUTPUT_CHARS = 2000;
const MAX_LISTED = 25;

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;
/** Leaves time to give an account before the pipeline gives up on the call. */
const lastMoment = (call: Call): number => call.deadline - POLL_MS;

function notBuilding({ build }: ServerState, call: Call): boolean {
  if (build === 'building') call.progress('Waiting for the build that is already running');
  return build !== 'building';
}

export async function buildVerse({ port, log, project, simulated }: BuildTarget, call: Call): Promise<Fields> {
  let logStart = 0;
  const ready = (state: ServerState): boolean => {
    logStart = log ? sizeOf(log) : 0;
    return notBuilding(state, call);
  };
  const answer = await exchange({ port, command: 'compileProject', params: {}, until: lastMoment(call), ready }, call);
  const fromLog = (until: number) => (log ? awaitVerdict(log, logStart, until, call) : undefined);
  let status = answer.response ? statusOf(answer) : await fromLog(lastMoment(call));
  if (answer.response && status?.verdict !== 'success' && !status?.errors.length) {
    const logged = await fromLog(Math.min(Date.now() + LOG_LAG_MS, lastMoment(call)));
    if (logged?.errors.length || status?.verdict === 'unknown') status = logged;
  }
  if (!status || status.verdict === 'unknown') {
    const message = 'The build was requested, but no verdict came. It may still be running.';
    const fix = 'Do not build again yet: call verse_compile_status.';
    throw new Failure('no_verdict', message, fix, 'unknown');
  }
  const { verdict, errors, warnings } = status;
  if (verdict === 'success') return { verdict, errors, warnings, project, simulated };
  const output = errors.length ? undefined : outputOf(answer).slice(-MAX_OUTPUT_CHARS).toWellFormed();
  throw new Failure(
    'build_failed',
    `The Verse build failed${errors[0] ? `: ${describe(errors[0])}` : '.'}`,
    'Correct the errors and build again. verse_compile_status lists them all, with the warnings.',
    // It ran, and it changed none of the project's files.
    'rolled_back',
    { verdict, error_count: errors.length, errors: errors.slice(0, MAX_LISTED), output, project, simulated },
  );
}

function describe({ file, line, message }: Diagnostic): string {
  return `${file ? `${file.split('/').at(-1)} line ${line}: ` : ''}${message.slice(0, 300).toWellFormed()}`;
}

function outputOf({ response }: Exchange): string {
  const { result, error } = response ?? {};
  const said = error ?? (isFields(result) ? result.message : result) ?? '';
  return typeof said === 'string' ? said : JSON.stringify(said);
}

function findingsIn(text: string, severity: Severity | undefined): Finding[] {
  return text.split(/\r?\n/).flatMap((line) => {
    const parsed = parseLogLine(line);
    const finding = parseDiagnostic(parsed.text, parsed.verbosity === 'Warning' ? 'warning' : severity);
    return finding?.diagnostic.code ? finding : (parseDiagnostic(line) ?? []);
  });
}

function statusOf(answer: Exchange): BuildStatus {
  const { result, error } = answer.response ?? {};
  const errorCount = isFields(result) && typeof result.numErrors === 'number' ? result.numErrors : undefined;
  const failed = Boolean(error || errorCount);
  const notified = answer.messages.flatMap(({ type, text }) =>
    findingsIn(text, type === 1 ? 'error' : type === 2 ? 'warning' : undefined),
  );
  // The summary repeats them without their types, which are all that tells errors from warnings in other languages.
  const known = new Set(notified.map(({ diagnostic }) => JSON.stringify(diagnostic)));
  const summarised = findingsIn(outputOf(answer), failed ? 'error' : 'warning');
  const findings = sortOut([
    ...notified,
    ...summarised.filter(({ diagnostic }) => !known.has(JSON.stringify(diagnostic))),
  ]);
  if (failed) return { verdict: 'failed', ...findings };
  return errorCount === 0 ? { ...findings, verdict: 'success', errors: [] } : { verdict: 'unknown', ...findings };
}

/** Only what was logged from `start` on counts, or an older build would pass for this one. */
async function awaitVerdict(log: string, start: number, until: number, call: Call): Promise<BuildStatus | undefined> {
  let status: BuildStatus | undefined;
  for (let seen = start; !call.signal.aborted; await sleep(POLL_MS)) {
    const size = sizeOf(log);
    // A shorter log is a new one: UEFN has restarted, and the build went with it.
    if (size < start) return undefined;
    if (size !== seen) {
      seen = size;
      const latest = await latestBuild(log, start);
      if (latest.verdict === 'unknown' && latest.idle) return latestBuild(log);
      const settled = latest.verdict === 'success' || (latest.verdict === 'failed' && latest.errors.length > 0);
      if (settled) return latest;
      status = latest;
      // Its errors may follow the verdict.
      if (latest.verdict === 'failed') until = Math.min(until, Date.now() + LOG_LAG_MS);
    }
    if (Date.now() + POLL_MS >= until) break;
  }
  return status;
}

export async function pushVerse(
  { port, project, simulated }: BuildTarget,
  verseOnly: boolean,
  call: Call,
): Promise<Fields> {
  const ready = (state: ServerState): boolean => {
    if (!notBuilding(state, call)) return false;
    if (state.build === 'errors') {
      throw new Failure('build_failed', 'The last Verse build failed.', 'Correct it and call verse_build_trigger.');
    }
    if (verseOnly && state.canPush === false) {
      const fix = 'Launch a session and build. If more than Verse has changed, pass verse_only: false.';
      throw new Failure('cannot_push', 'UEFN says that it has no Verse changes that it can push.', fix);
    }
    return true;
  };
  const until = Math.min(verseOnly ? Date.now() + PUSH_MS : Infinity, lastMoment(call));
  const answer = await exchange({ port, command: 'pushChanges', params: verseOnly, until, ready }, call);
  if (!answer.response) {
    const message = 'The push was requested, but UEFN did not answer. It does not always, even when the push works.';
    throw new Failure('no_answer', message, 'Look at the session or read_editor_log before pushing again.', 'unknown');
  }
  const message = outputOf(answer).slice(0, MAX_OUTPUT_CHARS).toWellFormed();
  if (!answer.response.error) return { pushed: true, message, project, simulated };
  const fix = 'Check that a session is running, and that the project builds and holds no .py file.';
  throw new Failure('push_failed', `UEFN did not complete the push: ${message}`, fix, 'unknown');
}
