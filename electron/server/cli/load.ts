import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

/** Each is a bundle of its own, so that one command never pays for another's libraries. */
export interface Bundles {
  app: typeof import('./app');
  call: typeof import('./call');
  mcp: typeof import('./mcp');
  selftest: typeof import('./selftest');
  serve: typeof import('./serve');
  setup: typeof import('./setup');
  upstream: typeof import('../upstream/client');
}

const loaded = new Map<string, unknown>();

/**
 * Runs a bundle with the bytecode that the build saved for it, which halves start-up. Any other Node than
 * the one that built it rejects the bytecode and compiles as usual.
 */
export function loadBundle<Name extends keyof Bundles>(assets: string, name: Name): Bundles[Name] {
  if (loaded.has(name)) return loaded.get(name) as Bundles[Name];
  const filename = join(assets, `${name}.js`);
  const cache = join(assets, `${name}.bytecode`);
  const saving = process.env.BACKLOT_SAVE_BYTECODE === '1';
  const script = new Script(readFileSync(filename, 'utf8'), {
    filename,
    cachedData: saving ? undefined : readFileSync(cache),
  });
  // At exit, so that it includes every function that a real run compiled.
  if (saving) process.once('exit', () => writeFileSync(cache, script.createCachedData()));
  const module = { exports: {} };
  script.runInThisContext()(module, require);
  loaded.set(name, module.exports);
  return module.exports as Bundles[Name];
}
