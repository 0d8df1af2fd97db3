import { defineConfig } from '@playwright/test';

// scripts/browser-tests.mjs finds the browser, serves the site and sets both variables.
export default defineConfig({
  testDir: 'tests/browser',
  testMatch: '*.spec.ts',
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: {
    actionTimeout: 20_000,
    baseURL: process.env.SITE_URL,
    // Wide enough for the rules to start unfolded.
    viewport: { width: 1700, height: 880 },
    launchOptions: { executablePath: process.env.CHROME_PATH },
  },
});
