import { lstatSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { Failure } from '../calls/failure';
import type { Project } from './project';
import { isFolder, isVerse, kindOf } from './walk';

export interface VersePath {
  absolute: string;
  /** From the content folder, with forward slashes. */
  relative: string;
}

const DEVICE_NAME = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)/i;

/** Windows' rules apply everywhere, since that is where the project will be opened. */
function windowsObjection(name: string): string | undefined {
  if (DEVICE_NAME.test(name)) return 'is the name of a device on Windows';
  if (/[<>:"|?*\p{Cc}]/u.test(name)) return 'holds a character that Windows does not allow in a name';
  if (/[. ]$/.test(name)) return 'ends in a dot or a space, which Windows drops';
  return name.length > 240 ? 'is too long' : undefined;
}

function isInside(folder: string, path: string): boolean {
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

/** A .verse file, existing or not, that is certainly inside the project's content folder. */
export function versePath({ root, content }: Project, given: string): VersePath {
  const fix = `Give a path such as "Game/manager.verse", relative to ${content}.`;
  const shown = `"${given.slice(0, 300)}"`;
  const outside = new Failure('outside_project', `${shown} leads outside the project's content folder.`, fix);
  const path = given.replaceAll('\\', '/');
  // "Content/a.verse" is counted from the root, unless there really is such a folder within the content.
  const fromRoot = isInside(content, resolve(root, path)) && !isFolder(join(content, relative(root, content)));
  const absolute = resolve(fromRoot ? root : content, path);
  if (!isInside(content, absolute)) throw outside;
  const names = relative(content, absolute).split(sep);
  for (const name of names) {
    const objection = windowsObjection(name);
    if (objection) throw new Failure('bad_path', `"${name.slice(0, 80)}" ${objection}.`, fix);
  }
  if (escapesByLink(content, absolute)) throw outside;
  // A link inside the project stands for its target, which must pass too.
  const real = kindOf(absolute) ? realpathSync.native(absolute) : absolute;
  if (!isVerse(absolute) || !isVerse(real) || isFolder(absolute)) {
    throw new Failure('bad_path', `${shown} is not a .verse file.`, fix);
  }
  return { absolute: real, relative: names.join('/') };
}
