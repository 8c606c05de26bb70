import { defineConfig } from 'vitest/config';

// Apart from `npm test`, since these are slow and need the npm registry.
export default defineConfig({
  test: { include: ['e2e/installs/*.check.ts'], testTimeout: 900_000, hookTimeout: 900_000, maxWorkers: 1 },
});
