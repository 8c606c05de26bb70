import { join, relative, resolve } from 'node:path';
import { isInside, pathWithin, type SourcePath } from '../source/paths';
import type { Project } from './project';
import { isFolder } from './walk';

/** A .verse file, existing or not, that is certainly inside the project's content folder. */
export function versePath({ root, content }: Project, given: string): SourcePath {
  const inRoot = resolve(root, given.replaceAll('\\', '/'));
  // "Content/a.verse" is counted from the root, unless there really is such a folder within the content.
  const fromRoot = isInside(content, inRoot) && !isFolder(join(content, relative(root, content)));
  return pathWithin(
    { folder: content, title: "the project's content folder", extensions: ['.verse'], example: 'Game/manager.verse' },
    fromRoot ? inRoot : given,
  );
}
