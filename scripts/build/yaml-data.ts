import { load } from 'js-yaml';
import type { Plugin } from 'vite';

/** Importing a `.yaml` file gives its data, so that no start-up has to parse the providers' files. */
export function yamlData(): Plugin {
  return {
    name: 'yaml-data',
    transform: {
      filter: { id: /\.yaml$/ },
      handler: (text) => ({ code: `export default ${JSON.stringify(load(text))};`, moduleType: 'js' }),
    },
  };
}
