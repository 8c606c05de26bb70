import { once } from 'node:events';
import { join } from 'node:path';
import { _electron, expect, test } from '@playwright/test';
import { DIST, ROOT } from '../../build/paths';
import { findElectron } from '../../electron/server/cli/app';
import { freePort, Home } from '../support/home';
import { screenFor } from '../support/programs';

const executablePath = findElectron(ROOT);

test('the app opens the panel in one locked-down window, remembers its size and leaves no server', async () => {
  test.skip(!executablePath, "Electron's binary is not installed");
  const home = new Home({ BACKLOT_NODE: process.execPath, BACKLOT_PANEL_PORT: String(await freePort()) });
  const args = [join(DIST, 'shell.cjs'), ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
  try {
    Object.assign(home.env, await screenFor(home));
    const launch = () => _electron.launch({ executablePath, args, env: home.env });
    const app = await launch();
    const page = await app.firstWindow();
    await expect(page.getByRole('navigation', { name: 'Steps' })).toBeVisible();
    await expect(page.getByRole('button', { name: 'Open a simulated island' })).toBeVisible();
    const url = page.url();
    expect(await page.evaluate('[typeof require, typeof process]')).toEqual(['undefined', 'undefined']);
    await page.evaluate('window.open("/elsewhere"); location.href = "/elsewhere"');

    await once(home.spawn(executablePath as string, args), 'exit');
    const windows = await app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows().map((window) => window.webContents.getURL()),
    );
    expect(windows).toEqual([url]);

    const bounds = { x: 40, y: 60, width: 900, height: 600 };
    await app.evaluate(({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setBounds(size), bounds);
    await app.close();
    await expect(fetch(url)).rejects.toThrow();

    const again = await launch();
    await again.firstWindow();
    expect(await again.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds())).toMatchObject({
      width: 900,
      height: 600,
    });
    await again.close();
  } finally {
    await home.close();
  }
});
