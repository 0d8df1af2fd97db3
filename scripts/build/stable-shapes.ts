import type { Plugin } from 'vite';

const STATE = /const state = \{(?=\s*\.\.\.DEFAULT_(?:PARSER|CONSTRUCTOR)_OPTIONS)/g;

/**
 * js-yaml starts its two state objects with a spread. On Node 20 each then has a hidden class of its own, and parsing
 * in batches is three times slower. Chromium loses a tenth. A plain property in front lets them share one.
 */
export function stableShapes(): Plugin {
  return {
    name: 'stable-shapes',
    transform(code, id) {
      // The Kubernetes client has an older js-yaml of its own.
      if (!id.endsWith('/js-yaml.mjs') || id.includes('/@kubernetes/')) return undefined;
      if (code.match(STATE)?.length !== 2)
        this.error('js-yaml has changed. Run the bench to see if this step is still needed.');
      return code.replace(STATE, '$& shape: 0,');
    },
  };
}
