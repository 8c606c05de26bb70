// Installs the locked packages when they are missing or out of date. Plain JavaScript, as it runs before any are there.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

// npm writes this file at the end of every install.
const installed = statSync('node_modules/.package-lock.json', { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (installed + 2000 < statSync('package-lock.json').mtimeMs) {
  console.error('Installing packages…');
  // Through a shell, because npm is a batch file on Windows.
  // `npm install --global` from a git address builds a clone with that flag still set.
  const command = 'npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error';
  process.exit(spawnSync(command, { shell: true, stdio: 'inherit' }).status ?? 1);
}
