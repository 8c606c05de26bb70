import { accessSync, constants, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Failure } from '../calls/failure';
import { errorCode, messageOf, removeQuietly } from '../state/files';
import type { VersePath } from './paths';
import { isDigest } from './walk';

export interface Edit {
  text?: string;
  overwrite?: boolean;
  old_text?: string;
  new_text?: string;
}

const BOM = '\uFEFF';

/** With its BOM, if it has one. Bytes that are not UTF-8 are refused, since writing them back would change them. */
function readExactly({ absolute, relative }: VersePath): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(absolute));
  } catch (error) {
    const code = errorCode(error);
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') {
      throw new Failure('bad_encoding', `${relative} is not UTF-8 text.`, 'Save it as UTF-8 in your editor.');
    }
    throw new Failure(
      'file_locked',
      `Cannot read ${relative}: ${messageOf(error)}`,
      'Close the program that holds it.',
    );
  }
}

const withoutBom = (text: string): string => (text.startsWith(BOM) ? text.slice(1) : text);

function missing({ relative }: VersePath): Failure {
  return new Failure('not_found', `The project has no ${relative}.`, 'verse_list_files shows its files.');
}

export function readVerse(path: VersePath): string {
  const text = readExactly(path);
  if (text === undefined) throw missing(path);
  return withoutBom(text);
}

/** Returns the text before, which is null for a new file, and the text that the file now holds. */
export function writeVerse(path: VersePath, edit: Edit): { before: string | null; after: string } {
  if (isDigest(path.absolute)) {
    throw new Failure('read_only', `${path.relative} is a digest, which UEFN generates.`, 'Write to another file.');
  }
  const stored = readExactly(path);
  const before = stored === undefined ? null : withoutBom(stored);
  const after = edited(path, before, edit);
  if (after !== before) replace(path, stored?.startsWith(BOM) ? BOM + after : after, before !== null);
  return { before, after: readVerse(path) };
}

function edited(path: VersePath, before: string | null, { text, overwrite, old_text, new_text }: Edit): string {
  if (text !== undefined && old_text === undefined && new_text === undefined) {
    const after = withLineEndsOf(before ?? '', withoutBom(text));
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
function onlyOccurrence({ relative }: VersePath, text: string, part: string): { from: number; to: number } {
  const plain = text.replaceAll('\r\n', '\n');
  const wanted = part.replaceAll('\r\n', '\n');
  const at = plain.indexOf(wanted);
  if (at < 0) {
    const fix = 'Read the file again, and copy the text with its indentation.';
    throw new Failure('no_match', `old_text is not in ${relative}.`, fix);
  }
  if (plain.includes(wanted, at + 1)) {
    const fix = 'Include more of the lines around it.';
    throw new Failure('ambiguous_match', `old_text occurs more than once in ${relative}.`, fix);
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

/** UEFN notices a full rewrite, and must never compile half of one. */
function replace({ absolute, relative }: VersePath, content: string, exists: boolean): void {
  const draft = `${absolute}.${process.pid}.draft`;
  try {
    // A rename would get past the read-only flag that revision control sets.
    if (exists) accessSync(absolute, constants.W_OK);
    else mkdirSync(dirname(absolute), { recursive: true });
    writeFileSync(draft, content, { flag: 'wx', mode: exists ? statSync(absolute).mode : undefined });
    renameSync(draft, absolute);
  } catch (error) {
    const fix = 'Check that the file is not read-only or held by another program, and that the disk has room.';
    throw new Failure('write_failed', `Cannot write ${relative}: ${messageOf(error)}`, fix);
  } finally {
    removeQuietly(draft);
  }
}
