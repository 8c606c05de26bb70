import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { listPackage } from '@electron/asar';
import { validateConfiguration } from 'app-builder-lib/out/util/config/config';
import { DebugLogger } from 'builder-util';
import { build } from 'electron-builder';
import { expect, test } from 'vitest';
import { connectAs } from '../../e2e/support/client-home';
import { newHome } from '../../e2e/support/fixtures';
import { expectPanel, expectWorking } from '../../e2e/support/installed';
import { configFor } from '../../e2e/support/setup-fixtures';
import { installRuntime } from '../../electron/server/setup/runtime';
import { serverCommand } from '../../electron/supervisor/server-command';
import { appConfig, stageShell } from './app';
import { filesOf, NODE_NAME, stageServer, unshippableNode } from './stage';

// Electron's binary is not needed for the layout, so an empty file stands in for it. The fuses need the real one.
test.skipIf(process.platform !== 'linux' || unshippableNode())(
  'the packaged app holds a whole server, which clients keep using through an upgrade and after the app has moved',
  async () => {
    const home = newHome();
    const [server, shell, output] = ['server', 'shell', 'out'].map((name) => join(home.path, name));
    stageServer(server);
    stageShell(shell);
    const electronDist = join(home.put('electron/electron', ''), '..');
    mkdirSync(join(electronDist, 'resources'));
    await validateConfiguration(appConfig(server, output), new DebugLogger(false));
    const { electronFuses, ...config } = appConfig(server, output);
    const standIn = { electronDist, electronLanguages: undefined };
    await build({ projectDir: shell, linux: ['dir'], publish: 'never', config: { ...config, ...standIn } });
    const resources = join(
      output,
      readdirSync(output).find((name) => name.endsWith('-unpacked')),
      'resources',
    );
    const assets = join(resources, 'server');
    expect(listPackage(join(resources, 'app.asar'), { isPack: false }).sort()).toEqual([
      '/icon.png',
      '/package.json',
      '/shell.cjs',
    ]);
    expect(filesOf(assets)).toEqual(filesOf(server));
    expect(readFileSync(join(assets, 'LICENSE.node.txt'), 'utf8')).toContain('Node.js contributors');

    const inside = await connectAs(
      home,
      { command: join(assets, NODE_NAME), args: [join(assets, 'backlot.cjs'), 'mcp'] },
      'inside',
    );
    await inside.ok('setup_client', { client: 'cursor' });
    const entry = JSON.parse(home.read('.cursor/mcp.json')).mcpServers.backlot;
    const runtime = join(home.state, 'runtime');
    expect([entry.command, entry.args[0]]).toEqual([join(runtime, NODE_NAME), join(runtime, 'backlot.cjs')]);
    const before = await connectAs(home, entry, 'before');

    const manifest = JSON.parse(readFileSync(join(assets, 'runtime.json'), 'utf8'));
    const inApp = (name: string) => join(assets, name).slice(home.path.length);
    home.put(inApp('runtime.json'), JSON.stringify({ ...manifest, build: 'next', nodeHash: 'next' }));
    home.put(inApp('panel/new.txt'), '');
    const { command, args } = serverCommand(configFor(home, 'linux', { BACKLOT_PANEL_PORT: '0' }), resources);
    expect([command, args[0]]).toEqual([entry.command, entry.args[0]]);
    await expectPanel(home, command, args);

    // The old server still finds its own files, and does not put its own version back.
    await expectWorking(before, home);
    expect((await before.ok('setup_client', { client: 'cursor' })).changed).toBe(false);
    expect(readFileSync(entry.args[0], 'utf8')).toContain('./next/');
    utimesSync(join(runtime, manifest.build), 0, 0);
    installRuntime({ assets, stateFolder: home.state });
    expect(readdirSync(runtime).sort()).toEqual(['backlot.cjs', 'next', NODE_NAME, 'runtime.json']);
    expect(existsSync(join(runtime, 'next/panel/new.txt'))).toBe(true);
    rmSync(output, { recursive: true });
    expect((await (await connectAs(home, entry, 'after')).ok('setup_test', { client: 'cursor' })).passed).toBe(true);
  },
  240_000,
);
