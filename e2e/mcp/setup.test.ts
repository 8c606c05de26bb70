import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { CLIENT_IDS } from '../../shared/setup';
import { connect } from '../support/agent';
import { connectAs } from '../support/client-home';
import { newHome } from '../support/fixtures';
import { BACKLOT } from '../support/home';

const named = (clients: readonly string[]) => clients.flatMap((client) => ['--client', client]);
const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => !name.startsWith('.backlot') && statSync(join(folder, name)).isFile())
    .map((name) => join(folder, name));

function entryIn(file: string) {
  const text = readFileSync(file, 'utf8');
  const config = file.endsWith('.toml') ? parseToml(text) : parseJsonc(text);
  return (config.mcp_servers ?? config.servers ?? config.mcpServers)?.backlot;
}

test('every client gets an entry that starts, a second run changes nothing, and removing takes it out', async () => {
  const home = newHome();
  const first = await home.cli(['setup', ...named(CLIENT_IDS), '--packs', 'setup']);
  expect([first.code, first.stderr, first.stdout.match(/^Tested: it lists \d\d+ tools/gm).length]).toEqual([0, '', 7]);
  const files = filesIn(home.path);
  expect(files).toHaveLength(7);
  for (const { command, args, env } of files.map(entryIn)) {
    expect([isAbsolute(command), args, Object.keys(env)]).toEqual([
      true,
      [BACKLOT, 'mcp'],
      ['BACKLOT_CLIENT', 'BACKLOT_TOOL_PACKS'],
    ]);
  }
  const agent = await connect(home);
  for (const client of CLIENT_IDS) expect((await agent.ok('setup_client', { client })).changed).toBe(false);
  expect(home.files('backups', '')).toEqual([]);
  expect((await home.cli(['setup', '--client', CLIENT_IDS.join(), '--remove'])).code).toBe(0);
  expect(files.map(entryIn).filter(Boolean)).toEqual([]);
});

test('the rest of a file stays, its BOM goes, and no other server reaches a reply or the log', async () => {
  const home = newHome();
  const theirs =
    '{\r\n\t// Mine\r\n\t"mcpServers": {\r\n\t\t"mail": { "env": { "PW": "hunter-two" } } // keep\r\n\t}\r\n}\r\n';
  const file = home.put('Game/.gemini/settings.json', `\ufeff${theirs}`);
  const scope = { client: 'gemini', project: join(home.path, 'Game') };
  const agent = await connect(home);
  const preview = await agent.ok('setup_client', { ...scope, dry_run: true });
  expect([readFileSync(file, 'utf8'), existsSync(join(home.state, 'setup.json'))]).toEqual([`\ufeff${theirs}`, false]);
  const { diff, backup } = await agent.ok('setup_client', scope);
  expect(diff).toBe(preview.diff);
  expect(diff).toMatch(/^\+ +"backlot": \{/m);
  expect([backup.startsWith(home.state), readFileSync(backup, 'utf8')]).toEqual([true, `\ufeff${theirs}`]);
  expect(readFileSync(file, 'utf8')).toMatch(/^\{.*\} \}, \/\/ keep\r\n\t\t"backlot": \{\r\n/s);
  await agent.ok('setup_status');
  await agent.ok('doctor');
  await agent.ok('setup_client', { ...scope, remove: true });
  expect(readFileSync(file, 'utf8')).toBe(theirs);
  expect(home.activityText()).not.toMatch(new RegExp(`hunter-two|mail|${home.token()}|\\[redacted\\]`));
});

test('a bad argument writes nothing, and a broken file is named by its line while the others go ahead', async () => {
  const home = newHome();
  for (const [args, message] of [
    [['setup'], /No client is named/],
    [['setup', ...named(['cursor', 'codx'])], /Did you mean "codex"/],
    [['setup', ...named(['cursor']), '--packs', 'uefm'], /Did you mean "uefn"/],
    [['setup', ...named(['cursor', 'claude-desktop']), '--project', home.path], /no project scope/],
    [['setup', ...named(['cursor']), '--project', join(home.path, 'gone')], /no folder/],
    [['call', 'setup_client', '{"client": "cursor"}', '--dry-run'], /--dry-run belongs to/],
  ] as const) {
    expect(await home.cli([...args])).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
  }
  expect((await home.cli(['setup', '--client', 'cursor', '--dry-run'])).stdout).toMatch(/would change/);
  expect((await home.cli(['setup', '--client', 'vscode', '--remove'])).stdout).toMatch(/no entry/);
  expect(readdirSync(home.path)).toEqual([]);

  const broken = '{\n  "mcpServers": {\n    "a": oops\n}';
  home.put('.claude.json', broken);
  const { code, stderr } = await home.cli(['setup', ...named(['claude-code', 'cursor'])]);
  expect([code, home.read('.claude.json')]).toEqual([1, broken]);
  expect(stderr).toMatch(/\.claude\.json was left alone.* line 3/);
  expect(entryIn(join(home.path, '.cursor/mcp.json')).type).toBe('stdio');
});

test('"connected" needs a call from the client itself, through the entry as it is now', async () => {
  const state = { BACKLOT_HOME: join(newHome().path, 'elsewhere') };
  const home = newHome(state);
  const cursor = async () =>
    JSON.parse((await home.cli(['call', 'setup_status'])).stdout).clients.find(({ client }) => client === 'cursor');
  await home.cli(['setup', '--client', 'cursor']);
  const client = await connectAs(home, entryIn(join(home.path, '.cursor/mcp.json')), 'a name we have never seen');
  await client.client.listTools();
  const tested = await cursor();
  expect([tested.entry, tested.test.passed, tested.connectedAt]).toEqual(['current', true, undefined]);
  await client.ok('status');
  expect((await cursor()).connectedAt).toBeGreaterThan(0);
  await home.cli(['call', 'setup_client', '{"client": "cursor", "packs": ["uefn"]}']);
  const changed = await cursor();
  expect([changed.packs, changed.test, changed.connectedAt]).toEqual([['uefn'], undefined, undefined]);
});
