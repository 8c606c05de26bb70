// The least that any server on the official SDK must do: pass a call to floor_listener.py and its answer back.
import { connect, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { Server } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

const waiting = new Map<number, (line: string) => void>();
let socket: Socket | undefined;
let calls = 0;

function ask(args: object | undefined): Promise<string> {
  if (!socket) {
    socket = connect({ host: '127.0.0.1', port: Number(process.env.FLOOR_PORT), noDelay: true }).unref();
    createInterface(socket).on('line', (line) => waiting.get(JSON.parse(line).id)?.(line));
  }
  socket.write(`${JSON.stringify({ id: ++calls, ...args })}\n`);
  return new Promise((resolve) => waiting.set(calls, resolve));
}

process.stdout.setMaxListeners(0);
serveStdio(() => {
  const server = new Server({ name: 'floor', version: '1' }, { capabilities: { tools: {} } });
  server.setRequestHandler('tools/list', () => ({ tools: [{ name: 'echo', inputSchema: { type: 'object' } }] }));
  server.setRequestHandler('tools/call', async ({ params }) => ({
    content: [{ type: 'text', text: await ask(params.arguments) }],
  }));
  return server;
});
