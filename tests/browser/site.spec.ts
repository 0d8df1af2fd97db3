import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { createServer as createDevServer, preview } from 'vite';
import { addFilter } from './sharing';
import { button, cards, cluster, loadObjects, select, tab } from './support';

const SINGLE_FILE = pathToFileURL('dist/site/moveorder.html').href;

async function runFilter(page) {
  await addFilter(page, '.spec.paused = true');
  await expect(page.getByRole('list', { name: 'Steps' })).toContainText(/Changes [1-9]/);
}

/** Uses what is loaded on demand: an example, the engine, the plan, the editor and jq. Gives the addresses asked for. */
async function expectToWorkAt(page, url) {
  const complaints = [];
  const requests = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && complaints.push(message.text()));
  page.context().on('request', (request) => requests.push(request.url()));
  await page.goto(url);
  await page.getByText('A cluster on AWS').click();
  await expect(cards(page).first()).toHaveCSS('position', 'absolute');
  await tab(page, 'YAML').click();
  await expect(page.locator('.cm-editor')).toHaveCSS('display', 'flex');
  await runFilter(page);
  const iconWidth = await page.locator('link[rel=icon]').evaluate(async ({ href }) => {
    const image = Object.assign(new Image(), { src: href });
    await image.decode();
    return image.naturalWidth;
  });
  expect(iconWidth).toBeGreaterThan(0);
  expect(complaints).toEqual([]);
  return requests.filter((address) => !/^(blob|data):/.test(address));
}

test('the site works under a sub-path', async ({ page }) => {
  const server = await preview({ base: '/team/move-order/', preview: { port: 0 } });
  try {
    const [url] = server.resolvedUrls.local;
    expect(url).toContain('/team/move-order/');
    const requests = await expectToWorkAt(page, url);
    const paths = requests.map((address) => address.replace(url, '/'));
    expect(paths.filter((path) => !/^\/assets\/[\w.-]+$/.test(path))).toEqual(['/', '/presets/index.json']);
  } finally {
    await server.close();
  }
});

test('moveorder.html works from a file, alone and offline', async ({ page, context }) => {
  await context.setOffline(true);
  const url = `${SINGLE_FILE}?preset=clusterctl-secrets`;
  expect(await expectToWorkAt(page, url)).toEqual([url]);
  await expect(select(page, 'Order')).toHaveValue('clusterctl-secrets');
});

test('the development server works under its policy', async ({ page }) => {
  const server = await createDevServer({ logLevel: 'error', server: { port: 0, watch: null } });
  try {
    await server.listen();
    await expectToWorkAt(page, server.resolvedUrls.local[0]);
  } finally {
    await server.close();
  }
});

/** Runs in a page or a worker, and gives the directive that stopped the request. */
function attempt(url) {
  return new Promise((resolve) => {
    addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective));
    fetch(url, { mode: 'no-cors' }).then(
      () => resolve('nothing'),
      () => {},
    );
  });
}

async function expectOnlyOwnScripts(page) {
  const policy = await page.locator('meta[http-equiv=Content-Security-Policy]').getAttribute('content');
  expect(policy.split('; ')).toEqual(
    expect.arrayContaining([
      "default-src 'none'",
      `connect-src ${page.url() === SINGLE_FILE ? "'none'" : "'self'"}`,
      expect.stringMatching(/^script-src '(self|sha256-[^']+)' 'wasm-unsafe-eval'$/),
      'worker-src blob:',
      'img-src data: blob:',
      "form-action 'none'",
      "base-uri 'none'",
    ]),
  );
  await expect(page.locator('meta[name=referrer]')).toHaveAttribute('content', 'no-referrer');
  await expect(page.addScriptTag({ content: 'document.title = "ran"' })).rejects.toThrow(/Content Security Policy/);
  await expect(page).toHaveTitle('Move Order');
}

for (const [name, url] of [
  ['the site', './'],
  ['moveorder.html', SINGLE_FILE],
]) {
  test(`${name} runs no other script, sends no form or referrer, and cannot connect from the page or either worker`, async ({
    page,
    context,
    baseURL,
  }) => {
    const arrived = [];
    const server = createServer((request, response) => {
      arrived.push(request.url);
      response.writeHead(200, { 'Content-Type': 'text/html' }).end('<link rel="icon" href="data:,">');
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const origin = `http://127.0.0.1:${server.address().port}`;
    try {
      await page.goto(url);
      await expectOnlyOwnScripts(page);
      await loadObjects(page, [cluster('a')]);
      const [engine] = page.workers();
      // jq's worker would be ended as soon as the filter has run.
      await page.evaluate(() => {
        Worker.prototype.terminate = () => {};
      });
      await runFilter(page);
      const jq = page.workers().find((worker) => worker !== engine);
      for (const [who, scope] of Object.entries({ page, engine, jq })) {
        expect(await scope.evaluate(attempt, `${origin}/${who}`), who).toBe('connect-src');
        // Once its presets are there, the site cannot reach even its own host.
        expect(await scope.evaluate(attempt, `${baseURL}presets/index.json`), who).toBe('connect-src');
      }
      // The same request does arrive from a page with no policy.
      const control = await context.newPage();
      await control.goto(origin);
      expect(await control.evaluate(attempt, `${origin}/control`)).toBe('nothing');
      expect(arrived).toEqual(['/', '/control']);
    } finally {
      server.close();
    }
  });
}

test('an engine that cannot be fetched is reported, and loads once it can', async ({ page }) => {
  await page.goto('./');
  await page.route('**/engine.worker*', (route) => route.abort());
  await page.getByText('A cluster on AWS').click();
  await expect(page.getByText('Check the connection')).toContainText(/^The engine failed.*moveorder\.html/);
  await page.unrouteAll();
  await button(page, 'Restart it').click();
  await expect(cards(page).first()).toBeVisible();
});

test('the site and a snapshot both hand out moveorder.html as it was built', async ({ page }, testInfo) => {
  const built = readFileSync('dist/site/moveorder.html', 'utf8');
  const end = built.lastIndexOf('</body>');
  await page.goto('./');
  await loadObjects(page, [cluster('a')]);
  for (const name of ['first.html', 'second.html']) {
    await button(page, 'Share').click();
    await page.getByRole('checkbox', { name: /^Include the objects/ }).check();
    const [saved] = await Promise.all([page.waitForEvent('download'), button(page, 'HTML snapshot').click()]);
    const path = testInfo.outputPath(name);
    await saved.saveAs(path);
    const text = readFileSync(path, 'utf8');
    expect(text.startsWith(built.slice(0, end)), name).toBe(true);
    expect(text.slice(end)).toMatch(/^<script [^>]+>[^<]+<\/script>\s*<\/body>\s*<\/html>\s*$/);
    await page.goto(pathToFileURL(path).href);
    await expect(cards(page).first()).toBeVisible();
  }
});
