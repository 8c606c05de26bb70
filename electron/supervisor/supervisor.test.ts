import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { ROOT } from '../../build/paths';
import { connect } from '../../e2e/support/agent';
import { newHome, PYTHON } from '../../e2e/support/fixtures';
import { BACKLOT, until } from '../../e2e/support/home';
import { pidExists, stillRuns } from '../server/editors/process';
import { type ServerState, Supervisor } from './supervisor';

const SERVE = [BACKLOT, 'serve', '--port', '0', '--supervised'];
const ANNOUNCE = 'console.log(JSON.stringify({ url: "http://127.0.0.1:1/" }));';

function supervise(args: string[], options = {}) {
  const home = newHome();
  const supervisor = new Supervisor({ command: process.execPath, args, env: home.env, firstDelayMs: 10, ...options });
  const states: ServerState[] = [];
  supervisor.on('state', (state) => states.push(state));
  home.onClose(() => supervisor.stop());
  void supervisor.start();
  const reaches = (phase: string, times = 1): Promise<any> =>
    until(() => states.filter((state) => state.phase === phase)[times - 1]);
  return { home, supervisor, states, reaches };
}

test('restarts the real server after a crash, and stops it politely', async () => {
  const { supervisor, states, reaches } = supervise(SERVE);
  process.kill((await reaches('running')).pid, 'SIGKILL');
  const second = await reaches('running', 2);
  expect((await fetch(second.url)).status).toBe(200);
  await supervisor.stop();
  expect(pidExists(second.pid)).toBe(false);
  expect(states.map(({ phase }) => phase)).toEqual(['starting', 'running', 'restarting', 'running', 'stopped']);
});

test('gives up on a crash loop with the last error, after ever longer waits, and can be started again', async () => {
  const { supervisor, reaches } = supervise(['-e', 'console.error("disk on fire"); process.exit(3)'], {
    maxCrashes: 4,
    firstDelayMs: 100,
  });
  const began = Date.now();
  expect((await reaches('failed')).lastError).toMatch(/code 3.\ndisk on fire/);
  expect(Date.now() - began).toBeGreaterThanOrEqual(100 + 200 + 400);
  await supervisor.start();
  await reaches('restarting', 4);
});

test('a long run clears the count of crashes', async () => {
  const { states, reaches } = supervise(['-e', `${ANNOUNCE} setTimeout(() => process.exit(1), 60)`], {
    maxCrashes: 2,
    stableMs: 50,
  });
  await reaches('running', 4);
  expect(states.map(({ phase }) => phase)).not.toContain('failed');
});

test.each([
  ['is missing', [], { command: 'no-such-program' }, 'could not be started'],
  ['never announces itself', ['-e', 'setInterval(() => {}, 1000)'], { startTimeoutMs: 200 }, 'did not start in time'],
  ['prints nonsense', ['-e', 'console.log("hi"); setInterval(() => {}, 1000)'], {}, 'did not announce'],
])('explains a server that %s', async (_, args, options, cause) => {
  expect((await supervise(args, { maxCrashes: 1, ...options }).reaches('failed')).lastError).toContain(cause);
});

test('kills a server that ignores the polite stop, and two restarts at once leave one server', async () => {
  const { supervisor, states, reaches } = supervise(['-e', `${ANNOUNCE} setInterval(() => {}, 1000)`], {
    stopTimeoutMs: 100,
  });
  await reaches('running');
  await Promise.all([supervisor.start(), supervisor.start()]);
  await reaches('running', 2);
  await supervisor.stop();
  const pids = states.flatMap((state) => (state.phase === 'running' ? state.pid : []));
  expect(pids.map(pidExists)).toEqual([false, false]);
});

test('leaves no orphan when it is killed itself', async () => {
  const home = newHome();
  const script = `const { Supervisor } = await import(${JSON.stringify(pathToFileURL(join(ROOT, 'electron/supervisor/supervisor.ts')))});
    const supervisor = new Supervisor({ command: process.execPath, args: ${JSON.stringify(SERVE)} });
    supervisor.on('state', ({ pid }) => pid && console.log(String(pid))).start();`;
  const parent = home.spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script]);
  const pid = Number(await once(createInterface(parent.stdout), 'line'));
  expect(pidExists(pid)).toBe(true);
  parent.kill('SIGKILL');
  await until(async () => !(await stillRuns(pid, Date.now(), process.platform)));
});

test.skipIf(!PYTHON)('an editor started from the panel outlives the server', async () => {
  const { home, supervisor, reaches } = supervise(SERVE);
  const body = JSON.stringify({ name: 'editor_start', args: { kind: 'simulator' } });
  await fetch(`${(await reaches('running')).url}api/call`, { method: 'POST', body });
  await supervisor.stop();
  expect((await (await connect(home)).ok('ping')).pong).toBe(true);
});
