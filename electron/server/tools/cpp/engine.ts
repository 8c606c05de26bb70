import * as z from 'zod';
import type { Call } from '../../calls/call';
import { excerpt } from '../../source/edit';
import { readStored } from '../../source/text';
import { engineHeader, engineModules, engineTree, TREES } from '../../unreal/cpp/engine-source';
import { READABLE } from '../../unreal/cpp/files';
import { byPlace, searchFiles } from '../../unreal/cpp/ripgrep';
import { findSymbol, moduleOfFile } from '../../unreal/cpp/symbols';
import { type Engine, engineOf } from '../../unreal/engines';
import { unrealProjectOf } from '../../unreal/project';
import { name } from '../schema';
import { defineTool } from '../tool';
import { choice, lineRange, project } from '../unreal/inputs';

// The first search after a restart reads every header from the disk.
const SEARCH = { pack: 'cpp', effect: 'read', evidence: 'simulated', long: true, timeoutSeconds: 300 } as const;

const tree = () => choice(TREES, 'Default all, which leaves out ThirdParty.').optional();
const maxResults = (count: number) => z.int().min(1).max(2000).optional().describe(`Default ${count}.`);

async function engineFor(project: string | undefined, call: Call): Promise<Engine> {
  return engineOf(await unrealProjectOf(project, call), call.backlot.config);
}

export const engineSourceTools = [
  defineTool({
    ...SEARCH,
    name: 'read_engine_header',
    description: 'Read a header or source file of Unreal Engine itself, or some of its lines.',
    input: () => ({
      path: name('An #include path such as "GameFramework/Actor.h", a path under Engine/, or the name of a type.'),
      ...lineRange(),
      project: project(),
    }),
    summary: ({ path }) => `Read the engine's ${path}`,
    async run(args, call) {
      const { absolute, relative } = await engineHeader(await engineFor(args.project, call), args.path, call);
      const { module, include } = moduleOfFile(absolute);
      return {
        path: relative,
        module,
        include,
        ...excerpt(readStored(absolute)?.text ?? '', args.fromLine, args.toLine),
      };
    },
  }),
  defineTool({
    ...SEARCH,
    name: 'find_engine_symbol',
    description:
      "Find where Unreal Engine's headers declare a class, struct, enum, alias, delegate, macro or function, with the " +
      'module to depend on and the path to #include.',
    input: () => ({
      symbol: z
        .string()
        .trim()
        .max(200)
        .regex(/^\w+(::\w+)*$/, 'Must be a C++ name; search_engine_cpp takes any text')
        .describe('Such as "UAnimInstance", "AnimInstance" or "AActor::BeginPlay".'),
      tree: tree(),
      maxResults: maxResults(20),
      project: project(),
    }),
    summary: ({ symbol }) => `Find ${symbol} in the engine`,
    async run({ symbol, tree, maxResults = 20, project }, call) {
      const place = engineTree(await engineFor(project, call), tree);
      const { found, total } = await findSymbol(symbol, place, maxResults, call);
      return { engine: place.folder, results: found, total };
    },
  }),
  defineTool({
    ...SEARCH,
    name: 'search_engine_cpp',
    description: "Search (grep) Unreal Engine's C++ source for text or a regular expression.",
    input: () => ({
      query: name('Plain text, in any case unless it has a capital.').max(1000),
      regex: z.boolean().optional().describe("Read the query as one of ripgrep's regular expressions."),
      tree: tree(),
      subdirectory: name('A folder in that tree, such as "Engine/Classes".').optional(),
      maxResults: maxResults(50),
      project: project(),
    }),
    summary: ({ query }) => `Search the engine for ${query}`,
    async run({ query, regex, tree, subdirectory, maxResults: limit = 50, project }, call) {
      const place = engineTree(await engineFor(project, call), tree, subdirectory);
      const pattern = ['--smart-case', '--crlf', ...(regex ? [] : ['--fixed-strings']), `--regexp=${query}`];
      const hits = await searchFiles(pattern, { ...place, globs: READABLE.map((ending) => `*${ending}`), limit }, call);
      return { engine: place.folder, results: hits.sort(byPlace).slice(0, limit), truncated: hits.length > limit };
    },
  }),
  defineTool({
    ...SEARCH,
    name: 'list_engine_modules',
    description: 'List the modules of Unreal Engine and its plugins, which a Build.cs can depend on.',
    input: () => ({ filter: name('Only names that contain this.').optional(), tree: tree(), project: project() }),
    summary: () => 'List engine modules',
    async run({ filter = '', tree, project }, call) {
      const modules = await engineModules(await engineFor(project, call), tree, call);
      return { modules: modules.filter((module) => module.name.toLowerCase().includes(filter.toLowerCase())) };
    },
  }),
];
