import { lstatSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { Failure } from '../calls/failure';
import { isFolder, kindOf } from '../verse/walk';

export interface SourcePath {
  absolute: string;
  /** From its folder, with forward slashes. */
  relative: string;
}

/** Where source files may be, and what they may be called. */
export interface SourceFolder {
  folder: string;
  /** What messages call the folder. */
  title: string;
  extensions: string[];
  example: string;
}

const DEVICE_NAME = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)/i;

/** Windows' rules apply everywhere, since that is where the project will be opened. */
function windowsObjection(name: string): string | undefined {
  if (DEVICE_NAME.test(name)) return 'is the name of a device on Windows';
  if (/[<>:"|?*\p{Cc}]/u.test(name)) return 'holds a character that Windows does not allow in a name';
  if (/[. ]$/.test(name)) return 'ends in a dot or a space, which Windows drops';
  return name.length > 240 ? 'is too long' : undefined;
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Whether a link on the way leads out of the folder, or nowhere. */
function escapesByLink(folder: string, path: string): boolean {
  for (let step = path; relative(folder, step) !== ''; step = dirname(step)) {
    if (kindOf(step)) return !isInside(realpathSync.native(folder), realpathSync.native(step));
    if (isFolder(dirname(step)) && lstatSync(step, { throwIfNoEntry: false })) return true;
  }
  return false;
}

/** A source file, existing or not, that is certainly inside the folder. */
export function pathWithin({ folder, title, extensions, example }: SourceFolder, given: string): SourcePath {
  const fix = `Give a path such as "${example}", relative to ${folder}.`;
  const shown = `"${given.slice(0, 300)}"`;
  const outside = new Failure('outside_project', `${shown} leads outside ${title}.`, fix);
  const absolute = resolve(folder, given.replaceAll('\\', '/'));
  if (!isInside(folder, absolute)) throw outside;
  const names = relative(folder, absolute).split(sep);
  for (const name of names) {
    const objection = windowsObjection(name);
    if (objection) throw new Failure('bad_path', `"${name.slice(0, 80)}" ${objection}.`, fix);
  }
  if (escapesByLink(folder, absolute)) throw outside;
  // A link inside the folder stands for its target, which must pass too.
  const real = kindOf(absolute) ? realpathSync.native(absolute) : absolute;
  const isSource = (path: string): boolean => extensions.some((extension) => path.toLowerCase().endsWith(extension));
  if (!isSource(absolute) || !isSource(real) || isFolder(absolute)) {
    const kinds = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(extensions);
    throw new Failure('bad_path', `${shown} is not a ${kinds} file.`, fix);
  }
  return { absolute: real, relative: names.join('/') };
}
