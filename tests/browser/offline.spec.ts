import { readdirSync } from 'node:fs';
import { WALKS } from './screens';
import { expect, test } from './support';

for (const [name, walk] of Object.entries(WALKS)) {
  // A request that the policy blocks is a complaint on the console, which fails any test.
  test(`${name}: only the site's own files are asked for, and nothing is sent`, async ({ page, context, baseURL }) => {
    const own = readdirSync('dist/site', { recursive: true }).map((path) => new URL(path, baseURL).href);
    const requests = [];
    context.on('request', (request) => requests.push([request.method(), request.url(), request.postData()]));
    page.on('websocket', (socket) => requests.push(['socket', socket.url(), null]));
    await walk(page, () => {});
    expect(requests.length).toBeGreaterThan(0);
    const isOwn = (url) => /^(blob|data):/.test(url) || [baseURL, ...own].includes(url);
    expect(requests.filter(([method, url, body]) => method !== 'GET' || body !== null || !isOwn(url))).toEqual([]);
  });
}
