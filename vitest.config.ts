import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{build,electron,renderer,shared,e2e}/**/*.test.ts'],
    setupFiles: ['e2e/support/seed.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    maxWorkers: 2,
  },
});
