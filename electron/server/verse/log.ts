import { readBackwards } from './tail';

export type Level = 'error' | 'warning' | 'all';

export interface LogLine {
  category?: string;
  verbosity?: string;
  text: string;
}

const PREFIX = /^\s*(?:\[[\d.:-]+\]\[[ \d]+\])?(?:(\w\w+): (?:(Fatal|Error|Warning|Display|Verbose|VeryVerbose): )?)?/;
const MAX_LINE_CHARS = 2000;

/** Takes `[time][frame]Category: Verbosity: text` apart. The engine never translates the verbosity. */
export function parseLogLine(line: string): LogLine {
  const [prefix = '', category, verbosity] = PREFIX.exec(line) ?? [];
  return { category, verbosity, text: line.slice(prefix.length).trimEnd() };
}

/** What scripts print could look like anything. */
export function isScriptOutput({ category }: LogLine): boolean {
  return category === 'LogVerse' || category === 'LogPython';
}

function reaches(line: string, level: Level): boolean {
  if (level === 'all') return true;
  const { category = '', verbosity } = parseLogLine(line);
  // Blender and Python put the level first.
  return (level === 'error' ? /(error|fatal)$/i : /(error|fatal|warning)$/i).test(
    verbosity ?? (category.startsWith('Log') ? '' : category),
  );
}

/** The last lines that match, oldest first. */
export async function lastLines(
  path: string,
  count: number,
  contains: string,
  level: Level,
): Promise<{ lines: string[]; cutShort: boolean }> {
  const wanted = contains.toLowerCase();
  const lines: string[] = [];
  const cutShort = await readBackwards(path, (line) => {
    if (!line.toLowerCase().includes(wanted) || !reaches(line, level)) return false;
    return (
      lines.push(line.length > MAX_LINE_CHARS ? `${line.slice(0, MAX_LINE_CHARS).toWellFormed()}…` : line) >= count
    );
  });
  return { lines: lines.reverse(), cutShort };
}

/** The .uefnproject that UEFN has open. It may have said so at the very start of a long log. */
export async function openedProject(path: string): Promise<string | undefined> {
  let project: string | undefined;
  const visit = (line: string): boolean => {
    const { category, text } = parseLogLine(line);
    const found =
      category === 'LogValkyrie' && /^(Opening|Successfully opened) project '(.+\.uefnproject)'/i.exec(text);
    if (found && found[1] !== 'Opening') project = found[2];
    return Boolean(found);
  };
  await readBackwards(path, visit, { maxBytes: Infinity, holding: " project '" });
  return project;
}
