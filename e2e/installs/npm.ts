import { exec } from 'node:child_process';
import { promisify } from 'node:util';

/** Through a shell, since npm is a batch file on Windows, and without what an outer `npm run` has set for its own package. */
export async function shell(command: string, cwd: string): Promise<string> {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|NODE_ENV$|VITEST)/.test(name),
  );
  const { stdout } = await promisify(exec)(command, { cwd, env: Object.fromEntries(inherited), maxBuffer: 64e6 });
  return stdout;
}

export const INSTALL = 'npm install --no-audit --no-fund --loglevel=error';
