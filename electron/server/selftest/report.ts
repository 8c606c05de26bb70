import type { Finding } from './trial';

const escaped = (text: string): string =>
  text.replace(/[^\p{L}\p{N}\s_-]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`);

/** Takes out these names, and anything shaped like a file's path, a GUID or an email address. */
export function scrub(text: string, names: Iterable<string>): string {
  const longestFirst = [...names].filter(Boolean).sort((a, b) => b.length - a.length);
  const anyName = new RegExp(
    `(?<![\\p{L}\\p{N}_])(?:${longestFirst.map(escaped).join('|') || '(?!)'})(?![\\p{L}\\p{N}_])`,
    'giu',
  );
  return (
    text
      // A path may hold spaces, so it takes the rest of its line.
      .replace(/(?:\b[a-z]:[\\/]|\\\\|\.\.[\\/]|(?<![\w.])\/(?!(?:Engine|Game|Script)\/)(?=[^\s/])).*/gi, '<path>')
      .replace(/\b[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}\b/gi, '<guid>')
      .replace(/[^\s@]+@[^\s@]+/g, '<address>')
      .replace(anyName, '<name>')
  );
}

export function formatReport(heading: string[], findings: Finding[], names: Iterable<string>): string {
  const lines = findings.flatMap(({ name, verdict, ms, note }) => [
    `${verdict.padEnd(8)}${name} (${ms} ms)`,
    ...(note ? scrub(note, names).split('\n') : []).map((line) => `          ${line}`),
  ]);
  const count = (verdict: Finding['verdict']): string =>
    `${findings.filter((finding) => finding.verdict === verdict).length} ${verdict.toLowerCase()}`;
  return [...heading, '', ...lines, '', `${count('passed')}, ${count('FAILED')}, ${count('skipped')}.`, ''].join('\n');
}
