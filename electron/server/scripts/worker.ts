// The restricted process in which scripts run. It is wholly synchronous: a line in, a line out.
import { constants, readSync, writeSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { runInThisContext } from 'node:vm';

export interface Job {
  script: string;
  /** When this process ends itself, should the server have died before it could. */
  limitMs: number;
}

const buffer = Buffer.alloc(1 << 20);

/** The server sends a line only when one is awaited, so nothing ever follows it. */
function readLine(): string {
  const pieces: Buffer[] = [];
  for (;;) {
    const size = readSync(0, buffer);
    if (size === 0) process.exit(0);
    pieces.push(Buffer.from(buffer.subarray(0, size)));
    if (buffer[size - 1] === 10) return Buffer.concat(pieces).toString();
  }
}

function exchange(line: string): string {
  const data = Buffer.from(`${line}\n`);
  for (let sent = 0; sent < data.length; ) sent += writeSync(1, data, sent);
  return readLine();
}

// The permission model forbids process.binding, from which Pyodide wants only these.
Object.assign(process, { binding: () => ({ fs: constants }) });
const { loadPyodide }: typeof import('pyodide') = await import(new URL('./pyodide.mjs', import.meta.url).href);
const quiet = (): void => {};
const pyodide = await loadPyodide({
  // Left to itself it reads its folder from a stack trace, and fails on a path with parentheses.
  indexURL: fileURLToPath(new URL('.', import.meta.url)),
  jsglobals: Object.create(null),
  stdin: () => null,
  stdout: quiet,
  stderr: quiet,
});

const modules: Record<string, { name: string; source: string }> = JSON.parse(readLine());
for (const { name, source } of Object.values(modules)) {
  const path = `/home/pyodide/${name.replaceAll('.', '/')}.py`;
  pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
  pyodide.FS.writeFile(path, source);
}
const runScript = pyodide.pyimport('listener.sandbox.runner').run_script;

for (let outcome = '{}'; ; ) {
  const { script, limitMs }: Job = JSON.parse(exchange(outcome));
  Object.assign(globalThis, { job: () => runScript(script, exchange) });
  outcome = runInThisContext('job()', { timeout: limitMs });
}
