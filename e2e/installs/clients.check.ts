// The clients' own commands, from npm, with a temporary home and no account. Only their config and MCP commands run.
import { exec } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, test } from 'vitest';
import { connectAs } from '../support/client-home';
import { newHome } from '../support/fixtures';
import { INSTALL, shell } from './npm';

const PACKAGES = '@anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.4 @google/gemini-cli@0.72.0';
const folder = process.env.BACKLOT_TEST_CLIENTS ?? mkdtempSync(join(tmpdir(), 'backlot-clients-'));

beforeAll(async () => {
  if (process.env.BACKLOT_TEST_CLIENTS) return undefined;
  writeFileSync(join(folder, 'package.json'), '{"private": true}');
  await shell(`${INSTALL} ${PACKAGES}`, folder);
  return () => rmSync(folder, { recursive: true, force: true });
});

describe.each(['user', 'project'])('at %s scope, in a home with an awkward name', (scope) => {
  function newUser(client: string, program: string) {
    const home = newHome();
    const project = join(home.path, 'My 島');
    mkdirSync(project);
    const { PATH, SystemRoot } = process.env;
    const quiet = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', DISABLE_AUTOUPDATER: '1', NO_COLOR: '1' };
    const env = { PATH, SystemRoot, HOME: home.path, USERPROFILE: home.path, ...quiet };
    const run = (args: string) =>
      promisify(exec)(`"${join(folder, 'node_modules/.bin', program)}" ${args}`, { cwd: project, env });
    const setUp = async (...more: string[]) => {
      const where = scope === 'project' ? ['--project', project] : [];
      expect(await home.cli(['setup', '--client', client, ...where, ...more])).toMatchObject({ code: 0, stderr: '' });
    };
    const list = async () => Object.values(await run('mcp list')).join('');
    return { home, project, run, setUp, list };
  }

  test('Claude Code connects', async () => {
    const { home, project, setUp, list } = newUser('claude-code', 'claude');
    const projects = { [project.replaceAll('\\', '/')]: { hasTrustDialogAccepted: true } };
    home.put('.claude.json', `\ufeff${JSON.stringify({ projects })}`);
    home.put('.claude/settings.json', '{"enabledMcpjsonServers": ["backlot"]}');
    await setUp();
    expect(await list()).toMatch(/^backlot: .*Connected/m);
    await setUp('--remove');
    expect(await list()).not.toContain('backlot:');
  });

  test('Gemini CLI connects', async () => {
    const { home, project, setUp, list } = newUser('gemini', 'gemini');
    home.put('.gemini/trustedFolders.json', JSON.stringify({ [project]: 'TRUST_FOLDER' }));
    home.put('.gemini/settings.json', '{\r\n  // Mine\r\n  "privacy": { "usageStatisticsEnabled": false }\r\n}\r\n');
    await setUp();
    expect(await list()).toMatch(/backlot: .*- Connected/);
    await setUp('--remove');
    expect(await list()).not.toContain('backlot:');
  });

  // Its MCP commands never start a server, so the entry is started here, as Codex has read it.
  test('Codex reads an entry that starts, and can edit the file after us', async () => {
    const { home, project, run, setUp, list } = newUser('codex', 'codex');
    home.put('.codex/config.toml', `# Mine\r\n[projects.${JSON.stringify(project)}]\r\ntrust_level = "trusted"\r\n`);
    await setUp();
    await run('mcp add other -- other');
    await setUp('--packs', 'setup');
    const { enabled, transport } = JSON.parse((await run('mcp get backlot --json')).stdout);
    expect([enabled, transport.env.BACKLOT_TOOL_PACKS]).toEqual([true, 'setup']);
    expect((await (await connectAs(home, transport, 'codex')).ok('status')).editors).toEqual([]);
    await setUp('--remove');
    expect((await list()).match(/^(backlot|other) /gm)).toEqual(['other ']);
  });
});
