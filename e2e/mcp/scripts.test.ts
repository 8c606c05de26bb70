import { execFile } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DIST } from '../../build/paths';
import { type Agent, connect } from '../support/agent';
import { newHome, PYTHON, withSimulator } from '../support/fixtures';
import { Home, until } from '../support/home';

const script = (...lines: string[]) => ({
  script: `import json\nasync def run():\n${lines.map((line) => `    ${line}`).join('\n')}`,
});
const spawn = (label: string) =>
  `execute_tool("spawn_static_mesh", json.dumps({"mesh_path": "/Engine/BasicShapes/Cube", "label": ${label}}))`;

describe.skipIf(!PYTHON)('run_script', () => {
  let home: Home;
  let agent: Agent;
  const count = async (label: string) => (await agent.ok('list_actors', { label })).total;
  beforeAll(async () => {
    home = new Home();
    agent = await connect(home);
    await agent.start('simulator');
  });
  afterAll(() => home.close());

  test.each([
    ['async ', 'await ', 'EditorToolset.LevelToolset.AddToSceneFromAsset', 'assetPath'],
    ['', '', 'editor_toolset.toolsets.scene.SceneTools.add_to_scene_from_asset', 'asset_path'],
  ])("runs a script written for Epic's server (%sdef)", async (isAsync, wait, tool, key) => {
    const source = `import json, math
${isAsync}def place(i):
    xform = {"location": {"x": math.floor(i * 100.5), "y": 0, "z": 0}, "rotation": {"pitch": 0, "yaw": 45, "roll": 0}, "scale": {"x": 1, "y": 1, "z": 2}}
    return ${wait}execute_tool("${tool}", json.dumps({"${key}": "/Engine/BasicShapes/Cube.Cube", "name": "${key} %d" % i, "xform": xform}))
${isAsync}def run():
    ${wait}sleep(0.01)
    return {"refs": [(${wait}place(i))["returnValue"]["refPath"] for i in range(3)]}`;
    const { result } = JSON.parse((await agent.raw('run_script', { script: source })).content[0].text);
    const { actor } = await agent.ok('set_actor_transform', { label: result.refs[2] });
    expect(actor).toMatchObject({ label: `${key} 2`, location: { x: 201 }, rotation: { yaw: 45 }, scale: { z: 2 } });
  });

  test('gather keeps order, nests, and sees whole replies; each inner call is logged under its script', async () => {
    const reply = await agent.ok(
      'run_script',
      script(
        'async def two(n):',
        `    return [(await ${spawn('f"many {n} {k}"')})["actor"]["label"] for k in range(2)]`,
        'pairs = await gather(two(n) for n in range(150))',
        'print("é")',
        'listing, failed = await gather(execute_tool("list_actors", {"label": "many"}), execute_tool("nothing"), return_exceptions=True)',
        'return {"last": pairs[-1], "rows": len(listing["actors"]), "code": failed.error["code"]}',
      ),
    );
    expect(reply).toMatchObject({
      result: { last: ['many 149 0', 'many 149 1'], rows: 300, code: 'unknown_tool' },
      stdout: 'é\n',
      calls: 302,
    });
    const [{ id }] = (await agent.ok('activity_list', { tool: 'run_script' })).calls;
    const [inner] = (await agent.ok('activity_list', { tool: 'spawn_static_mesh', detail: true, limit: 1 })).calls;
    expect(inner).toMatchObject({ parent: id, agent: 'test-agent', args: { label: 'many 149 1' } });
  });

  test('a script that fails ends partial and lists what it did', async () => {
    const error = await agent.error(
      'run_script',
      script(`await ${spawn('"kept"')}`, 'await execute_tool("set_actor_transform", \'{"label": "absent"}\')'),
    );
    expect(error).toMatchObject({
      outcome: 'partial',
      type: 'ToolError',
      line: 4,
      did: [{ summary: 'Place kept' }],
      tool_error: { code: 'not_found' },
    });
    expect(await count('kept')).toBe(1);
  });

  test.each([
    ['import unreal', /outside the editor/],
    ['import os', /only json, math, datetime, copy, re, time/],
    ['import time; time.sleep(1)', /await sleep/],
    ['from time import sleep', /await sleep/],
  ])('`%s` is refused before anything runs', async (line, explanation) => {
    expect(await agent.error('run_script', script(`await ${spawn('"never"')}`, line))).toMatchObject({
      outcome: 'not_run',
      line: 4,
      message: expect.stringMatching(explanation),
    });
    expect(await count('never')).toBe(0);
  });

  test.each([
    ['await sleep(11)', /0 to 10 seconds/],
    ['__import__("js")', /cannot be imported/],
    ['execute_tool("status")', /not awaited/],
    ['return [1]', /must return a dict/],
    ['await execute_tool("run_script", {"script": ""})', /cannot start another/],
    ['x = bytearray(900_000_000)', /MemoryError/],
  ])('`%s` is explained', async (line, explanation) => {
    expect((await agent.error('run_script', script(line))).message).toMatch(explanation);
  });

  test('one script leaves nothing for the next', async () => {
    await agent.ok('run_script', script('global left', 'left = json.dumps = None'));
    expect((await agent.ok('run_script', script('return {"a": json.dumps("left" in globals())}'))).result).toEqual({
      a: 'false',
    });
  });

  test('a host file cannot be read, even from behind the import rule', async () => {
    const file = join(home.path, 'private.txt');
    writeFileSync(file, 'private words');
    const [path, folder] = [JSON.stringify(file), JSON.stringify(home.path)];
    const real = 'real = json.loads.__globals__["__builtins__"]';
    const attempts = [
      [`text = open(${path}).read()`],
      [real, `text = real["open"](${path}).read()`],
      [
        real,
        `real["__import__"]("pyodide_js").mountNodeFS("/host", ${folder})`,
        'text = real["open"]("/host/private.txt").read()',
      ],
    ];
    for (const lines of attempts) {
      const reply = await agent.call('run_script', script(...lines, 'return {"text": text}'));
      expect([reply.ok, JSON.stringify(reply).includes('private words')]).toEqual([false, false]);
    }
  });

  test('an endless script is stopped, by its timeout or for making no calls, and the server stays usable', async () => {
    const endless = script(`await ${spawn('"before the loop"')}`, 'while True: pass');
    await agent.ok('run_script', script('pass'));
    const [timed, silent] = await Promise.all([
      agent.error('run_script', { ...endless, timeout: 1 }),
      agent.error('run_script', script('while True: pass')),
    ]);
    expect(timed).toMatchObject({ code: 'deadline', outcome: 'partial', did: [{ summary: 'Place before the loop' }] });
    expect(silent).toMatchObject({
      code: 'deadline',
      outcome: 'not_run',
      fix: expect.stringContaining('endless loop'),
    });
    expect((await agent.ok('run_script', script('return {"a": 1}'))).result).toEqual({ a: 1 });
  });

  test('as a job it reports progress, and another process can cancel it', async () => {
    const { job } = await agent.ok('run_script', {
      ...script(`await ${spawn('"in a job"')}`, 'while True:', '    print("waiting")', '    await sleep(0.2)'),
      _wait: 0,
    });
    const other = await connect(home, { revision: '2026' });
    await until(async () => (await other.ok('job_status', { job })).progress);
    const heard: string[] = [];
    expect(
      (
        await other.call(
          'job_status',
          { job, _wait: 1.5 },
          { onprogress: ({ message }) => heard.push(message as string) },
        )
      ).state,
    ).toBe('running');
    expect(heard).toContain('1 calls made: waiting');
    expect(await other.ok('job_cancel', { job })).toMatchObject({
      state: 'cancelled',
      reply: { error: { outcome: 'partial', did: [{ summary: 'Place in a job' }] } },
    });
  });
});

describe.skipIf(!PYTHON)('a script does not run twice', () => {
  const slow = script(`await ${spawn('"once"')}`, 'await sleep(10)');

  test.each(['cancelled', 'killed'])('after its server is %s', async (how) => {
    const { home, agent } = await withSimulator();
    const watcher = await connect(home);
    const abort = new AbortController();
    agent.call('run_script', slow, { signal: abort.signal }).catch(() => {});
    await until(async () => (await watcher.ok('list_actors', { label: 'once' })).total, 20_000);
    if (how === 'killed') process.kill(agent.transport.pid, 'SIGKILL');
    else abort.abort();
    await until(
      async () => (await watcher.ok('activity_list', { tool: 'run_script', outcome: 'failed' })).calls.length,
    );
    const repeat = await (how === 'killed' ? watcher : agent).call('run_script', slow);
    expect(repeat).toMatchObject(
      how === 'killed'
        ? { error: { code: 'interrupted', outcome: 'unknown' } }
        : { replayed: true, error: { outcome: 'partial' } },
    );
    expect((await watcher.ok('list_actors', { label: 'once' })).total).toBe(1);
  });
});

test('scripts run from a folder with parentheses in its name', async () => {
  const home = newHome();
  const folder = join(home.path, 'Program Files (x86)');
  cpSync(DIST, folder, { recursive: true });
  const args = [join(folder, 'backlot.cjs'), 'call', 'run_script', JSON.stringify(script('return {"sum": 1 + 1}'))];
  const { stdout } = await promisify(execFile)(process.execPath, args, { env: home.env });
  expect(JSON.parse(stdout).result).toEqual({ sum: 2 });
});
