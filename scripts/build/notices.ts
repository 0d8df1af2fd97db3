import type { Plugin } from 'vite';

export const NOTICES_FILE = 'licenses.txt';
/** Vite lists the libraries of a bundle in a file whose name ends like this. */
export const LIBRARY_LIST = 'libraries.json';

interface Library {
  name: string;
  version: string;
  identifier?: string;
  text?: string;
}

const HEADING = `Move Order is licensed under Apache-2.0. It includes the libraries below.

jq-wasm is a build of jq with Oniguruma. Their notices are at
https://github.com/jqlang/jq/blob/master/COPYING and https://github.com/kkos/oniguruma/blob/master/COPYING`;

function noticeOf({ name, version, identifier, text = '' }: Library): string {
  return `${'='.repeat(80)}\n${name} ${version}${identifier ? ` (${identifier})` : ''}\n\n${text}`;
}

/** Gathers the licences of the libraries in the bundle, and in its workers, into one file. */
export function notices(): Plugin {
  return {
    name: 'notices',
    config: () => ({ build: { license: { fileName: LIBRARY_LIST } } }),
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        const libraries: Library[] = [];
        for (const [name, file] of Object.entries(bundle)) {
          if (file.type !== 'asset' || !name.endsWith(LIBRARY_LIST)) continue;
          libraries.push(...JSON.parse(String(file.source)));
          delete bundle[name];
        }
        const source = `${[HEADING, ...new Set(libraries.map(noticeOf).sort())].join('\n\n')}\n`;
        this.emitFile({ type: 'asset', fileName: NOTICES_FILE, source });
      },
    },
  };
}
