import { spawnSync } from 'node:child_process';
import { ROOT } from './paths';

/** Through a shell, since package commands are batch files on Windows. Only for commands written in our own source. */
export function run(command: string, quietly = false): boolean {
  if (!quietly) console.log(`\n> ${command}`);
  return spawnSync(command, { cwd: ROOT, shell: true, stdio: 'inherit' }).status === 0;
}

/** Runs every command, and fails at the end if any did. */
export function runAll(commands: string[]): void {
  const failed = commands.filter((command) => !run(command));
  if (failed.length === 0) return;
  console.error(`\nFailed: ${failed.join('; ')}`);
  process.exitCode = 1;
}
