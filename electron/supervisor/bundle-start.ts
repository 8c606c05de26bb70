// What Claude Desktop runs from the .mcpb bundle. Its own Node is part of the app and cannot be started as a program,
// which scripts and jobs need, so the server runs on the Node in the bundle.
import { spawn } from 'node:child_process';
import { chmodSync, statSync } from 'node:fs';
import { join } from 'node:path';

// The build fills these in.
declare const NODE_NAME: string;
declare const PROGRAMS: string[];

const folder = join(__dirname, 'server');
// Unpacking may have dropped their permissions.
for (const path of PROGRAMS.map((name) => join(folder, name)))
  if (!(statSync(path).mode & 0o100)) chmodSync(path, 0o755);

const server = spawn(join(folder, NODE_NAME), [join(folder, 'backlot.cjs'), 'mcp'], { windowsHide: true });
// Inside Claude Desktop these streams are not the process's own, so a child cannot inherit them.
process.stdin.on('data', (data) => server.stdin.write(data)).on('end', () => server.stdin.end());
server.stdin.on('error', () => {});
server.stdout.setEncoding('utf8').on('data', (text) => process.stdout.write(text));
server.stderr.setEncoding('utf8').on('data', (text) => process.stderr.write(text));
server.once('close', (code) => process.exit(code ?? 1));
