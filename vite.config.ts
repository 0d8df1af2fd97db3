import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import type { BuildEnvironmentOptions, UserConfig } from 'vite';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { appPage, PAGE_MODE, PAGE_MODULE } from './scripts/build/app-page.ts';
import { builtInPresets } from './scripts/build/built-in-presets.ts';
import { notices } from './scripts/build/notices.ts';
import { sitePolicy } from './scripts/build/policy.ts';
import { shippedFile } from './scripts/build/shipped-file.ts';
import { singleFile } from './scripts/build/single-file.ts';
import { stableShapes } from './scripts/build/stable-shapes.ts';
import { workerScripts } from './scripts/build/worker-scripts.ts';
import { yamlData } from './scripts/build/yaml-data.ts';

const forBrowsers: BuildEnvironmentOptions = {
  // jq and the self-contained page are large, and fetched on demand. A browser test holds the first screen's budget.
  chunkSizeWarningLimit: 4000,
  reportCompressedSize: false,
  // React Flow's "use no memo" is for a compiler that has already run.
  rolldownOptions: { onLog: (level, log, report) => log.code !== 'MODULE_LEVEL_DIRECTIVE' && report(level, log) },
};

const site: UserConfig = {
  base: './',
  plugins: [react(), yamlData(), builtInPresets(), workerScripts(), sitePolicy(), appPage(), notices()],
  server: { host: '127.0.0.1' },
  preview: { host: '127.0.0.1' },
  // The polyfill for preloading calls fetch, which the policy forbids.
  build: { ...forBrowsers, outDir: 'dist/site', modulePreload: { polyfill: false } },
};

/** moveorder.html. The site's build runs this one. */
const page: UserConfig = {
  publicDir: false,
  plugins: [react(), yamlData(), builtInPresets(), workerScripts(), notices(), singleFile()],
  resolve: { alias: { [PAGE_MODULE]: resolve('src/page/ownText.ts') } },
  build: forBrowsers,
};

/** With its libraries inside, so that the installed command has no dependencies. */
const command: UserConfig = {
  publicDir: false,
  plugins: [yamlData(), builtInPresets(), stableShapes(), notices()],
  ssr: { noExternal: true },
  build: {
    outDir: 'dist/cli',
    emitAssets: true,
    target: 'node20',
    rolldownOptions: {
      input: { moveorder: 'src/cli/main.ts', jq: 'src/cli/jqThread.ts', yaml: 'src/cli/yamlThread.ts' },
      // Otherwise a megabyte of the Kubernetes client's unused API would be loaded for each connection.
      treeshake: { moduleSideEffects: (id) => (id.includes('/@kubernetes/client-node/dist/gen/') ? false : undefined) },
      output: { banner: '#!/usr/bin/env node' },
    },
  },
};

/** The package's entry, for Node and for bundlers. It is bundled too, since js-yaml is patched on the way. */
const library: UserConfig = {
  publicDir: false,
  plugins: [
    yamlData(),
    builtInPresets(),
    stableShapes(),
    notices(),
    shippedFile('src/core/library/api.d.ts', 'index.d.ts'),
  ],
  build: {
    outDir: 'dist/library',
    minify: false,
    lib: { entry: 'src/core/library/index.ts', formats: ['es'], fileName: 'index' },
  },
};

/** These replace modules and globals, which would stay replaced for the files after them. */
const ISOLATED = ['tests/app/*.test.ts', 'tests/cli/outputFolder.test.ts'];

/** Vitest guesses from a file's size, and would leave one long test running alone at the end. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const slowness = ({ moduleId }: TestSpecification): number =>
      [/\/tests\/(app|cli|cluster|cases)\//, /\/tests\/cli\/(live|restore)\//].filter((one) => one.test(moduleId))
        .length;
    return (await super.sort(files)).sort((a, b) => slowness(b) - slowness(a));
  }
}

export default defineConfig(({ isSsrBuild, mode }) => ({
  ...(isSsrBuild ? command : ({ [PAGE_MODE]: page, library }[mode] ?? site)),
  test: {
    testTimeout: 180_000,
    // More than the cores, since many files wait for servers and timers. A percentage is capped at the cores.
    maxWorkers: availableParallelism() + 2,
    // Each test runs other code, so V8 would spend a quarter of the processor time on inlining that never pays.
    execArgv: ['--no-turbo-inlining'],
    sequence: { sequencer: SlowFirst },
    env: {
      // Otherwise the commands would store a key in the home folder.
      MOVEORDER_DUMP_KEY: 'the key of the dumps that the tests make',
      // The cores are busy anyway, and idle threads of the Kubernetes programs spin.
      GOMAXPROCS: '1',
    },
    projects: [
      // Loading the core again for each file would take longer than most files do.
      {
        extends: true,
        test: { name: 'core', include: ['tests/**/*.test.ts'], exclude: ISOLATED, isolate: false },
      },
      { extends: true, test: { name: 'isolated', include: ISOLATED } },
    ],
  },
}));
