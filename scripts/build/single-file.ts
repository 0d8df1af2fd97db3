import { readFileSync } from 'node:fs';
import type { Plugin } from 'vite';
import { assemblePage, PAGE_FILE } from '../../src/page/assemble.ts';
import { NOTICES_FILE } from './notices.ts';
import { policyOfInline } from './policy.ts';

/** An HTML parser would end the script at these, or read on past its end. They occur only in literals and comments. */
const MARKUP = /<(?=\/script|!--)/gi;

/** Turns the bundle into moveorder.html and nothing else. */
export function singleFile(): Plugin {
  return {
    name: 'single-file',
    config: () => ({
      build: {
        cssCodeSplit: false,
        modulePreload: false,
        assetsInlineLimit: Number.POSITIVE_INFINITY,
        rolldownOptions: { input: 'src/app/main.tsx', output: { codeSplitting: false } },
      },
    }),
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        const take = (ending: string): string => {
          const file = Object.values(bundle).find(({ fileName }) => fileName.endsWith(ending));
          if (!file) return this.error(`The bundle has no ${ending} file.`);
          delete bundle[file.fileName];
          // The parser drops carriage returns, and the hash has to match what it reads.
          return (file.type === 'chunk' ? file.code : String(file.source)).replace(/\r\n?/g, '\n');
        };
        // Inside the script, the notices reach every copy that the page makes of itself.
        const script = `${take('.js')}\n${take(NOTICES_FILE).replace(/^/gm, '// ')}\n`.replace(MARKUP, '\\x3C');
        const parts = { policy: policyOfInline(script), style: take('.css'), script };
        const [stray] = Object.keys(bundle);
        if (stray) this.error(`${stray} cannot be put into ${PAGE_FILE}.`);
        const source = assemblePage(readFileSync('index.html', 'utf8'), parts);
        this.emitFile({ type: 'asset', fileName: PAGE_FILE, source });
      },
    },
  };
}
