import { copyFileSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { rgPath } from '@vscode/ripgrep';
import { buildSync } from 'esbuild';
import { DIST, ROOT } from './paths';
import { FOR_NODE } from './server';

const PARSER_FILES = [
  'web-tree-sitter/web-tree-sitter.cjs',
  'web-tree-sitter/web-tree-sitter.wasm',
  '@vscode/tree-sitter-wasm/wasm/tree-sitter-c-sharp.wasm',
];

/** The programs and grammars that the Unreal project tools run. */
export function copyProjectAssets(): void {
  const folder = join(DIST, 'unreal');
  mkdirSync(folder);
  for (const file of [rgPath, ...PARSER_FILES.map((name) => join(ROOT, 'node_modules', name))]) {
    copyFileSync(file, join(folder, basename(file)));
  }
  buildSync({
    ...FOR_NODE,
    entryPoints: ['electron/server/unreal/jobs/runner.ts'],
    outfile: join(folder, 'runner.cjs'),
  });
}
