import { Failure } from '../calls/failure';
import type { SourcePath } from './paths';

export interface Edit {
  text?: string;
  overwrite?: boolean;
  old_text?: string;
  new_text?: string;
}

export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Some lines of a text, both ends included, and how many it has. */
export function excerpt(text: string, from = 1, to = Infinity): { lines: number; text: string } {
  const lines = linesOf(text);
  if (from > Math.min(to, Math.max(lines.length, 1))) {
    const message = `The first line wanted, ${from}, is past the last one wanted or the file's ${lines.length} lines.`;
    throw new Failure('invalid_arguments', message, 'Leave both out to read the whole file.');
  }
  return { lines: lines.length, text: lines.slice(from - 1, to).join('') };
}

export function missing({ relative }: SourcePath): Failure {
  return new Failure('not_found', `The project has no ${relative}.`, 'Check the path against a list of its files.');
}

export function edited(path: SourcePath, before: string | null, { text, overwrite, old_text, new_text }: Edit): string {
  if (text !== undefined && old_text === undefined && new_text === undefined) {
    const after = withLineEndsOf(before ?? '', text.replace(/^\uFEFF/, ''));
    if (before === null || overwrite || after === before) return after;
    const fix = 'Pass overwrite: true to replace it, or change a part with old_text and new_text.';
    throw new Failure('exists', `${path.relative} already exists.`, fix);
  }
  if (text !== undefined || old_text === undefined || new_text === undefined) {
    const fix = 'Pass text for a whole file, or old_text and new_text for a part.';
    throw new Failure('invalid_arguments', 'It takes either text, or both old_text and new_text.', fix);
  }
  if (before === null) throw missing(path);
  const { from, to } = onlyOccurrence(path, before, old_text);
  return before.slice(0, from) + withLineEndsOf(before, new_text) + before.slice(to);
}

/** Line ends need not match, as agents seldom see them. */
function onlyOccurrence({ relative }: SourcePath, text: string, part: string): { from: number; to: number } {
  const plain = text.replaceAll('\r\n', '\n');
  const wanted = part.replaceAll('\r\n', '\n');
  const at = plain.indexOf(wanted);
  if (at < 0) {
    const fix = 'Read the file again, and copy the text with its indentation.';
    throw new Failure('no_match', `The text to replace is not in ${relative}.`, fix);
  }
  if (plain.includes(wanted, at + 1)) {
    const fix = 'Include more of the lines around it.';
    throw new Failure('ambiguous_match', `The text to replace occurs more than once in ${relative}.`, fix);
  }
  const advance = (from: number, count: number): number => {
    let index = from;
    for (let step = 0; step < count; step++) index += text.startsWith('\r\n', index) ? 2 : 1;
    return index;
  };
  const from = advance(0, at);
  return { from, to: advance(from, wanted.length) };
}

function withLineEndsOf(model: string, text: string): string {
  const lines = model.split('\n').length - 1;
  const crlf = model.split('\r\n').length - 1;
  return lines === 0 ? text : text.replace(/\r?\n/g, crlf * 2 > lines ? '\r\n' : '\n');
}
