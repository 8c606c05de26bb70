import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { newHome } from '../../../../e2e/support/fixtures';
import { configFor } from '../../../../e2e/support/setup-fixtures';
import { CLIENT_IDS } from '../../../../shared/setup';
import { fromWsl } from '../status';
import { fileOf, scopeOf } from './config-file';
import { registerClient } from './register';
import { noteCaller } from './sightings';
import { clientStatus, clientStatuses } from './status';

const cursor = { client: 'cursor' } as const;
const STORE = 'AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json';
const SHARED = 'AppData/Roaming/Claude/claude_desktop_config.json';

test.each([
  ['win32', 'AppData/Roaming', 'AppData/Roaming'],
  ['darwin', 'Library/Application Support', '.config'],
  ['linux', '.config', '.config'],
] as const)("on %s each client's file is found with no environment", (platform, apps, devin) => {
  const home = newHome();
  const files = CLIENT_IDS.map((client) => relative(home.path, fileOf({ client }, configFor(home, platform))));
  expect(files.map((file) => file.replaceAll('\\', '/'))).toEqual([
    '.claude.json',
    `${apps}/Claude/claude_desktop_config.json`,
    '.cursor/mcp.json',
    '.codex/config.toml',
    `${apps}/Code/User/mcp.json`,
    `${devin}/devin/mcp_config.json`,
    '.gemini/settings.json',
  ]);
});

test("a variable moves a client's file, which is still found by a server that lacks the variable", async () => {
  const home = newHome();
  const env = {
    CLAUDE_CONFIG_DIR: join(home.path, 'a'),
    CODEX_HOME: join(home.path, 'b'),
    GEMINI_CLI_HOME: join(home.path, 'c'),
  };
  for (const [client, file] of [
    ['claude-code', 'a/.claude.json'],
    ['codex', 'b/config.toml'],
    ['gemini', 'c/.gemini/settings.json'],
  ] as const) {
    await registerClient(configFor(home, 'linux', env), { client }, {});
    expect(await clientStatus(configFor(home), { client })).toMatchObject({
      file: join(home.path, file),
      entry: 'current',
    });
  }
});

test("the Store's Claude Desktop gets its private file, unless that would hide the servers in the shared one", async () => {
  const home = newHome();
  const [config, scope] = [configFor(home, 'win32'), { client: 'claude-desktop' } as const];
  mkdirSync(join(home.path, STORE, '../..'), { recursive: true });
  expect(fileOf(scope, config)).toBe(join(home.path, STORE));
  home.put(SHARED, '{"mcpServers": {"other": {}}}');
  expect((await registerClient(config, scope, {})).file).toBe(join(home.path, SHARED));

  home.put(STORE, '{}');
  expect((await clientStatus(config, scope)).entry).toBe('lost');
  await registerClient(config, scope, {});
  await registerClient(config, scope, { remove: true });
  expect([home.read(STORE), home.read(SHARED)].map((text) => JSON.parse(text).mcpServers)).toEqual([{}, { other: {} }]);

  await registerClient(config, scope, {});
  rmSync(join(home.path, 'AppData/Local/Packages'), { recursive: true });
  expect((await registerClient(config, scope, {})).file).toBe(join(home.path, SHARED));
});

test('an older Windsurf keeps its own place', () => {
  const home = newHome();
  const file = home.put('.codeium/windsurf/mcp_config.json', '');
  expect(fileOf({ client: 'windsurf' }, configFor(home))).toBe(file);
});

test("an update keeps the user's additions and shows none of their values", async () => {
  const home = newHome();
  const backlot = {
    command: '/gone/node',
    args: ['/gone/b.cjs', 'mcp', 'hush1'],
    env: { MINE: 'hush2' },
    timeout: 5,
    disabled: true,
  };
  home.put('.cursor/mcp.json', JSON.stringify({ mcpServers: { other: { env: { A: 'hush3' } }, backlot } }));
  const change = await registerClient(configFor(home), cursor, { packs: ['uefn'] });
  expect(JSON.stringify(change)).not.toMatch(/hush|other/);
  expect(change.diff).toMatch(/^- +"command": "\/gone\/node"/m);
  await registerClient(configFor(home), cursor, {});
  expect(JSON.parse(home.read('.cursor/mcp.json')).mcpServers.backlot).toEqual({
    type: 'stdio',
    command: process.execPath,
    args: [expect.stringMatching(/backlot\.cjs$/), 'mcp'],
    env: { MINE: 'hush2', BACKLOT_CLIENT: 'cursor', BACKLOT_TOOL_PACKS: 'uefn' },
    timeout: 5,
  });
});

test.each([
  { command: 'npx', args: ['mcp-remote', 'https://example.com/?key=hush'] },
  { command: 'KEY=hush /bin/node', args: '--key hush', env: { PIN: 4242 } },
])('a key in a hand-written command line stays out of the diff: %j', async (backlot) => {
  const home = newHome();
  home.put('.cursor/mcp.json', JSON.stringify({ mcpServers: { backlot } }));
  expect((await registerClient(configFor(home), cursor, {})).diff).not.toMatch(/hush|4242/);
});

test('an entry that its client has marked as switched on is up to date', async () => {
  const home = newHome();
  await registerClient(configFor(home), cursor, {});
  home.put('.cursor/mcp.json', home.read('.cursor/mcp.json').replace('"type"', '"disabled": false, "type"'));
  expect((await registerClient(configFor(home), cursor, {})).changed).toBe(false);
});

test("the home folder is no project where that would be the user's own file", async () => {
  const home = newHome();
  const config = configFor(home);
  await registerClient(config, cursor, {});
  expect((await clientStatuses(config, home.path)).filter(({ project }) => project)).toEqual([]);
  expect(scopeOf(config, 'cursor', home.path)).toEqual(cursor);
  expect(scopeOf(config, 'claude-code', home.path).project).toBe(home.path);
});

test("a call proves nothing once the project's entry has changed, or a lost one is given up", async () => {
  const home = newHome();
  const config = configFor(home);
  const scope = { ...cursor, project: join(home.put('Game/a', ''), '..') };
  const connected = async () => (await clientStatuses(config)).filter(({ connectedAt }) => connectedAt).length;
  noteCaller(config, 'cursor');
  expect(await connected()).toBe(1);
  await registerClient(config, scope, {});
  expect(await connected()).toBe(0);
  home.put('Game/.cursor/mcp.json', '{}');
  await registerClient(config, scope, { remove: true });
  expect(await connected()).toBe(0);
});

test.skipIf(process.platform === 'win32')(
  'a link stays a link, even a dangling one, and permissions stay',
  async () => {
    const home = newHome();
    const target = home.put('dotfiles/mcp.json', '{}');
    const link = join(home.path, '.cursor/mcp.json');
    chmodSync(target, 0o664);
    mkdirSync(join(link, '..'));
    symlinkSync('../dotfiles/mcp.json', link);
    const { backup } = await registerClient(configFor(home), cursor, {});
    expect([statSync(target).mode & 0o777, statSync(backup).mode & 0o777]).toEqual([0o664, 0o600]);
    rmSync(target);
    await registerClient(configFor(home), cursor, {});
    expect(lstatSync(link).isSymbolicLink()).toBe(true);
    expect(readFileSync(target, 'utf8')).toContain('backlot');
  },
);

test.each([
  [Buffer.from('\ufeff{}', 'utf16le'), /UTF-16/],
  [Buffer.from('{\n"name": "Zoë"}', 'latin1'), /line 2 is not UTF-8/],
])('a file that is not UTF-8 is left alone', async (bytes, cause) => {
  const home = newHome();
  const file = home.put('.cursor/mcp.json', bytes);
  await expect(registerClient(configFor(home), cursor, {})).rejects.toThrow(cause);
  expect(readFileSync(file)).toEqual(bytes);
});

test("Claude Code's lock is waited for, and broken only once it is stale", async () => {
  const home = newHome();
  const lock = join(home.path, '.claude.json.lock');
  mkdirSync(lock);
  utimesSync(lock, 4e9, 4e9);
  const writing = registerClient(configFor(home), { client: 'claude-code' }, {});
  await registerClient(configFor(home), cursor, {});
  expect(existsSync(join(home.path, '.claude.json'))).toBe(false);
  home.put('.claude.json', '{"theirs": 1}');
  utimesSync(lock, 0, 0);
  await writing;
  expect(Object.keys(JSON.parse(home.read('.claude.json')))).toEqual(['theirs', 'mcpServers']);
  expect(existsSync(lock)).toBe(false);
});

test('a client in WSL is given the Windows program by its mounted path', () => {
  expect(
    fromWsl({ command: 'C:\\Users\\a b\\node.exe', args: ['C:\\b.cjs', 'mcp'], env: { BACKLOT_HOME: 'D:\\s' } }),
  ).toEqual({
    command: '/mnt/c/Users/a b/node.exe',
    args: ['C:\\b.cjs', 'mcp'],
    env: { BACKLOT_HOME: 'D:\\s', WSLENV: 'BACKLOT_HOME' },
  });
});
