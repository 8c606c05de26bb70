import { type Diagnostic, type Finding, parseDiagnostic, sortOut } from './diagnostics';
import { isScriptOutput, parseLogLine } from './log';
import { readBackwards, TAIL_BYTES } from './tail';

export interface BuildStatus {
  verdict: 'success' | 'failed' | 'unknown';
  errors: Diagnostic[];
  warnings: Diagnostic[];
  /** Why the verdict is unknown. */
  note?: string;
}

/** An `idle` build found nothing to compile, so the verdict before it stands. */
type Marker = 'start' | 'success' | 'failed' | 'idle';

function eventOf(line: string): Marker | Finding | undefined {
  if (!line.includes('Verse') && !line.includes('.verse(')) return undefined;
  const parsed = parseLogLine(line);
  if (isScriptOutput(parsed)) return undefined;
  const { category, verbosity, text } = parsed;
  const ending = /^Global Verse compile\b.*finished: (SUCCESS|FAILED|No packages)/.exec(text)?.[1];
  if (ending) return ending === 'SUCCESS' ? 'success' : ending === 'FAILED' ? 'failed' : 'idle';
  if (/^(Global )?Verse compile starting/.test(text)) return 'start';
  const severity = verbosity === 'Error' ? 'error' : verbosity === 'Warning' ? 'warning' : undefined;
  const finding = severity && parseDiagnostic(text, severity);
  return finding && (category === 'VerseBuild' || (finding.diagnostic.file && finding.diagnostic.code))
    ? finding
    : undefined;
}

const hasError = (findings: Finding[]): boolean => findings.some(({ severity }) => severity === 'error');

/** The latest build in the log. `from` is an offset before which nothing counts. */
export async function latestBuild(path: string, from = 0): Promise<BuildStatus & { idle: boolean }> {
  const after: Finding[] = [];
  const before: Finding[] = [];
  let verdict: 'success' | 'failed' | undefined;
  let [idle, inIdleBuild, sawStart] = [false, false, false];
  const visit = (line: string): boolean => {
    const event = eventOf(line);
    if (typeof event === 'object') (verdict ? before : after).push(event);
    if (typeof event !== 'string') return false;
    if (verdict || (event === 'start' && !inIdleBuild)) {
      sawStart = event === 'start';
      return true;
    }
    inIdleBuild = event === 'idle';
    idle ||= inIdleBuild;
    if (event === 'success' || event === 'failed') verdict = event;
    return false;
  };
  const cutShort = await readBackwards(path, visit, { from });
  after.reverse();
  before.reverse();
  if (!verdict) {
    const absent = cutShort ? `The last ${TAIL_BYTES >> 20} MB of the log hold` : 'The log holds';
    const note = sawStart ? 'A build has started and not finished.' : `${absent} no Verse build's verdict.`;
    return { verdict: 'unknown', ...sortOut(after), note, idle };
  }
  // Errors may stand on either side of their verdict. With no start line, those before it may be the last build's.
  const beforeIsOurs = verdict === 'failed' ? sawStart || !hasError(after) : !hasError(before) && !hasError(after);
  const findings = sortOut(beforeIsOurs ? [...before, ...after] : after);
  return { verdict: findings.errors.length ? 'failed' : verdict, ...findings, idle };
}
