import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { filesUnder, ROOT } from './paths';

// Biome refuses the plain import as it is typed. This also covers require() and subpaths.
test('only electron/shell imports electron', () => {
  const importers = ['build', 'e2e', 'electron', 'renderer', 'shared']
    .flatMap((folder) => filesUnder(folder, /\.[cm]?[jt]sx?$/))
    .filter((path) => /(from|import|require)\s*\(?['"]electron(\/\w+)?['"]/.test(readFileSync(path, 'utf8')))
    .map((path) => relative(ROOT, path).split(/[\\/]/).slice(0, 2).join('/'));
  expect(new Set(importers)).toEqual(new Set(['electron/shell']));
});
