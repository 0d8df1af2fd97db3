import { basename } from 'node:path';
import { build, type Plugin, type Rolldown } from 'vite';
import { builtInPresets } from './built-in-presets.ts';
import { LIBRARY_LIST } from './notices.ts';
import { stableShapes } from './stable-shapes.ts';
import { yamlData } from './yaml-data.ts';

const QUERY = /\?script$/;

/**
 * `import('./x.worker.ts?script')` gives the bundled worker as text. Vite's own inline workers are not blobs under the
 * development server, and cannot be handed to another worker.
 */
export function workerScripts(): Plugin {
  return {
    name: 'worker-scripts',
    enforce: 'pre',
    load: {
      filter: { id: QUERY },
      async handler(id) {
        const input = id.replace(QUERY, '');
        const isBuild = this.environment.mode === 'build';
        const { output } = (await build({
          configFile: false,
          publicDir: false,
          plugins: [yamlData(), builtInPresets(), stableShapes(), workerScripts()],
          logLevel: 'error',
          build: {
            write: false,
            minify: isBuild,
            license: isBuild && { fileName: `${basename(input)}.${LIBRARY_LIST}` },
            rolldownOptions: { input, output: { format: 'iife' } },
          },
        })) as Rolldown.RolldownOutput;
        const [script, ...others] = output;
        for (const file of script.moduleIds) if (file.includes('/src/')) this.addWatchFile(file);
        for (const file of others) {
          if (file.type === 'asset') this.emitFile({ type: 'asset', fileName: file.fileName, source: file.source });
        }
        return { code: `export default ${JSON.stringify(script.code)};`, moduleType: 'js' };
      },
    },
  };
}
