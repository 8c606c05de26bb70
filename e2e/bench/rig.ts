import { connect } from 'node:net';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { DIST, ROOT } from '../../build/paths';
import { BACKLOT, freePort, Home, until } from '../support/home';
import { blenders, python, screenFor } from '../support/programs';
import { type ServerEntry, Session, type ToolCall } from './measure';

export type Host = { kind: 'blender'; headless: boolean } | { kind: 'simulator'; tick_hz: number };

export function tool(name: string, args: object = {}): ToolCall {
  return { name: 'call_tool', arguments: { name, args } };
}

export function accepts(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1', () => resolve(Boolean(socket.end()))).on('error', () => resolve(false));
  });
}

/** Backlot and the floor, each with an editor of its own, in a temporary home. */
export class Rig {
  readonly home = new Home();

  get entry(): ServerEntry {
    return { command: process.execPath, args: [BACKLOT, 'mcp'], env: this.home.env };
  }

  async open(entry: ServerEntry): Promise<Session> {
    const session = await Session.open(entry);
    this.home.onClose(() => session.client.close());
    return session;
  }

  async backlot(host: Host, project?: string): Promise<Session> {
    await this.prepare(host);
    const session = await this.open(this.entry);
    await session.call(tool('editor_start', { ...host, project }));
    return session;
  }

  async floor(host: Host): Promise<Session> {
    await this.prepare(host);
    const port = await freePort();
    const env = { ...this.home.env, FLOOR_PORT: String(port) };
    const listener = join(ROOT, 'e2e/bench/floor_listener.py');
    const simulator = [
      '-B',
      join(DIST, 'listener/simulator/run.py'),
      `--project=${join(this.home.path, 'Floor')}`,
      `--script=${listener}`,
    ];
    const editor =
      host.kind === 'blender'
        ? this.home.spawn(blenders()[0] as string, [...(host.headless ? ['-b'] : []), '--python', listener], env)
        : this.home.spawn((await python()) as string, [...simulator, `--tick-hz=${host.tick_hz}`], env);
    editor.stdout.resume();
    await until(() => accepts(port), 60_000);
    const outfile = join(this.home.path, 'floor-server.cjs');
    buildSync({
      entryPoints: [join(ROOT, 'e2e/bench/floor-server.ts')],
      outfile,
      bundle: true,
      minify: true,
      platform: 'node',
    });
    return this.open({ command: process.execPath, args: [outfile], env });
  }

  private async prepare(host: Host): Promise<void> {
    if (host.kind === 'blender' && !host.headless && !this.home.env.DISPLAY) {
      Object.assign(this.home.env, await screenFor(this.home));
    }
  }
}

export async function withRig(work: (rig: Rig) => Promise<void>): Promise<void> {
  const rig = new Rig();
  try {
    await work(rig);
  } finally {
    await rig.home.close();
  }
}
