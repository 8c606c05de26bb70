import { basename, dirname, join, relative } from 'node:path';
import type { Call } from '../../calls/call';
import { listFolder } from '../../state/files';
import { BUILD_FILE } from '../modules';
import { byPlace, type Hit, type Search, searchFiles } from './ripgrep';

export interface Declaration extends Hit {
  name: string;
  kind: string;
  module?: string;
  /** What to write in an #include. Missing where the header is private to its module. */
  include?: string;
}

type Place = Pick<Search, 'folder' | 'paths'>;

const MAX_HITS = 20_000;
const KINDS = ['class', 'struct', 'enum', 'union', 'namespace', 'alias', 'delegate', 'macro', 'function', 'variable'];
const STATEMENT = /^(return|else|new|delete|throw|case|goto|co_\w+|friend)\b/;
const HEADER_GLOBS = ['*.h', '*.hpp', '*.inl'];

/** The module that holds a file, and how others include it. */
export function moduleOfFile(file: string): { module?: string; include?: string; moduleFolder?: string } {
  for (let folder = dirname(file); dirname(folder) !== folder; folder = dirname(folder)) {
    const module = listFolder(folder)
      .find((name) => BUILD_FILE.test(name))
      ?.replace(BUILD_FILE, '');
    if (!module) continue;
    const [first = '', ...rest] = relative(folder, file).split(/[\\/]/);
    const flat = [basename(folder), first, ...rest];
    const parts = /^(Public|Classes|Internal)$/i.test(first) ? rest : /^Private$/i.test(first) ? undefined : flat;
    return { module, include: parts?.join('/'), moduleFolder: folder };
  }
  return {};
}

/** Each pattern has the name as its first group. They suit both ripgrep and JavaScript. */
function patterns(name: string, isMember: boolean): [kind: string | undefined, pattern: string][] {
  // People leave out the prefix of a type, as Blueprints do.
  const type = `([AUFEIST]?${name})`;
  const words = String.raw`(?:[\w:<>,*&\[\]]+[ \t]+)+[*&]*`;
  const decorations = String.raw`(?:(?:[A-Z][A-Z_0-9]+(?:\(.*\))?|alignas\(.*\)|class|struct)[ \t]+)*`;
  return [
    [
      undefined,
      String.raw`(?:template[ \t]*<.*>[ \t]*)?(?:class|struct|enum|union|namespace)[ \t]+${decorations}${type}[ \t]*(?:final\b|:[^:;][^;]*$|:\r?$|\{|/[/*]|\r?$)`,
    ],
    ['alias', String.raw`(?:template[ \t]*<.*>[ \t]*)?using[ \t]+${type}[ \t]*=`],
    ['alias', String.raw`typedef[ \t].*[ \t*&>]${type}[ \t]*;`],
    ['delegate', String.raw`DECLARE_\w*(?:DELEGATE|EVENT)\w*[ \t]*\([ \t]*${type}[ \t]*[,)]`],
    ['delegate', String.raw`DECLARE_\w*(?:RetVal|EVENT)\w*[ \t]*\([^,]*,[ \t]*${type}[ \t]*[,)]`],
    ['macro', String.raw`#[ \t]*define[ \t]+(${name})\b`],
    ['function', String.raw`${words}(${name})[ \t]*\(`],
    [
      'variable',
      String.raw`${isMember ? '' : String.raw`(?:\w+_API[ \t]+)?extern[ \t]+`}${words}(${name})[ \t]*[;=\[{:]`,
    ],
  ];
}

async function declarationsOf(name: string, place: Place, isMember: boolean, call: Call): Promise<Declaration[]> {
  const forms = patterns(name, isMember);
  // Without Unicode classes the pattern compiles in a tenth of the time.
  const args = ['--no-unicode', `--regexp=^[ \\t]*(?:${forms.map(([, pattern]) => pattern).join('|')})`];
  const hits = await searchFiles(args, { ...place, globs: HEADER_GLOBS, limit: MAX_HITS }, call);
  const tests = forms.map(([kind, pattern]) => [kind, new RegExp(`^${pattern}`)] as const);
  return hits.flatMap((hit) => {
    for (const [kind, test] of STATEMENT.test(hit.text) || /^\*\s/.test(hit.text) ? [] : tests) {
      const found = test.exec(hit.text)?.[1];
      const keyword = /\b(class|struct|enum|union|namespace)\b/.exec(hit.text.replace(/^template.*>/, ''))?.[1];
      if (found) return { name: found, kind: kind ?? keyword ?? 'class', ...hit };
    }
    return [];
  });
}

/** Where a name, or `Class::Member`, is declared: the exact name first, types before the rest, public before private. */
export async function findSymbol(
  symbol: string,
  place: Place,
  limit: number,
  call: Call,
): Promise<{ found: Declaration[]; total: number }> {
  const [name = '', scope] = symbol.split('::').reverse();
  const owners = scope ? await declarationsOf(scope, place, false, call) : [];
  const files = [...new Set(owners.map(({ file }) => file))].slice(0, 100);
  const all = await declarationsOf(name, scope ? { ...place, paths: files } : place, Boolean(scope), call);
  const rank = (hit: Declaration): number =>
    Number(hit.name !== name) * 100 +
    KINDS.indexOf(hit.kind) * 2 +
    Number(/\/(Private|ThirdParty)\/|NoExportTypes/.test(hit.file));
  const found = all
    .sort((a, b) => rank(a) - rank(b) || byPlace(a, b))
    .slice(0, limit)
    .map((hit) => {
      const { module, include } = moduleOfFile(join(place.folder, hit.file));
      return { ...hit, module, include };
    });
  return { found, total: all.length };
}
