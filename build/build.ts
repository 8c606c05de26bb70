import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { build as esbuild } from 'esbuild';
import { build as vite } from 'vite';
import { bundleListener } from './listener';
import { DIST, ROOT } from './paths';
import { copyProjectAssets } from './project-assets';
import { buildServer, FOR_NODE } from './server';

rmSync(DIST, { recursive: true, force: true });
mkdirSync(DIST);
writeFileSync(join(DIST, 'uefn_listener.py'), bundleListener());
cpSync(join(ROOT, 'listener'), join(DIST, 'listener'), {
  recursive: true,
  filter: (path) => !/[\\/](kernel|typings|__pycache__)$/.test(path),
});
cpSync(join(ROOT, 'build/icon.png'), join(DIST, 'icon.png'));
copyProjectAssets();
await Promise.all([
  buildServer(),
  esbuild({ ...FOR_NODE, entryPoints: ['electron/shell/main.ts'], outfile: 'dist/shell.cjs', external: ['electron'] }),
  vite({
    root: join(ROOT, 'renderer'),
    base: './',
    logLevel: 'warn',
    plugins: [react()],
    // The page's policy allows no inline assets.
    build: {
      outDir: join(DIST, 'panel'),
      emptyOutDir: true,
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 2000,
      // React's directives mean nothing in a bundle.
      rolldownOptions: { checks: { moduleLevelDirective: false } },
    },
  }),
]);
