import { describe, expect, test } from 'vitest';
import { connect } from '../support/agent';
import { PYTHON, withSimulator } from '../support/fixtures';

const MESH = '/Engine/BasicShapes/Cube';
const AWKWARD = `日本語 🎬 "q" 'a' \\n \${x} %s <b>; import os`;
const UNDO = 'unreal.SystemLibrary.execute_console_command(None, "TRANSACTION UNDO")';

describe.skipIf(!PYTHON)('the simulator', () => {
  test('reports on itself, labelled as simulated', async () => {
    const { agent, editor } = await withSimulator();
    expect(await agent.ok('ping')).toMatchObject({
      pong: true,
      uefn: true,
      simulated: true,
      tool_count: expect.any(Number),
    });
    expect(await agent.ok('diagnostics')).toMatchObject({
      port: editor.port,
      autostart: true,
      world: expect.stringMatching(/Island$/),
      uptime_seconds: expect.any(Number),
      last_tick_age_ms: expect.any(Number),
    });
  });

  test('actors are placed, listed and moved, and their names stay text', async () => {
    const { agent } = await withSimulator();
    const { total } = await agent.ok('list_actors');
    const { actor } = await agent.ok('spawn_static_mesh', { mesh_path: MESH, location: '[1, 2, 3]', label: AWKWARD });
    expect(actor).toMatchObject({ label: AWKWARD, location: { x: 1, y: 2, z: 3 } });
    const moved = await agent.ok('set_actor_transform', { label: AWKWARD, rotation: { yaw: 270, pitch: 10 } });
    expect(moved.actor).toMatchObject({ location: { x: 1, y: 2, z: 3 }, rotation: { roll: 0, pitch: 10, yaw: -90 } });
    const listing = await agent.raw('query_tool', { name: 'list_actors', args: { label: '日本' } });
    expect(listing.content[0].text).toContain('日本語 🎬');
    expect((await agent.ok('list_actors')).total).toBe(total + 1);
    const [{ changes }] = (await agent.ok('activity_list', { tool: 'set_actor_transform', detail: true })).calls;
    expect(changes).toEqual([
      {
        target: actor.id,
        label: AWKWARD,
        property: 'rotation',
        before: { roll: 0, pitch: 0, yaw: 0 },
        after: moved.actor.rotation,
      },
    ]);
  });

  test('a wrong path or an unclear label changes nothing', async () => {
    const { agent } = await withSimulator();
    expect(
      (await agent.error('spawn_static_mesh', { mesh_path: '/Engine/BasicShapes/BasicShapeMaterial' })).message,
    ).toContain('Material');
    expect((await agent.error('set_actor_transform', { label: 'Towr' })).fix).toContain("'Tower'");
    const twins = [];
    for (let n = 0; n < 2; n++)
      twins.push((await agent.ok('spawn_static_mesh', { mesh_path: MESH, label: 'Twin' })).actor.id);
    const error = await agent.error('set_actor_transform', { label: 'Twin', location: [9, 9, 9] });
    expect([error.code, error.outcome, error.matches.map(({ id }) => id)]).toEqual(['ambiguous', 'not_run', twins]);
    await agent.ok('set_actor_transform', { label: twins[1], location: [9, 9, 9] });
    expect((await agent.ok('list_actors', { label: 'twin' })).actors.map(({ location }) => location.x)).toEqual([0, 9]);
  });

  test('a move by the tool is saved, where one without modify() is lost', async () => {
    const { agent } = await withSimulator();
    await agent.ok('set_actor_transform', { label: 'Tower Roof', location: [5, 5, 5] });
    const ground = 'unreal.get_editor_subsystem(unreal.EditorActorSubsystem).get_all_level_actors()[0]';
    await agent.python(`${ground}.set_actor_location(unreal.Vector(7, 7, 7), False, False)`);
    await agent.ok('save_level');
    await agent.ok('editor_restart');
    const x = async (label: string) => (await agent.ok('list_actors', { label })).actors[0].location.x;
    expect([await x('Tower Roof'), await x('Ground')]).toEqual([5, 0]);
  });

  test('each call is one undo step', async () => {
    const { agent } = await withSimulator();
    await agent.ok('set_actor_transform', { label: 'Ground', location: [1, 0, 0] });
    await agent.ok('set_actor_transform', { label: 'Ground', location: [2, 0, 0], scale: [3, 3, 3] });
    // From a later tick, as a person would: no undo can run inside a call's transaction.
    await agent.python(
      `def undo(_):\n    unreal.unregister_slate_post_tick_callback(handle)\n    ${UNDO}\nhandle = unreal.register_slate_post_tick_callback(undo)`,
    );
    await expect.poll(async () => (await agent.ok('list_actors', { label: 'Ground' })).actors[0].location.x).toBe(1);
  });

  test('it raises when touched off the game thread', async () => {
    const { agent } = await withSimulator();
    const code = `from concurrent.futures import ThreadPoolExecutor
actor = unreal.get_editor_subsystem(unreal.EditorActorSubsystem).get_all_level_actors()[0]
touches = [actor.get_actor_label, lambda: actor.root_component, lambda: unreal.load_asset("x"), unreal.SystemLibrary.quit_editor]
_result = [str(ThreadPoolExecutor().submit(touch).exception()) for touch in touches]`;
    expect(await agent.python(code)).toEqual(Array(4).fill(expect.stringContaining('outside the main game thread')));
  });
});

describe.skipIf(!PYTHON)('execute_python', () => {
  test('returns values as JSON, and output', async () => {
    const { agent } = await withSimulator();
    const code = `\ufeffprint("é")\r\nloop = []\r\nloop.append(loop)\r\n_result = {1: (unreal.Vector(1, 2, 3), {2}), "n": float("nan"), "big": 2**60, "loop": loop}`;
    expect(await agent.ok('execute_python', { code })).toMatchObject({
      stdout: 'é\n',
      result: { 1: [{ x: 1, y: 2, z: 3 }, [2]], n: 'NaN', big: '1152921504606846976', loop: ['<nested too deeply>'] },
    });
  });

  test('a raising script gives type, line, traceback and output', async () => {
    const { agent } = await withSimulator();
    const error = await agent.error('execute_python', {
      code: 'print("so far")\ndef fail():\n    raise KeyError("nope")\nfail()',
    });
    expect(error).toMatchObject({ code: 'python_error', type: 'KeyError', line: 3, stdout: 'so far\n' });
    expect(error.traceback).toMatch(/^ {2}File "<script>", line 4[\s\S]*raise KeyError\("nope"\)/);
    expect(await agent.error('execute_python', { code: 'x = 1\ndef (' })).toMatchObject({
      type: 'SyntaxError',
      line: 2,
      outcome: 'not_run',
    });
  });

  test('sys.exit() harms nothing', async () => {
    const { agent } = await withSimulator();
    expect(await agent.python('import sys\n_result = 1\nsys.exit()\n_result = 2')).toBe(1);
    expect((await agent.error('execute_python', { code: 'import sys; sys.exit(3)' })).type).toBe('SystemExit');
    expect((await agent.error('execute_python', { code: 'raise KeyboardInterrupt' })).type).toBe('KeyboardInterrupt');
    expect((await agent.ok('ping')).pong).toBe(true);
  });

  test('a 20 MB result comes in pages, which another process can read on', async () => {
    const { home, agent } = await withSimulator();
    const first = await agent.raw('execute_python', {
      code: '_result = "".join(f"{n:09d}\\n" for n in range(2_000_000))',
    });
    expect(first.content[0].text.length).toBeLessThanOrEqual(10_000);
    const page = JSON.parse(first.content[0].text);
    expect(page.page).toMatchObject({ of: 'result', length: 20_000_000 });
    expect((await agent.ok('ping')).pong).toBe(true);
    const next = await (await connect(home)).ok('execute_python', { _cursor: page.nextCursor });
    const expected = Array.from({ length: 3000 }, (_, n) => `${String(n).padStart(9, '0')}\n`).join('');
    expect(page.result + next.result).toBe(expected.slice(0, next.page.to));
    expect(home.activityText().length).toBeLessThan(50_000);
  });
});
