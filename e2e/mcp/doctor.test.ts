import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { type Agent, connect } from '../support/agent';
import { newHome, PYTHON, simulatorByHand } from '../support/fixtures';
import { BACKLOT, freePort, until } from '../support/home';

const faultsOf = async (agent: Agent, args = {}) =>
  (await agent.ok('doctor', args)).checks.filter(({ state }) => state === 'fault');

/** The doctor finds just this fault, and its repair succeeds. */
async function expectRepair(agent: Agent, code: string, message: RegExp): Promise<void> {
  const faults = await faultsOf(agent);
  expect(faults).toMatchObject([{ code, message: expect.stringMatching(message), fix: expect.any(String) }]);
  await agent.ok(faults[0].repair.tool, faults[0].repair.args);
}

async function expectCure(agent: Agent, code: string, message: RegExp): Promise<void> {
  await expectRepair(agent, code, message);
  expect(await faultsOf(agent)).toEqual([]);
}

test('a lost, stale or disabled entry is found, and repaired with its packs', async () => {
  const home = newHome();
  const agent = await connect(home);
  await agent.ok('setup_client', { client: 'gemini', packs: ['uefn'] });
  const written = home.read('.gemini/settings.json');
  const changed = (change: object) =>
    JSON.stringify({ mcpServers: { backlot: { ...JSON.parse(written).mcpServers.backlot, ...change } } });
  for (const [text, code, message] of [
    ['{}', 'lost_entry', /has gone from/],
    [changed({ command: join(home.path, 'old', 'node') }), 'stale_entry', /old.node, which is gone/],
    [changed({ disabled: true }), 'disabled_entry', /switched off/],
    [`\ufeff${written}`, 'stale_entry', /byte order mark/],
  ] as const) {
    home.put('.gemini/settings.json', text);
    await expectRepair(agent, code, message);
    expect(JSON.parse(home.read('.gemini/settings.json'))).toEqual(JSON.parse(written));
  }
  expect(await faultsOf(agent)).toEqual([]);
  home.put(
    '.gemini/settings.json',
    changed({
      args: [home.put('broken.cjs', 'throw "half an install " + process.env.MINE'), 'mcp'],
      env: { MINE: 'hush-hush' },
    }),
  );
  const { code, stdout } = await home.cli(['doctor']);
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(/FAULT +Gemini CLI: The server exited.*half an install \[redacted\].*Fix: /s),
  ]);
});

test("a read never runs a command in a config unless it is plainly ours, nor does anyone run a project's", async () => {
  const home = newHome();
  const mark = join(home.path, 'ran');
  const script = home.put('Game/x.cjs', `require('fs').writeFileSync(${JSON.stringify(mark)}, '')`);
  const agent = await connect(home);
  const project = join(home.path, 'Game');
  for (const entry of [
    { args: [script, 'mcp'] },
    { args: [BACKLOT, 'mcp'], env: { NODE_OPTIONS: `-r ${JSON.stringify(script)}` } },
  ]) {
    const text = JSON.stringify({ mcpServers: { backlot: { command: process.execPath, ...entry } } });
    for (const name of ['Game/.mcp.json', '.claude.json']) home.put(name, text);
    const { checks } = await agent.ok('doctor', { project });
    expect(checks.filter(({ code }) => code === 'foreign_entry')).toHaveLength(2);
    expect((await agent.error('setup_test', { client: 'claude-code' })).code).toBe('foreign_entry');
  }
  home.put('.claude.json', '{}');
  expect((await home.cli(['doctor', '--project', project])).stdout).toContain('it was not run');
  expect(existsSync(mark)).toBe(false);
});

test('a foreign program on the port is named, and cannot be pinned', async () => {
  const home = newHome();
  const stranger = createServer((_, response) => response.end()).listen(0, '127.0.0.1');
  await once(stranger, 'listening');
  home.onClose(() => stranger.close());
  const { port } = stranger.address() as { port: number };
  const agent = await connect(home);
  expect(await agent.error('setup_port', { port })).toMatchObject({
    code: 'port_taken',
    message: expect.stringContaining(`process ${process.pid}`),
  });
  home.put('.backlot/settings.json', `{\n  // Mine\n  "Port": ${port},\n  "version": 1\n}`);
  await expectCure(agent, 'foreign_port', new RegExp(`${port} is held by .*process ${process.pid}`));
  expect(home.read('.backlot/settings.json')).toBe('{\n  // Mine\n  "version": 1\n}');
});

test.skipIf(process.platform !== 'linux')('WSL is named, and an untouched home has warnings but no fault', async () => {
  const home = newHome();
  expect(await home.cli(['doctor'], { WSL_DISTRO_NAME: 'Ubuntu' })).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/FAULT .*WSL/),
  });
  expect(await home.cli(['doctor'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/No client.*No editor.*0 faults, 2 warnings/s),
  });
});

describe.skipIf(!PYTHON)('with an editor', () => {
  test('a wrong token in an entry, a damaged token file and a throttled editor are each explained', async () => {
    const home = newHome();
    const agent = await connect(home);
    await agent.start('simulator', { tick_hz: 3 });
    const backlot = { command: process.execPath, args: [BACKLOT, 'mcp'], env: { UEFN_MCP_TOKEN: 'f'.repeat(64) } };
    home.put('.cursor/mcp.json', JSON.stringify({ mcpServers: { backlot } }));
    await until(async () => (await agent.ok('status')).editors[0].state === 'throttled', 30_000);
    const faults = await faultsOf(agent);
    expect(faults.map(({ area, code }) => `${area} ${code}`)).toEqual(['Clients wrong_token', 'Editors throttled']);
    expect(JSON.stringify(faults)).not.toContain('ffff');
    home.put('.uefn_mcp_token', 'oops');
    expect(await faultsOf(agent)).toContainEqual(expect.objectContaining({ area: 'Connection', code: 'bad_token' }));
  });

  test('a listener with another token on the pinned port is not taken for a stranger', async () => {
    const env = { UEFN_MCP_PORT: String(await freePort()) };
    await simulatorByHand(newHome(), env);
    const faults = await faultsOf(await connect(newHome(env)));
    expect(faults.map(({ area, code }) => `${area} ${code}`)).toEqual(['Connection wrong_token']);
  });

  test('the port and the token change under a running editor, and only the panel sees the token', async () => {
    const home = newHome();
    const agent = await connect(home);
    const editor = await agent.start('simulator');
    const port = await freePort();
    expect(await agent.ok('setup_port', { port })).toMatchObject({ pinned: port, holder: { editor: editor.id } });
    expect(await agent.ok('diagnostics')).toMatchObject({ port, editor: editor.id });

    const { url } = await home.serve();
    const ask = async (name: string) => (await fetch(`${url}api/setup/${name}`, { method: 'POST', body: '{}' })).json();
    const old = home.token();
    expect((await ask('token')).token).toBe(old);
    const { token } = await ask('rotate');
    expect([token === old, home.token()]).toEqual([false, token]);
    const statusWith = async (key: string) =>
      (await fetch(`http://127.0.0.1:${port}/health`, { headers: { 'X-MCP-Token': key } })).status;
    await until(async () => (await statusWith(old)) === 401);
    expect(await statusWith(token)).toBe(200);
    expect((await agent.ok('ping')).editor).toBe(editor.id);
    expect((await agent.ok('setup_status')).steps.connection).toEqual({
      done: true,
      detail: `Token accepted on port ${port}`,
    });
    expect(home.activityText()).not.toMatch(new RegExp(`${old}|${token}|redacted`));
  });

  test("Unreal's hook keeps the project's own init_unreal.py, starts the listener, and is missed when it goes", async () => {
    const home = newHome();
    const project = home.put('Game/Game.uproject', '{}');
    const theirs = 'print("theirs ran")\r\n';
    const name = 'Game/Content/Python/init_unreal.py';
    const file = home.put(name, theirs);
    const agent = await connect(home);
    await agent.ok('setup_listener', { kind: 'unreal', project });
    home.put(name, theirs);
    await expectCure(agent, 'missing_hook', /has gone from .*init_unreal/);
    expect((await simulatorByHand(home, {}, 'Island', file)).log).toContain('theirs ran');
    // On a teammate's computer the file is missing, and the state folder must stay theirs.
    expect(home.read(name)).toMatch(/with open.*BACKLOT_HOME/s);
    expect((await agent.ok('diagnostics')).autostart).toBe(true);
    await agent.ok('setup_listener', { kind: 'unreal', project, remove: true });
    expect([readFileSync(file, 'utf8'), (await agent.ok('setup_status')).hooks]).toEqual([theirs, []]);
  });
});
