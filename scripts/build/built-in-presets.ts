import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { load } from 'js-yaml';
import type { Plugin } from 'vite';
import { PRESET_NAMES } from '../../src/core/order/presetNames.ts';

const MODULE = 'virtual:built-in-presets';
const RESOLVED = `\0${MODULE}`;

/** The files of public/presets as data, for the copies that have no folder beside them. Vite imports nothing from there. */
export function builtInPresets(): Plugin {
  return {
    name: 'built-in-presets',
    resolveId: (id) => (id === MODULE ? RESOLVED : undefined),
    load(id) {
      if (id !== RESOLVED) return undefined;
      const read = (name: string): unknown => load(readFileSync(resolve(`public/presets/${name}.yaml`), 'utf8'));
      return `export default ${JSON.stringify(Object.fromEntries(PRESET_NAMES.map((name) => [name, read(name)])))};`;
    },
  };
}
