import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Readable } from 'node:stream';
import which from 'which';
import { findBlender, findPython, thisMachine } from '../../electron/server/editors/locate';
import type { Home } from './home';

const machine = thisMachine(process.platform, process.env);

export function python(): Promise<string | undefined> {
  return findPython(machine).catch(() => undefined);
}

/** The one that Backlot would start, then any listed in BACKLOT_TEST_BLENDERS. */
export function blenders(): string[] {
  const extra = process.env.BACKLOT_TEST_BLENDERS?.split(delimiter).filter(Boolean) ?? [];
  try {
    return [...new Set([findBlender(machine), ...extra])];
  } catch {
    return extra;
  }
}

export function chromium(): string | undefined {
  const installed = [
    join(process.env.ProgramFiles ?? '', 'Google/Chrome/Application/chrome.exe'),
    join(process.env['ProgramFiles(x86)'] ?? '', 'Microsoft/Edge/Application/msedge.exe'),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  ];
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].map((name) => which.sync(name, { nothrow: true }));
  return process.env.BACKLOT_TEST_CHROMIUM ?? onPath.find(Boolean) ?? installed.find(existsSync);
}

export const CHROMIUM_ARGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
];

export function canShowWindows(): boolean {
  return process.platform !== 'linux' || which.sync('Xvfb', { nothrow: true }) !== null;
}

/** The environment for opening a window: on Linux, a virtual screen that ends with the home. */
export async function screenFor(home: Home): Promise<Record<string, string>> {
  if (process.platform !== 'linux') return {};
  const xvfb = spawn('Xvfb', ['-displayfd', '3', '-screen', '0', '1280x720x24', '-noreset'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  home.onClose(() => xvfb.kill());
  const [number] = await once(xvfb.stdio[3] as Readable, 'data');
  return { DISPLAY: `:${String(number).trim()}` };
}
