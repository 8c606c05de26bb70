import { messageOf, readText } from '../state/files';
import { classesOf, type VerseClass } from './classes';
import { parseDeclarations } from './declarations';
import { scan } from './source';
import type { ParsedFile } from './symbols';
import { filesIn, isDigest, isVerse, stampOf } from './walk';

export type { VerseClass, VerseField } from './classes';

export interface VerseIndex {
  classes: VerseClass[];
  /** Files whose classes are missing from `classes`. */
  unreadable: { file: string; reason: string }[];
}

interface Cached extends VerseIndex {
  files: Map<string, { stamp: string; parsed: ParsedFile }>;
}

const MAX_PROJECTS = 8;
const cache = new Map<string, Cached>();

/** The same array for as long as no Verse file changes, so it must not be modified. */
export function editableClasses(contentFolder: string): VerseClass[] {
  return indexVerse(contentFolder).classes;
}

export function indexVerse(contentFolder: string): VerseIndex {
  const before = cache.get(contentFolder);
  const files: Cached['files'] = new Map();
  const unreadable: VerseIndex['unreadable'] = [];
  let parsedAny = false;
  for (const path of filesIn(contentFolder, (name) => isVerse(name) && !isDigest(name))) {
    try {
      const stamp = stampOf(`${contentFolder}/${path}`);
      const known = before?.files.get(path);
      files.set(path, known?.stamp === stamp ? known : { stamp, parsed: parseFile(contentFolder, path) });
      parsedAny ||= known?.stamp !== stamp;
    } catch (error) {
      unreadable.push({ file: path, reason: messageOf(error) });
    }
  }
  const unchanged = before && !parsedAny && before.files.size === files.size;
  const classes = unchanged ? before.classes : classesOf([...files.values()].map(({ parsed }) => parsed));
  cache.delete(contentFolder);
  cache.set(contentFolder, { files, classes, unreadable });
  if (cache.size > MAX_PROJECTS) cache.delete(cache.keys().next().value as string);
  return { classes, unreadable };
}

function parseFile(contentFolder: string, path: string): ParsedFile {
  const text = readText(`${contentFolder}/${path}`) ?? '';
  if (text.includes('\0')) throw new Error('It is not UTF-8 text. Save it as UTF-8.');
  return { path, ...parseDeclarations(scan(text)) };
}
