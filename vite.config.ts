import react from '@vitejs/plugin-react';
import type { UserConfig } from 'vite';
import { defineConfig } from 'vitest/config';
import { stableShapes } from './scripts/stable-shapes.ts';

const site: UserConfig = {
  base: './',
  plugins: [react()],
  server: { host: '127.0.0.1' },
  preview: { host: '127.0.0.1' },
  // The scanner does not follow workers, and a late discovery reloads the page.
  optimizeDeps: { entries: ['index.html', 'src/worker/*.worker.ts'] },
  build: {
    outDir: 'dist/site',
    // Raw size. Gzipped, the entry is a third of this.
    chunkSizeWarningLimit: 700,
    // React Flow's "use no memo" is for a compiler that has already run.
    rolldownOptions: { onLog: (level, log, report) => log.code !== 'MODULE_LEVEL_DIRECTIVE' && report(level, log) },
  },
};

/** With its libraries inside, so that the installed command has no dependencies. */
const command: UserConfig = {
  publicDir: false,
  plugins: [stableShapes()],
  ssr: { noExternal: true },
  build: {
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: {
      input: { moveorder: 'src/cli/main.ts', jq: 'src/cli/jqThread.ts' },
      output: { banner: '#!/usr/bin/env node' },
    },
  },
};

export default defineConfig(({ isSsrBuild }) => ({
  ...(isSsrBuild ? command : site),
  test: { include: ['tests/**/*.test.ts'], testTimeout: 60_000 },
}));
