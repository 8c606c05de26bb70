import { join } from 'node:path';
import type { Call } from '../../calls/call';
import { Failure } from '../../calls/failure';

export interface Hit {
  /** From the folder that was searched, with forward slashes. */
  file: string;
  line: number;
  text: string;
}

export interface Search {
  folder: string;
  /** Inside `folder`. All must exist. */
  paths: string[];
  globs: string[];
  limit: number;
}

// A source build's .gitignore lists nearly everything, and its binaries and content are most of the tree.
const COMMON = ['--no-config', '--no-ignore', '--no-messages', '--path-separator=/', '--glob-case-insensitive'];
const SKIPPED = ['--glob=!**/Intermediate/Build/'];
const MAX_COLUMNS = 400;

/** Stops ripgrep as soon as it has given more than `limit` lines. */
async function linesFrom(args: string[], { folder, paths, globs, limit }: Search, call: Call): Promise<string[]> {
  if (paths.length === 0) return [];
  const { spawn } = await import('node:child_process');
  const { assets, platform } = call.backlot.config;
  const all = [...COMMON, ...globs.map((glob) => `--glob=${glob}`), ...SKIPPED, ...args, '--', ...paths];
  const child = spawn(join(assets, 'unreal', platform === 'win32' ? 'rg.exe' : 'rg'), all, {
    cwd: folder,
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
    signal: call.signal,
    timeout: Math.max(1, call.deadline - Date.now()),
  });
  const lines: string[] = [];
  let [partial, complaint] = ['', ''];
  child.stdout.setEncoding('utf8').on('data', (text: string) => {
    const parts = (partial + text).split('\n');
    partial = parts.pop() ?? '';
    if (lines.length <= limit && lines.push(...parts) > limit) child.kill();
  });
  child.stderr.setEncoding('utf8').on('data', (text: string) => (complaint += text));
  const code = await new Promise((resolve, reject) => child.once('close', resolve).once('error', reject));
  if (code === null && lines.length <= limit) {
    throw new Failure(
      'timeout',
      'The search took too long.',
      'Narrow it to a tree, or try again now that files are cached.',
    );
  }
  if (code === 2 && complaint) {
    throw new Failure('invalid_arguments', complaint.replace(/^rg: /, '').trim().slice(0, 600), 'Correct the query.');
  }
  return lines;
}

export async function searchFiles(pattern: string[], search: Search, call: Call): Promise<Hit[]> {
  const format = [
    '--null',
    '--line-number',
    '--with-filename',
    `--max-columns=${MAX_COLUMNS}`,
    '--max-columns-preview',
  ];
  const lines = await linesFrom([...format, ...pattern], search, call);
  return lines.flatMap((found) => {
    const [, file, line, text = ''] = /^(?:\.\/)?([^\0]*)\0(\d+):(.*)/s.exec(found) ?? [];
    return file ? { file, line: Number(line), text: text.trim() } : [];
  });
}

export async function listFiles(search: Search, call: Call): Promise<string[]> {
  return (await linesFrom(['--files'], search, call)).map((file) => file.replace(/^\.\//, '')).sort();
}

export const byPlace = (a: Hit, b: Hit): number => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1);
