import { defineConfig } from '@playwright/test';
import { CHROMIUM_ARGS, chromium } from './e2e/support/programs';

export default defineConfig({
  testDir: 'e2e/panel',
  testMatch: '*.spec.ts',
  timeout: 120_000,
  expect: { timeout: 15_000 },
  workers: 1,
  reporter: 'list',
  use: {
    actionTimeout: 20_000,
    viewport: { width: 1280, height: 720 },
    launchOptions: { executablePath: chromium(), args: CHROMIUM_ARGS },
  },
});
