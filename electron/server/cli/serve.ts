import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createAdaptorServer } from '@hono/node-server';
import { Backlot } from '../backlot';
import { Failure } from '../calls/failure';
import { createApp } from '../http/app';
import type { Config } from '../state/config';
import { messageOf } from '../state/files';
import { exitCleanly, onStopSignal } from './exit';

/** Fixed, so that a client's config and an open tab keep working after a restart. */
const DEFAULT_PORT = 8760;

function listen(server: Server, port: number): Promise<void> {
  return new Promise((resolve, reject) => server.once('error', reject).listen(port, '127.0.0.1', resolve));
}

export interface ServeOptions {
  port?: number;
  /** Exit when stdin ends: it is how a supervisor stops us, and how we learn that it has died. */
  supervised?: boolean;
}

/** Returns the panel's address. */
export async function serveCommand(config: Config, { port, supervised }: ServeOptions): Promise<string> {
  const backlot = new Backlot(config);
  const keys = { panel: backlot.secrets.key('panel'), mcp: backlot.secrets.key('mcp') };
  const server = createAdaptorServer({ fetch: createApp(backlot, keys).fetch }) as Server;
  await listen(server, port ?? DEFAULT_PORT).catch((error) => {
    if (port === undefined) return listen(server, 0);
    throw new Failure(
      'port_taken',
      `Cannot listen on port ${port}: ${messageOf(error)}.`,
      'Choose another with --port.',
    );
  });
  const exit = exitCleanly(backlot);
  const stop = (): void => {
    server.closeAllConnections();
    exit();
  };
  onStopSignal(stop);
  if (supervised) process.stdin.once('close', stop).resume();
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const url = `${origin}/${keys.panel}/`;
  console.log(JSON.stringify({ url, mcpUrl: `${origin}/mcp`, mcpKey: keys.mcp }));
  return url;
}
