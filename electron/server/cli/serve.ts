import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { createAdaptorServer } from '@hono/node-server';
import { Supervisor } from '../../supervisor/supervisor';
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

/** This process stays, so that whoever started it can still stop it, and its successor with it. */
function superviseSuccessor({ assets, env }: Config, port: number): void {
  const args = [join(assets, 'backlot.cjs'), 'serve', '--supervised', '--port', String(port)];
  const supervisor = new Supervisor({ command: process.execPath, args, env });
  supervisor.on('state', (state) => {
    if (state.phase !== 'failed') return;
    console.error(`backlot: ${state.lastError}`);
    process.exit(1);
  });
  void supervisor.start();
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
  const restart = async (): Promise<void> => {
    if (supervised) return stop();
    const { port: held } = server.address() as AddressInfo;
    server.close();
    server.closeAllConnections();
    await backlot.close();
    superviseSuccessor(config, held);
  };
  const server = createAdaptorServer({ fetch: createApp(backlot, keys, restart).fetch }) as Server;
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
