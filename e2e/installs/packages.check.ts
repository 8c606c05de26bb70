import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unpackExtension } from '@anthropic-ai/mcpb';
import { expect, test } from 'vitest';
import { packBundle } from '../../build/packages/mcpb';
import { filesOf, stageServer, unshippableNode } from '../../build/packages/stage';
import { DIST, ROOT } from '../../build/paths';
import { connectAs } from '../support/client-home';
import { newHome } from '../support/fixtures';
import { expectPanel, expectWorking } from '../support/installed';
import { INSTALL, shell } from './npm';

/** Vite names the panel's files by their content, and a clone is built afresh. */
const stableFiles = (dist: string) => filesOf(dist).filter((name) => !/^panel.assets|__pycache__/.test(name));

async function expectInstalled(from: string): Promise<void> {
  const home = newHome();
  const folder = dirname(home.put('empty/package.json', '{"private": true}'));
  await shell(`${INSTALL} "${from}"`, folder);
  const dist = join(folder, 'node_modules/backlot/dist');
  expect(stableFiles(dist)).toEqual(stableFiles(DIST));
  expect(readdirSync(join(folder, 'node_modules')).sort()).toEqual([
    '.bin',
    '.package-lock.json',
    '@vscode',
    'backlot',
  ]);
  expect(await shell('npm exec --no -- backlot --version', folder)).toMatch(/^\d+\.\d+\.\d+/);

  const script = join(dist, 'backlot.cjs');
  await expectPanel(home, process.execPath, [script, 'serve', '--port', '0']);
  await expectWorking(await connectAs(home, { command: process.execPath, args: [script, 'mcp'] }, 'installed'), home);
}

test('the tarball from `npm pack` works when installed in an empty folder', async () => {
  const folder = newHome().path;
  const [{ filename, files }] = JSON.parse(
    await shell(`npm pack --json --ignore-scripts --pack-destination "${folder}"`, ROOT),
  );
  expect(files.filter(({ path }) => /\/rg(\.exe)?$/.test(path))).toEqual([]);
  await expectInstalled(join(folder, filename));
});

test.skipIf(!existsSync(join(ROOT, '.git')))(
  'an install from a git address builds the last commit, which works',
  async () => {
    const commit = (await shell('git rev-parse HEAD', ROOT)).trim();
    await expectInstalled(`git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}#${commit}`);
  },
);

test.skipIf(unshippableNode())(
  'the .mcpb bundle runs as its manifest says, even unpacked without permissions',
  async () => {
    const home = newHome();
    const [server, stage, bundle, unpacked] = ['server', 'stage', 'b.mcpb', 'unpacked'].map((name) =>
      join(home.path, name),
    );
    stageServer(server);
    await packBundle(server, stage, bundle);
    mkdirSync(unpacked);
    expect(await unpackExtension({ mcpbPath: bundle, outputDir: unpacked, silent: true })).toBe(true);
    expect(filesOf(join(unpacked, 'server'))).toEqual(filesOf(server));
    for (const name of filesOf(unpacked)) chmodSync(join(unpacked, name), 0o644);
    const { args, env } = JSON.parse(readFileSync(join(unpacked, 'manifest.json'), 'utf8')).server.mcp_config;
    const filled = args.map((arg: string) => arg.replace(/\$\{__dirname\}/, () => unpacked));
    const agent = await connectAs(home, { command: process.execPath, args: filled, env }, 'unknown');
    await expectWorking(agent, home);
    const { steps } = await agent.ok('setup_status');
    expect(steps.test).toEqual({ done: true, detail: 'Claude Desktop connected' });
  },
);
