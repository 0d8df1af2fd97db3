import { createHash, randomBytes } from 'node:crypto';
import type { Plugin } from 'vite';
import { POLICY_SLOT } from '../../src/page/assemble.ts';

interface Sources {
  script: string;
  style?: string;
  connect?: string;
}

function policyOf({ script, style = '', connect = "'none'" }: Sources): string {
  const directives = [
    "default-src 'none'",
    `connect-src ${connect}`,
    // jq is WebAssembly.
    `script-src ${script} 'wasm-unsafe-eval'`,
    'worker-src blob:',
    // CodeMirror writes a style element. A style can fetch no image or font under this policy.
    `style-src 'unsafe-inline' ${style}`,
    'img-src data: blob:',
    "form-action 'none'",
    "base-uri 'none'",
  ];
  return directives.map((directive) => directive.trim()).join('; ');
}

/** For a page that may run this one inline script and load nothing. */
export function policyOfInline(script: string): string {
  return policyOf({ script: `'sha256-${createHash('sha256').update(script).digest('base64')}'` });
}

/** Writes the Content Security Policy into index.html. */
export function sitePolicy(): Plugin {
  const nonce = randomBytes(16).toString('base64');
  return {
    name: 'site-policy',
    // Hot reloading needs an inline script, and a socket to the server that the page came from.
    config: (_, { command, isPreview }) => (command === 'serve' && !isPreview ? { html: { cspNonce: nonce } } : {}),
    transformIndexHtml(html, { server }) {
      const script = server ? `'self' 'nonce-${nonce}'` : "'self'";
      // The page fetches its host's presets, and then forbids itself any connection.
      return html.replace(POLICY_SLOT, policyOf({ script, style: "'self'", connect: "'self'" }));
    },
  };
}
