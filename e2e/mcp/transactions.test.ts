import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Agent, connect } from '../support/agent';
import { PYTHON, withSimulator } from '../support/fixtures';
import { Home } from '../support/home';
import { blenders, canShowWindows, screenFor } from '../support/programs';

const cube = (label: string) => ({
  name: 'spawn_static_mesh',
  args: { mesh_path: '/Engine/BasicShapes/Cube', label, location: [1, 2, 3] },
});
const move = (label: unknown, location: unknown) => ({ name: 'set_actor_transform', args: { label, location } });
const ACTORS = 'actors = unreal.get_editor_subsystem(unreal.EditorActorSubsystem)\n';
const UNDO_COUNT = '_result = unreal.ToolsetLibrary.get_active_undo_count()';

describe.skipIf(!PYTHON)('in the simulator', () => {
  const everything = async (agent: Agent) =>
    (await agent.ok('list_actors', { _select: 'actors.label,actors.location', _page: 1000 })).actors;

  test('a batch is one undo step, and later calls use earlier results', async () => {
    const { agent } = await withSimulator();
    const [before, steps] = [await everything(agent), await agent.python(UNDO_COUNT)];
    const calls = [
      cube('A'),
      cube('A'),
      move({ $ref: '1.actor.id' }, [{ $ref: '0.actor.location.z' }, 0, 0]),
      move('Ground', { $ref: '2.actor.location' }),
    ];
    const { results } = await agent.ok('batch', { calls });
    expect(results.slice(2)).toMatchObject([
      { actor: { id: results[1].actor.id, location: { x: 3 } } },
      { actor: { label: 'Ground', location: { x: 3 } } },
    ]);
    expect(await agent.python(UNDO_COUNT)).toBe(steps + 1);
    await agent.python('unreal.ToolsetLibrary.undo_transaction()', { undo: false });
    expect(await everything(agent)).toEqual(before);
  });

  test('a batch that fails, or is invalid, or is a dry run leaves nothing', async () => {
    const { agent } = await withSimulator();
    const [before, steps] = [await everything(agent), await agent.python(UNDO_COUNT)];
    const start = [cube('A'), move('Ground', [9, 9, 9])];
    const failures: [object, string, string][] = [
      [move('absent', [0, 0, 0]), 'not_found', 'rolled_back'],
      [move({ $ref: '0.actor.location' }, [0, 0, 0]), 'bad_reference', 'rolled_back'],
      [move({ $ref: '0.nothing' }, [0, 0, 0]), 'bad_reference', 'rolled_back'],
      [move({ $ref: '2.actor.id' }, [0, 0, 0]), 'bad_reference', 'not_run'],
      [move('A', 'far'), 'invalid_arguments', 'not_run'],
      [{ name: 'save_level' }, 'not_atomic', 'not_run'],
      [{ name: 'execute_python', args: { code: '' } }, 'not_atomic', 'not_run'],
      [{ name: 'Some.Epic.Tool' }, 'not_atomic', 'not_run'],
      [{ name: 'bl_status' }, 'not_atomic', 'not_run'],
    ];
    for (const [last, code, outcome] of failures) {
      expect(await agent.error('batch', { calls: [...start, last] })).toMatchObject({ code, outcome, failed_call: 2 });
    }
    expect(await agent.ok('batch', { calls: [...start, move('A', [0, 0, 0])], dry_run: true })).toMatchObject({
      valid: 3,
      arguments_only: [2],
    });
    expect(await agent.error('batch', { calls: [...start, move('absent', [0, 0, 0])], dry_run: true })).toMatchObject({
      code: 'not_found',
      outcome: 'not_run',
    });
    expect([await everything(agent), await agent.python(UNDO_COUNT)]).toEqual([before, steps]);
  });

  test('without atomic, each call stands alone', async () => {
    const { agent } = await withSimulator();
    const calls = [
      cube('Loose'),
      move('absent', [0, 0, 0]),
      move({ $ref: '0.actor.id' }, [5, 5, 5]),
      { name: 'save_level' },
    ];
    const error = await agent.error('batch', { calls, atomic: false });
    expect(error).toMatchObject({
      outcome: 'partial',
      failed_calls: [1],
      results: [{ ok: true }, { ok: false }, { actor: { location: { x: 5 } } }, { ok: true }],
    });
  });

  test("Python that raises is undone, and never takes the person's last edit with it", async () => {
    const { agent } = await withSimulator();
    await agent.ok('set_actor_transform', { label: 'Ground', location: [4, 4, 4] });
    const before = await everything(agent);
    const spawn = `${ACTORS}actors.spawn_actor_from_object(unreal.load_asset("/Engine/BasicShapes/Cube"), unreal.Vector())\n`;
    expect(await agent.error('execute_python', { code: `${spawn}1 / 0` })).toMatchObject({
      outcome: 'rolled_back',
      undo: expect.stringContaining('modify()'),
    });
    await agent.error('execute_python', { code: 'unreal.Vector().x = 1 / 0' });
    expect(await everything(agent)).toEqual(before);
    const blind = await agent.python('import sys\nsys.library = unreal.ToolsetLibrary\ndel unreal.ToolsetLibrary', {
      undo: false,
    });
    expect([blind, await agent.error('execute_python', { code: `${spawn}1 / 0` })]).toMatchObject([
      null,
      { outcome: 'partial', undo: expect.stringContaining('not undone') },
    ]);
  });

  test('Python keeps a namespace per agent, refuses to wait, and is stopped at its deadline', async () => {
    const { home, agent } = await withSimulator();
    await agent.python('def twice(n):\n    """Doubles."""\n    return n * 2\n_result = 1', { namespace: 'n' });
    expect([
      await agent.python('', { namespace: 'n' }),
      await agent.python('_result = twice(2), twice.__doc__', { namespace: 'n' }),
    ]).toEqual([null, [4, 'Doubles.']]);
    expect((await agent.error('execute_python', { code: 'twice' })).type).toBe('NameError');
    expect(
      (await (await connect(home, { name: 'other' })).error('execute_python', { code: 'twice', namespace: 'n' })).type,
    ).toBe('NameError');
    for (const code of ['import time as t\nt.sleep(9)', 'from time import sleep as nap\nnap(9)', 'x = 1\ninput()']) {
      expect(await agent.error('execute_python', { code })).toMatchObject({
        code: 'refused_call',
        line: 2,
        outcome: 'not_run',
      });
    }
    for (const code of [
      'while True:\n    try: pass\n    except BaseException: pass',
      'import itertools\nsum(1 for _ in itertools.count())',
    ]) {
      expect(await agent.error('execute_python', { code, timeout: 0.2 })).toMatchObject({ code: 'deadline', line: 2 });
    }
    expect((await agent.ok('read_me')).rules.join()).toContain('modify()');
  });

  test('a checkpoint brings back the saved level, and keeps what it replaces', async () => {
    const { agent } = await withSimulator();
    const before = await everything(agent);
    const { checkpoint } = await agent.ok('run_script', {
      script: `async def run():\n    await execute_tool("spawn_static_mesh", ${JSON.stringify(cube('Later').args)})`,
      checkpoint: true,
    });
    expect((await agent.error('checkpoint_restore', { checkpoint })).code).toBe('unsaved_work');
    await agent.ok('save_level');
    const { previous } = await agent.ok('checkpoint_restore', { checkpoint });
    const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();
    expect(sorted(await everything(agent))).toEqual(sorted(before));
    await agent.ok('checkpoint_restore', { checkpoint: previous });
    expect((await agent.ok('list_actors', { label: 'Later' })).total).toBe(1);
    const other = await agent.start('simulator');
    expect((await agent.error('checkpoint_restore', { checkpoint, _editor: other.id })).code).toBe('wrong_project');
  });
});

for (const blender of blenders()) {
  for (const headless of [true, false]) {
    describe.skipIf(!headless && !canShowWindows())(`in ${blender} ${headless ? '-b' : 'with a window'}`, () => {
      let home: Home;
      let agent: Agent;
      const scene = async () => (await agent.ok('bl_list_objects', { detail: true })).objects;
      const create = (name: string) => ({
        name: 'bl_create_objects',
        args: { objects: [{ type: 'cube', name, color: [1, 0, 0] }] },
      });
      const shift = (name: unknown, x: number) => ({ name: 'bl_set_transform', args: { name, location: [x, 0, 0] } });
      beforeAll(async () => {
        home = new Home({ BACKLOT_BLENDER: blender });
        if (!headless) Object.assign(home.env, await screenFor(home));
        agent = await connect(home);
        await agent.start('blender', { headless });
      });
      afterAll(() => home.close());

      test('a script that only reads leaves no unsaved work', async () => {
        expect(await agent.python('import sys\n_result = sorted(o.name for o in bpy.data.objects)')).toEqual([
          'Camera',
          'Cube',
          'Light',
        ]);
        expect((await agent.ok('bl_status')).unsaved).toBe(false);
      });

      test('a failed batch leaves nothing, even after a deletion', async () => {
        await agent.ok('bl_set_transform', shift('Light', 7).args);
        const [before, counts] = [
          await scene(),
          '_result = [len(bpy.data.meshes), len(bpy.data.materials), len(bpy.data.objects)]',
        ];
        const countsBefore = await agent.python(counts);
        const remove = { name: 'bl_delete_objects', args: { names: ['Cube'] } };
        for (const calls of [
          [create('A'), shift('Cube', 5)],
          [shift('Cube', 5), remove, create('Cube')],
        ]) {
          expect(await agent.error('batch', { calls: [...calls, shift('absent', 1)] })).toMatchObject({
            code: 'not_found',
            outcome: 'rolled_back',
          });
          expect([await scene(), await agent.python(counts)]).toEqual([before, countsBefore]);
        }
      });

      test('a batch refers to a listing, and is an undo step of its own', async () => {
        await agent.ok('bl_create_objects', create('Earlier').args);
        const before = await scene();
        const { results } = await agent.ok('batch', {
          calls: [
            create('B'),
            { name: 'bl_list_objects', args: { name: 'earlier' } },
            shift({ $ref: '1.objects.0.name' }, 3),
          ],
        });
        expect(results.slice(1)).toMatchObject([
          { objects: [{ name: 'Earlier' }] },
          { name: 'Earlier', location: { x: 3 } },
        ]);
        await agent.python(
          'with bpy.context.temp_override(window=bpy.context.window_manager.windows[0]): bpy.ops.ed.undo()',
          { undo: false },
        );
        expect(await scene()).toEqual(before);
      });

      test("Python that raises is undone, without the call before it or the person's edit", async () => {
        await agent.ok('bl_create_objects', create('Sibling').args);
        if (!headless) {
          await agent.python(
            'def edit(): bpy.data.objects["Light"].location.y = 42\nbpy.app.timers.register(edit, first_interval=0.1)',
          );
          await expect.poll(async () => (await scene()).find(({ name }) => name === 'Light').location.y).toBe(42);
        }
        const before = await scene();
        const code =
          'bpy.data.objects.remove(bpy.data.objects["Sibling"])\nbpy.data.objects["Light"].location.z = 99\nwhile True: pass';
        expect(await agent.error('execute_python', { code, timeout: 0.3 })).toMatchObject({
          code: 'deadline',
          outcome: 'rolled_back',
        });
        expect(await scene()).toEqual(before);
      });

      test("a checkpoint holds unsaved work, and restoring it does not touch the user's file", async () => {
        const untitled = (await agent.ok('checkpoint', { label: 'untitled' })).checkpoint;
        const { file } = await agent.ok('bl_save', { path: join(home.path, 'work.blend') });
        const saved = readFileSync(file);
        await agent.ok('bl_create_objects', create('Unsaved').args);
        const before = await scene();
        const { checkpoint } = await agent.ok('execute_python', {
          code: 'bpy.data.batch_remove(bpy.data.objects)',
          checkpoint: true,
        });
        expect((await agent.error('checkpoint_restore', { checkpoint })).code).toBe('unsaved_work');
        await agent.ok('checkpoint_restore', { checkpoint, discard: true });
        expect([await scene(), await agent.ok('bl_status')]).toMatchObject([before, { file, unsaved: true }]);
        expect(readFileSync(file).equals(saved)).toBe(true);
        await agent.ok('checkpoint_restore', { checkpoint: untitled, discard: true });
        expect(await agent.ok('bl_status')).toMatchObject({ file: null, objects: before.length - 1, unsaved: true });
        expect((await agent.ok('checkpoint_list')).checkpoints).toHaveLength(4);
      });
    });
  }
}
