import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Plugin } from 'vite';
import { PAGE_FILE } from '../../src/page/assemble.ts';

export const PAGE_MODULE = 'virtual:app-page';
export const PAGE_MODE = 'page';
const RESOLVED = `\0${PAGE_MODULE}`;

/** In a process of its own, since Vite takes NODE_ENV from the process and the development server has set it. */
async function buildPage(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'moveorder-page-'));
  try {
    const args = ['node_modules/vite/bin/vite.js', 'build', '--mode', PAGE_MODE, '--outDir', folder];
    await promisify(execFile)(process.execPath, args, { env: { ...process.env, NODE_ENV: 'production' } });
    return await readFile(join(folder, PAGE_FILE), 'utf8');
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Adds moveorder.html to the site, as a file and as a module. The development server builds it when asked. */
export function appPage(): Plugin {
  let built: Promise<string> | undefined;
  const page = (): Promise<string> => {
    built ??= buildPage();
    return built;
  };
  return {
    name: 'app-page',
    resolveId: (id) => (id === PAGE_MODULE ? RESOLVED : undefined),
    load: async (id) => (id === RESOLVED ? `export default ${JSON.stringify(await page())};` : undefined),
    hotUpdate() {
      built = undefined;
      const module = this.environment.moduleGraph.getModuleById(RESOLVED);
      if (module) this.environment.moduleGraph.invalidateModule(module);
    },
    async generateBundle() {
      this.emitFile({ type: 'asset', fileName: PAGE_FILE, source: await page() });
    },
  };
}
