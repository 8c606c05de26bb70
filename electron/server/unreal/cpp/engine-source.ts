import { basename, dirname, isAbsolute, join, posix, resolve } from 'node:path';
import type { Call } from '../../calls/call';
import { Failure } from '../../calls/failure';
import { isInside, pathWithin, type SourcePath } from '../../source/paths';
import { isFolder, kindOf } from '../../verse/walk';
import { findPath } from '../config-layers';
import type { Engine } from '../engines';
import { BUILD_FILE } from '../modules';
import { READABLE } from './files';
import { listFiles, type Search } from './ripgrep';
import { findSymbol } from './symbols';

export const TREES = ['Runtime', 'Editor', 'Developer', 'Programs', 'Plugins', 'ThirdParty', 'all'] as const;
export type Tree = (typeof TREES)[number];

/** The folders to search, counted from Engine/. `all` leaves out third parties' code. */
export function engineTree({ root }: Engine, tree: Tree = 'all', subdirectory = ''): Pick<Search, 'folder' | 'paths'> {
  const folder = join(root, 'Engine');
  const trees = tree === 'all' ? TREES.slice(0, 5) : [tree];
  const tops = trees.map((name) => (name === 'Plugins' ? name : `Source/${name}`));
  const below = posix.normalize(subdirectory.replaceAll('\\', '/') || '.');
  // A subdirectory may be given from its tree, from Source or from Engine.
  const wanted =
    below === '.' ? tops : [...tops, 'Source', '.'].map((top) => posix.join(top, below).replace(/\/$/, ''));
  const paths = wanted.filter(
    (path) => tops.some((top) => `${path}/`.startsWith(`${top}/`)) && isFolder(join(folder, path)),
  );
  if (paths.length) return { folder, paths: [...new Set(paths)] };
  const message = `${folder} has no ${subdirectory ? `folder "${subdirectory.slice(0, 200)}" in ` : ''}${tops.join(', ')}.`;
  const fix = subdirectory
    ? 'list_engine_modules shows its folders.'
    : 'Tick "Engine Source" in the launcher\'s options for it.';
  throw new Failure('not_found', message, fix);
}

/** From a path under Engine or Engine/Source, an #include path, a file's name or a type's name. */
export async function engineHeader(engine: Engine, given: string, call: Call): Promise<SourcePath> {
  const folder = join(engine.root, 'Engine');
  const within = (path: string): SourcePath =>
    pathWithin({ folder, title: 'the engine', extensions: READABLE, example: 'GameFramework/Actor.h' }, path);
  const path = given.replaceAll('\\', '/');
  if (/^\w+$/.test(path)) {
    const [first] = (await findSymbol(path, engineTree(engine), 1, call)).found;
    if (first) return within(first.file);
  } else {
    within(path);
    const direct = isAbsolute(path)
      ? [resolve(path)]
      : [folder, join(folder, 'Source'), engine.root].map((base) => findPath(base, path));
    const found = direct.find((file) => file && kindOf(file) === 'file' && isInside(folder, file));
    if (found) return within(found);
    const glob = `**/${path.replace(/[[\]{}*?!]/g, '[$&]')}`;
    const files = await listFiles({ ...engineTree(engine), globs: [glob], limit: 50 }, call);
    const exact = files.filter((file) => /\/(Public|Classes)\/$/.test(file.slice(0, -path.length)));
    const [only, second] = exact.length ? exact : files;
    if (only && !second) return within(only);
    if (only)
      throw new Failure('ambiguous_path', `Several files end in ${path}.`, 'Pass one of `files`.', 'not_run', {
        files,
      });
  }
  throw new Failure(
    'not_found',
    `The engine has no ${path.slice(0, 200)}.`,
    'find_engine_symbol finds the header of a name.',
  );
}

export async function engineModules(
  engine: Engine,
  tree: Tree | undefined,
  call: Call,
): Promise<{ name: string; tree: string; path: string }[]> {
  const files = await listFiles({ ...engineTree(engine, tree), globs: ['*.Build.cs'], limit: Infinity }, call);
  return files.map((file) => ({
    name: basename(file).replace(BUILD_FILE, ''),
    tree: file.replace(/^Source\//, '').split('/')[0] as string,
    path: dirname(file),
  }));
}
