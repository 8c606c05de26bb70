// `npm run package [app] [dir] [mcpb]`: this platform's packages, into release/. With no word, the app and the bundle.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'electron-builder';
import { version } from '../package.json';
import { appConfig, stageShell } from './packages/app';
import { packBundle } from './packages/mcpb';
import { stageServer } from './packages/stage';
import { ROOT } from './paths';

const wanted = process.argv.length > 2 ? process.argv.slice(2) : ['app', 'mcpb'];
const unknown = wanted.find((word) => !['app', 'dir', 'mcpb'].includes(word));
if (unknown) throw new Error(`There is no package "${unknown}". They are app, dir and mcpb.`);

const release = join(ROOT, 'release');
// Outside the checkout, where electron-builder would find our dependencies and pack them.
const stage = mkdtempSync(join(tmpdir(), 'backlot-package-'));
const [server, shell] = [join(stage, 'server'), join(stage, 'shell')];
try {
  mkdirSync(release, { recursive: true });
  stageServer(server);
  if (wanted.includes('mcpb')) {
    const bundle = join(release, `Backlot-${version}-${process.platform}-${process.arch}.mcpb`);
    await packBundle(server, join(stage, 'bundle'), bundle);
    console.log(bundle);
  }
  if (wanted.includes('app') || wanted.includes('dir')) {
    stageShell(shell);
    await build({
      projectDir: shell,
      dir: !wanted.includes('app'),
      publish: 'never',
      config: appConfig(server, release),
    });
  }
} finally {
  rmSync(stage, { recursive: true, force: true });
}
