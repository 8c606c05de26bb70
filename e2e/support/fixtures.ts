import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { DIST } from '../../build/paths';
import { type AgentOptions, connect } from './agent';
import { Home, until } from './home';
import { python } from './programs';

export const PYTHON = await python();
export const LISTENER = join(DIST, 'uefn_listener.py');

export function newHome(env?: Record<string, string>): Home {
  const home = new Home(env);
  onTestFinished(() => home.close());
  return home;
}

export async function withSimulator(options: AgentOptions & { tick_hz?: number } = {}) {
  const home = newHome();
  const starter = await connect(home, options.env ? { name: 'starter' } : options);
  const editor = await starter.start('simulator', { tick_hz: options.tick_hz });
  return { home, editor, agent: options.env ? await connect(home, options) : starter };
}

/** A simulator that Backlot did not start, as when a person runs the listener by hand. Resolves to its log so far. */
export async function simulatorByHand(
  home: Home,
  env: Record<string, string> = {},
  name = 'Island',
  script = LISTENER,
) {
  const args = ['-B', '-X', 'utf8', join(DIST, 'listener/simulator/run.py'), `--project=${join(home.path, name)}`];
  const child = home.spawn(PYTHON as string, [...args, `--script=${script}`], env);
  let log = '';
  child.stdout.setEncoding('utf8').on('data', (text) => (log += text));
  child.stderr.pipe(process.stderr);
  const port = Number((await until(() => /listening on 127\.0\.0\.1:(\d+)/.exec(log)))[1]);
  return { child, port, log };
}
