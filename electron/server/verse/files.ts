import { Failure } from '../calls/failure';
import { type FileChange, writeSources } from '../source/changes';
import { type Edit, edited, missing } from '../source/edit';
import type { SourcePath } from '../source/paths';
import { decode, readBytes, type Stored } from '../source/text';
import type { Config } from '../state/config';
import { isDigest } from './walk';

function readUtf8({ absolute, relative }: SourcePath): Stored | undefined {
  const bytes = readBytes(absolute);
  const stored = bytes && decode(bytes);
  if (!stored || stored.encoding === 'utf8') return stored;
  throw new Failure('bad_encoding', `${relative} is not UTF-8 text.`, 'Save it as UTF-8 in your editor.');
}

export function readVerse(path: SourcePath): string {
  const stored = readUtf8(path);
  if (!stored) throw missing(path);
  return stored.text;
}

export function writeVerse(path: SourcePath, edit: Edit, config: Config): FileChange[] {
  if (isDigest(path.absolute)) {
    throw new Failure('read_only', `${path.relative} is a digest, which UEFN generates.`, 'Write to another file.');
  }
  return writeSources([{ path, text: edited(path, readUtf8(path)?.text ?? null, edit) }], config);
}
