import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { filesUnder, ROOT } from './paths';

/** Copied into dist as files, and imported by nothing there. */
const COPIED = ['pyodide', '@vscode/ripgrep', '@vscode/tree-sitter-wasm', 'web-tree-sitter'];
const IMPORT = /(?:from |import[ (])['"]((?:@[\w.-]+\/)?\w[\w.-]*)['"/]/g;

function folderOf(name: string, from: string): string | undefined {
  const folder = join(from, 'node_modules', name);
  if (existsSync(join(folder, 'package.json'))) return folder;
  return dirname(from) === from ? undefined : folderOf(name, dirname(from));
}

/** The licences of the packages that the product imports, and of all that those depend on. Bundling would drop them. */
export function thirdPartyNotices(): string {
  const notices = new Map<string, string>();
  const visit = (name: string, from: string): void => {
    const folder = folderOf(name, from);
    if (!folder || notices.has(folder) || name === 'electron' || name.startsWith('@types/')) return;
    const { version, license, dependencies = {} } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const texts = readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && /^(licen[cs]e|notice)/i.test(entry.name))
      .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim());
    notices.set(folder, [`==== ${name} ${version} (${license})`, ...texts].join('\n\n'));
    for (const dependency of Object.keys(dependencies)) visit(dependency, folder);
  };
  const sources = ['electron', 'renderer', 'shared'].flatMap((folder) =>
    filesUnder(folder, /(?<!\.test)\.(tsx?|css)$/),
  );
  const imported = sources.flatMap((file) =>
    [...readFileSync(file, 'utf8').matchAll(IMPORT)].map((match) => match[1] as string),
  );
  for (const name of new Set([...COPIED, ...imported])) visit(name, ROOT);
  return `Backlot includes parts of these packages.\n\n${[...notices.values()].sort().join('\n\n')}\n`;
}
