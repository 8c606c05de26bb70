import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { canShowWindows } from '../editors/display';
import type { Config } from '../state/config';
import { readText } from '../state/files';

/** Electron's binary, if it has been downloaded. Importing the package instead would start that download. */
export function findElectron(from: string): string | undefined {
  try {
    const folder = dirname(createRequire(join(from, 'index.js')).resolve('electron/package.json'));
    const name = readText(join(folder, 'path.txt'));
    return name && existsSync(join(folder, 'dist', name)) ? join(folder, 'dist', name) : undefined;
  } catch {
    return undefined;
  }
}

export function browserCommand(platform: NodeJS.Platform, url: string): [string, string[]] {
  if (platform === 'win32') return ['rundll32.exe', ['url.dll,FileProtocolHandler', url]];
  return [platform === 'darwin' ? 'open' : 'xdg-open', [url]];
}

export async function appCommand(
  config: Config,
  port: number | undefined,
  serve: () => Promise<string>,
): Promise<void> {
  const hasDisplay = canShowWindows(config);
  const electron = hasDisplay ? findElectron(config.assets) : undefined;
  if (electron) {
    const { ELECTRON_RUN_AS_NODE: _, ...env } = config.env;
    const app = spawn(electron, [join(config.assets, 'shell.cjs')], {
      env: { ...env, BACKLOT_NODE: process.execPath, BACKLOT_PANEL_PORT: port?.toString() },
      stdio: 'inherit',
    });
    app.once('exit', (code) => process.exit(code ?? 1));
    return;
  }
  console.error(
    `${hasDisplay ? "Electron's binary is not installed" : 'There is no display for Electron'}, so Backlot serves its panel to your browser.`,
  );
  const url = await serve();
  console.error(`Open ${url} and leave this running. Ctrl+C stops it.`);
  if (!hasDisplay) return;
  const [command, args] = browserCommand(config.platform, url);
  spawn(command, args, { detached: true, stdio: 'ignore' })
    .on('error', () => console.error('No browser could be opened from here, so paste that address into one.'))
    .unref();
}
