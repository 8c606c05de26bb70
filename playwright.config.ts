import { defineConfig } from '@playwright/test';
import { CHROMIUM_ARGS, chromium } from './e2e/support/programs';

export default defineConfig({
  testDir: 'e2e/panel',
  testMatch: '*.spec.ts',
  timeout: 180_000,
  expect: { timeout: 30_000 },
  workers: 2,
  reporter: 'list',
  use: {
    actionTimeout: 30_000,
    viewport: { width: 1280, height: 720 },
    launchOptions: { executablePath: chromium(), args: CHROMIUM_ARGS },
  },
});
