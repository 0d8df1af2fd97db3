import { readFileSync } from 'node:fs';
import type { Plugin } from 'vite';

/** Puts a file of the source into the build as it is. */
export function shippedFile(path: string, fileName: string): Plugin {
  return {
    name: 'shipped-file',
    generateBundle() {
      this.emitFile({ type: 'asset', fileName, source: readFileSync(path) });
    },
  };
}
