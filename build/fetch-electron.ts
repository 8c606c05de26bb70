// Electron downloads its binary on first use. Failing is fine: the panel then opens in the browser.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { findElectron } from '../electron/server/cli/app';
import { ROOT } from './paths';

if (!findElectron(ROOT) && !process.env.ELECTRON_SKIP_BINARY_DOWNLOAD) {
  console.error('Downloading Electron…');
  const installer = join(ROOT, 'node_modules/electron/install.js');
  const { status, stderr } = spawnSync(process.execPath, [installer], { encoding: 'utf8', timeout: 300_000 });
  if (status !== 0) console.error(`That did not work: ${/^\w*Error.*/m.exec(stderr)?.[0] ?? 'it took too long'}`);
}
