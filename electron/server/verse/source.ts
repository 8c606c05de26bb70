/** A Verse text in three forms of equal length, so that an offset means the same in each. */
export interface Source {
  /** As written, with LF line ends. */
  text: string;
  /** With comments blanked. */
  code: string;
  /** With the insides of strings and characters filled too, so that every mark left is syntax. */
  shape: string;
  /** The offset of the closer of each bracket that has one. */
  closers: Map<number, number>;
}

const TAB_WIDTH = 4;
const MAX_INTERPOLATION_DEPTH = 32;
const CHARACTER = /'(?:\\.|[^\n\\])'/uy;
const OPENER_OF: Record<string, string> = { ')': '(', ']': '[', '}': '{' };

export function scan(written: string): Source {
  const text = written.replace(/\r\n?/g, '\n');
  const marks = /<#|[#"']/g;
  let code = '';
  let shape = '';
  let copied = 0;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    const end = endOfToken(text, mark.index, 0);
    const plain = text.slice(copied, mark.index);
    const token = text.slice(mark.index, end);
    const blank = mark[0].endsWith('#') ? token.replace(/[^\n]+/g, (run) => ' '.repeat(run.length)) : undefined;
    code += plain + (blank ?? token);
    shape += plain + (blank ?? '"'.repeat(token.length));
    copied = marks.lastIndex = end;
  }
  code += text.slice(copied);
  shape += text.slice(copied);
  return { text, code, shape, closers: matchBrackets(shape) };
}

export function endOfLine(text: string, at: number): number {
  const end = text.indexOf('\n', at);
  return end < 0 ? text.length : end;
}

/** The indentation of the line that holds an offset. */
export function indentAt(text: string, at: number): number {
  let width = 0;
  for (let index = at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1; ; index++) {
    if (text[index] === ' ') width++;
    else if (text[index] === '\t') width += TAB_WIDTH - (width % TAB_WIDTH);
    else return width;
  }
}

/** The first offset from `at` that is not white space. */
export function skipSpace(text: string, at: number): number {
  let index = at;
  while (text.charCodeAt(index) <= 32) index++;
  return index;
}

/** What a string literal says. An interpolation stays as it is written. */
export function stringValue(literal: string): string | undefined {
  if (!literal.startsWith('"') || !literal.endsWith('"') || endOfString(literal, 0, 0) !== literal.length) return;
  const controls: Record<string, string> = { n: '\n', r: '\r', t: '\t' };
  return literal
    .slice(1, -1)
    .replace(/\\(.)|<#.*?#>|\{\s*\}/gs, (_, escaped?: string) => (escaped ? (controls[escaped] ?? escaped) : ''));
}

/** The end of the comment, string or character that starts at an offset. */
function endOfToken(text: string, at: number, depth: number): number {
  if (text[at] === '#') return endOfLine(text, at);
  if (text[at] === '"') return endOfString(text, at, depth);
  if (text.startsWith('<#>', at)) return endOfIndentedComment(text, at);
  if (text[at] === '<') return endOfBlockComment(text, at) ?? text.length;
  CHARACTER.lastIndex = at;
  return CHARACTER.test(text) ? CHARACTER.lastIndex : at + 1;
}

function endOfIndentedComment(text: string, at: number): number {
  const indent = indentAt(text, at);
  for (let end = endOfLine(text, at); ; ) {
    const next = skipSpace(text, end);
    if (next >= text.length || indentAt(text, next) <= indent) return end;
    end = endOfLine(text, next);
  }
}

function endOfBlockComment(text: string, at: number): number | undefined {
  const marks = /<#>|<#|#>/g;
  marks.lastIndex = at;
  let depth = 0;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    if (mark[0] === '<#') depth++;
    else if (mark[0] === '#>' && --depth === 0) return marks.lastIndex;
  }
  return undefined;
}

/** A string that is never closed ends with its line, so that one slip does not hide the rest of the file. */
function endOfString(text: string, at: number, depth: number): number {
  for (let index = at + 1; index < text.length; index++) {
    const character = text[index];
    if (character === '"') return index + 1;
    if (character === '\n') return index;
    if (character === '\\') index++;
    else if (character === '<' && text[index + 1] === '#') index = (endOfBlockComment(text, index) ?? index + 1) - 1;
    else if (character === '{' && depth < MAX_INTERPOLATION_DEPTH) {
      const end = endOfInterpolation(text, index, depth + 1);
      if (end === undefined) return depth ? text.length : endOfLine(text, index);
      index = end - 1;
    }
  }
  return text.length;
}

function endOfInterpolation(text: string, at: number, depth: number): number | undefined {
  const marks = /<#|[#"'{}]/g;
  marks.lastIndex = at;
  let open = 0;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    if (mark[0] === '{') open++;
    else if (mark[0] !== '}') marks.lastIndex = endOfToken(text, mark.index, depth);
    else if (--open === 0) return marks.lastIndex;
  }
  return undefined;
}

function matchBrackets(shape: string): Map<number, number> {
  const closers = new Map<number, number>();
  const open: number[] = [];
  const brackets = /[()[\]{}]/g;
  while (brackets.test(shape)) {
    const at = brackets.lastIndex - 1;
    const opener = OPENER_OF[shape[at] as string];
    if (!opener) open.push(at);
    else if (shape[open.at(-1) ?? -1] === opener) closers.set(open.pop() as number, at);
  }
  return closers;
}
