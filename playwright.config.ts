import { defineConfig } from '@playwright/test';

// scripts/browser-tests.mjs finds the browser, serves the site and sets both variables.
export default defineConfig({
  testDir: 'tests/browser',
  testMatch: '*.spec.ts',
  fullyParallel: true,
  workers: 2,
  // Generous, since the other half of the tests uses the same cores.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: [['list'], ['./scripts/skips.mjs']],
  use: {
    actionTimeout: 30_000,
    baseURL: process.env.SITE_URL,
    // Wide enough for the rules to start unfolded.
    viewport: { width: 1700, height: 880 },
    // Without a graphics card, every frame of a glide costs processor time. The tests of dragging turn motion on again.
    reducedMotion: 'reduce',
    launchOptions: {
      executablePath: process.env.CHROME_PATH,
      // A page lives for seconds, which is too short for V8's optimizers to win back their time.
      args: ['--disable-gpu', '--disable-software-rasterizer', '--num-raster-threads=1', '--js-flags=--max-opt=1'],
    },
  },
});
