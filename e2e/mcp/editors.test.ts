import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { pidExists } from '../../electron/server/editors/process';
import { connect } from '../support/agent';
import { newHome, PYTHON, simulatorByHand, withSimulator } from '../support/fixtures';
import { COUNT, gate } from '../support/gate';
import { until } from '../support/home';

const CUBE = { mesh_path: '/Engine/BasicShapes/Cube', location: [0, 0, 0] };

describe.skipIf(!PYTHON)('editors', () => {
  test('two clients share one editor, and it outlives the server that started it', async () => {
    const { home, agent: starter, editor } = await withSimulator();
    await starter.client.close();
    const agents = [await connect(home, { name: 'a' }), await connect(home, { name: 'b', revision: '2026' })];
    const results = await Promise.all(
      agents.flatMap((agent, who) =>
        Array.from({ length: 50 }, (_, n) => agent.python(`${COUNT}_result = [${who * 50 + n}, _result]`)),
      ),
    );
    expect(results.map(([own]) => own)).toEqual([...Array(100).keys()]);
    expect(new Set(results.map(([, run]) => run)).size).toBe(100);
    expect((await agents[0].ok('editor_list')).editors).toMatchObject([{ id: editor.id, pid: editor.pid }]);
  });

  test('during a long call, status and ping answer and a new client waits its turn', async () => {
    const { home, agent } = await withSimulator();
    const hold = gate(home);
    const holding = agent.python(hold.code);
    await hold.entered();
    const second = await connect(home, { name: 'second' });
    const waiting = second.ok('ping');
    await agent.client.ping();
    const busy = await until(async () =>
      (await second.ok('status')).editors.find(({ running }) => running?.seconds > 3.2),
    );
    expect(busy).toMatchObject({ state: 'busy', running: { tool: 'execute_python', agent: 'test-agent' } });
    hold.release();
    expect([await holding, (await waiting).pong]).toEqual([null, true]);
  });

  test('a throttled editor is named as such', async () => {
    const { agent } = await withSimulator({ tick_hz: 3 });
    const throttled = await until(async () =>
      (await agent.ok('status')).editors.find(({ state }) => state === 'throttled'),
    );
    expect(throttled.tick_hz).toBeCloseTo(3, 0);
  });

  test('a blocked editor is explained, is not stopped on a guess, and is ended by discard', async () => {
    const { home, agent, editor } = await withSimulator();
    const dialog = gate(home);
    await agent.python(`unreal.register_slate_post_tick_callback(lambda _: exec(${JSON.stringify(dialog.code)}, {}))`);
    await dialog.entered();
    expect(await agent.error('editor_stop')).toMatchObject({
      code: 'cannot_tell',
      outcome: 'not_run',
      message: expect.stringContaining('is blocked'),
    });
    expect((await agent.ok('status')).editors).toMatchObject([
      { state: 'blocked', fix: expect.stringContaining('dialog') },
    ]);
    expect(await agent.ok('editor_stop', { editor: editor.id, discard: true })).toMatchObject({ killed: true });
    expect((await agent.ok('editor_list')).editors).toEqual([]);
  });

  test('stop and restart refuse while work is unsaved, and a restart keeps the project and the tick rate', async () => {
    const { home, agent, editor } = await withSimulator({ tick_hz: 30 });
    const bystander = await connect(home, { name: 'bystander' });
    await bystander.ok('spawn_static_mesh', { ...CUBE, label: 'Saved' });
    for (const tool of ['editor_stop', 'editor_restart']) {
      expect(await agent.error(tool, { editor: editor.id })).toMatchObject({
        code: 'unsaved_work',
        outcome: 'not_run',
      });
    }
    await agent.ok('save_level');
    await agent.ok('spawn_static_mesh', { ...CUBE, label: 'Unsaved' });
    const restarted = (await agent.ok('editor_restart', { editor: editor.pid, discard: true })).editor;
    expect(restarted.pid).not.toBe(editor.pid);
    expect(pidExists(editor.pid)).toBe(false);
    expect(home.records()).toMatchObject([{ project: editor.project, launch: { tick_hz: 30 } }]);
    // The first call after a restart, from a client that was idle through it.
    expect((await bystander.ok('list_actors', { label: 'saved' })).actors).toMatchObject([{ label: 'Saved' }]);
    await agent.ok('editor_stop');
    expect(home.files('editors', '')).toEqual([]);
  });

  test('a write sent right behind a stop is refused, not lost', async () => {
    const { home, agent } = await withSimulator();
    const hold = gate(home);
    const holding = agent.python(hold.code);
    await hold.entered();
    const stop = agent.ok('editor_stop');
    await agent.ok('status');
    const write = agent.error('spawn_static_mesh', CUBE);
    await agent.ok('status');
    hold.release();
    await Promise.all([holding, stop]);
    expect((await write).outcome).toBe('not_run');
  });

  test('two editors are never chosen between, and a closed one is not replaced by another project', async () => {
    const { home, agent, editor } = await withSimulator();
    await simulatorByHand(home, {}, 'Other');
    const error = await agent.error('list_actors');
    expect([error.code, error.editors.length]).toEqual(['ambiguous_editor', 2]);
    expect((await agent.error('editor_stop')).code).toBe('ambiguous_editor');
    expect((await agent.error('ping', { _editor: 'nothing' })).code).toBe('not_running');
    expect((await agent.ok('ping', { _editor: editor.id })).editor).toBe(editor.id);
    process.kill(editor.pid, 'SIGKILL');
    await until(async () => (await agent.ok('editor_list')).editors.length === 1);
    expect((await agent.error('spawn_static_mesh', CUBE)).code).toBe('editor_changed');
    expect((await agent.ok('ping', { _editor: 'other' })).project).toBe('Other');
    expect((await agent.ok('ping')).project).toBe('Other');
  });

  test('a project is not opened twice', async () => {
    const { agent, editor } = await withSimulator();
    expect((await agent.error('editor_start', { kind: 'simulator', project: editor.project })).code).toBe(
      'already_open',
    );
    expect((await agent.start('simulator')).project).toMatch(/Demo Island 2$/);
  });

  test('two servers cannot open one project at once', async () => {
    const home = newHome();
    const agents = [await connect(home), await connect(home)];
    const replies = await Promise.all(
      agents.map((agent) => agent.call('editor_start', { kind: 'simulator', project: join(home.path, 'One') })),
    );
    expect(replies.map((reply) => reply.error?.code).sort()).toEqual(['already_open', undefined]);
  });

  test('an editor that dies while starting is reported with its log', async () => {
    const home = newHome();
    writeFileSync(join(home.path, 'file'), '');
    const error = await (await connect(home)).error('editor_start', {
      kind: 'simulator',
      project: join(home.path, 'file'),
    });
    expect(error).toMatchObject({
      code: 'start_failed',
      log_tail: expect.stringMatching(/Cannot open/),
    });
  });
});

test('a record whose process id has passed to another program is dropped, and that program is left alone', async () => {
  const home = newHome();
  const innocent = home.spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)']);
  const file = join(home.state, 'editors', 'blender-old.json');
  mkdirSync(join(file, '..'), { recursive: true });
  writeFileSync(
    file,
    JSON.stringify({ id: 'blender-old', kind: 'blender', pid: innocent.pid, port: 0, since: Date.now() - 60_000 }),
  );
  expect((await (await connect(home)).error('editor_stop', { editor: 'blender-old', discard: true })).code).toBe(
    'not_running',
  );
  expect([existsSync(file), innocent.exitCode, innocent.signalCode]).toEqual([false, null, null]);
});

test('what cannot be started is explained', async () => {
  const home = newHome();
  const agent = await connect(home, { env: { BACKLOT_BLENDER: join(home.path, 'nothing') } });
  expect((await agent.error('editor_start', { kind: 'blender' })).message).toContain('BACKLOT_BLENDER');
  expect((await agent.error('editor_start', { kind: 'blender', project: 'none.blend' })).code).toBe('not_found');
  expect((await agent.error('editor_start', { kind: 'unreal' })).fix).toContain('.uproject');
});
