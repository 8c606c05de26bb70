// Ruff's own WebAssembly build, which comes from npm like the other checkers but has no command line.
import { readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { type Diagnostic, PositionEncoding, Workspace } from '@astral-sh/ruff-wasm-nodejs';
import { parse } from 'smol-toml';
import { filesUnder, ROOT } from './paths';

const settings = parse(readFileSync(join(ROOT, 'ruff.toml'), 'utf8'));
const ruff = new Workspace(JSON.parse(JSON.stringify(settings)), PositionEncoding.Utf16);

for (const path of ['listener', 'build', 'e2e', 'electron'].flatMap((folder) => filesUnder(folder, /\.py$/))) {
  const source = readFileSync(path, 'utf8');
  const formatted = ruff.format(source);
  const write = process.argv.includes('--write');
  if (write && formatted !== source) writeFileSync(path, formatted);
  const problems = (ruff.check(write ? formatted : source) as Diagnostic[])
    // This build is given no file name, so it cannot know that a package's imports are its exports.
    .filter(({ code }) => !(code === 'F401' && path.endsWith('__init__.py')))
    .map(({ code, message, start_location }) => `${start_location.row}: ${code} ${message}`);
  if (!write && formatted !== source) problems.push('1: not formatted; run `npm run format`');
  for (const problem of problems) console.error(`${relative(ROOT, path)}:${problem}`);
  if (problems.length) process.exitCode = 1;
}
