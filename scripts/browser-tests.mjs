// Runs the Playwright tests against the built site. Arguments go on to `playwright test`.
import { spawn } from 'node:child_process';
import { preview } from 'vite';
import { PLAYWRIGHT, requireBrowser } from './browser.mjs';

const CHROME_PATH = requireBrowser({ prefersHeadlessShell: true });
/** Vite would compress the whole site again for each test. @type {import('vite').Plugin} */
const uncompressed = {
  name: 'uncompressed',
  configurePreviewServer({ middlewares }) {
    middlewares.use((request, _, next) => {
      request.headers['accept-encoding'] = 'identity';
      next();
    });
  },
};
const server = await preview({ preview: { port: 0 }, plugins: [uncompressed] });
const env = { ...process.env, CHROME_PATH, SITE_URL: server.resolvedUrls?.local[0] };
const tests = spawn(process.execPath, [PLAYWRIGHT, 'test', ...process.argv.slice(2)], { stdio: 'inherit', env });
tests.on('exit', (status) => process.exit(status ?? 1));
