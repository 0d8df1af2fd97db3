import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { get, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { COMMAND, moveorder } from '../support/cli';
import { fileWith, scratchFolder } from '../support/scratch';
import { kubeconfigFor, TOKEN } from '../support/servers/apiServer';
import { listening } from '../support/servers/between';
import { serving } from '../support/serving';

const PATIENT = { timeout: 30_000 };
const ui = (flags = ['--no-open'], PATH = '') =>
  serving([process.execPath, COMMAND, 'ui', ...flags], {
    env: { PATH, MOVEORDER_DUMP_KEY: process.env.MOVEORDER_DUMP_KEY },
  });

/** A folder for PATH, in which the program that opens a browser is this script. */
function opener(script) {
  const name = process.platform === 'darwin' ? 'open' : 'xdg-open';
  const folder = scratchFolder({ [name]: `#!/bin/sh\n${script}` });
  chmodSync(join(folder, name), 0o755);
  return folder;
}

test('every file of the site is served on 127.0.0.1', async () => {
  const { url } = await ui();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  const names = readdirSync('dist/site', { recursive: true }).filter((name) => name.includes('.'));
  expect(names).toEqual(expect.arrayContaining(['index.html', 'moveorder.html', 'licenses.txt']));
  for (const name of names) {
    const body = Buffer.from(await (await fetch(url + name)).arrayBuffer());
    expect(body.equals(readFileSync(join('dist/site', name))), name).toBe(true);
  }
});

test.each(['', '?from=bookmark', 'moveorder.html'])('/%s has its policy as a header, with no framing', async (path) => {
  const response = await fetch((await ui()).url + path);
  const [, own] = /content="(default-src 'none'; connect-src '(?:self|none)'[^"]+)"/.exec(await response.text());
  expect(response.headers.get('content-security-policy')).toBe(`${own}; frame-ancestors 'none'`);
  expect(response.headers.get('content-type')).toBe('text/html; charset=utf-8');
});

test('only GET and HEAD are answered, and only inside the site', async () => {
  const { url } = await ui();
  const head = await fetch(url, { method: 'HEAD' });
  expect(Number(head.headers.get('content-length'))).toBe(readFileSync('dist/site/index.html').length);
  for (const method of ['POST', 'PUT', 'DELETE']) expect((await fetch(url, { method })).status).toBe(405);
  for (const path of ['/../cli/moveorder.js', '/%2e%2e/cli/moveorder.js', '/assets', '/%', '//']) {
    // Unlike fetch, this sends the path as written.
    const [response] = await once(get(url, { path }), 'response');
    expect(response.resume().statusCode, path).toBe(404);
  }
});

test('a port that is taken is reported', async () => {
  const { port } = new URL((await ui()).url);
  expect(moveorder(['ui', '--no-open', '--port', port])).toEqual({
    status: 2,
    stdout: '',
    stderr: `error: cannot listen on port ${port}: it is in use. Choose another with --port.\n`,
  });
});

test.each(['http', '65536', '-1', '80.5', ''])('--port=%s is refused', (port) => {
  const { status, stderr } = moveorder(['ui', '--no-open', `--port=${port}`]);
  expect(status).toBe(2);
  expect(stderr).toContain('from 0 to 65535');
});

test('the browser is opened at the address, unless --no-open is given', async () => {
  const folder = opener('echo "$1" >> "$PATH/opened"');
  await ui(['--no-open'], folder);
  const { url } = await ui([], folder);
  await expect.poll(() => readFileSync(join(folder, 'opened'), 'utf8'), PATIENT).toBe(`${url}\n`);
});

test.each([
  ['is missing', () => scratchFolder()],
  ['fails', () => opener('exit 3')],
])('it goes on serving when the opener %s', async (_, folder) => {
  const { url, stderr } = await ui([], folder());
  await expect.poll(stderr, PATIENT).toContain('No browser could be opened');
  expect((await fetch(url)).status).toBe(200);
});

test('a dump is given only to the page that has the token, and never a credential', async () => {
  const kubeconfig = fileWith(
    'kubeconfig',
    kubeconfigFor({ server: await listening((_, response) => response.writeHead(403).end()) }),
  );
  const { origin, hash } = new URL((await ui(['--no-open', '--kubeconfig', kubeconfig, '-n', 'fleet'])).url);
  const authorization = `Bearer ${hash.replace('#clusters=', '')}`;
  const ask = async (path, headers, method = 'GET') => {
    const [response] = await once(request(origin + path, { method, headers }).end(), 'response');
    return [response.statusCode, await text(response)];
  };
  expect(await ask('/clusters', { authorization })).toEqual([
    200,
    '{"source":"target","namespace":"fleet","references":[],"flags":{"references":""}}',
  ]);
  const [status, body] = await ask('/clusters/source', { authorization });
  expect([status, body.includes('could not be read'), body.includes(TOKEN)]).toEqual([502, true, false]);
  const refused = [
    {},
    { authorization: `${authorization.slice(0, -1)}!` },
    { authorization, origin: 'http://127.0.0.1:1' },
    { authorization, host: 'example.com' },
  ];
  for (const headers of refused) expect((await ask('/clusters/source', headers))[0], JSON.stringify(headers)).toBe(403);
  expect((await ask('/clusters/source', { authorization }, 'DELETE'))[0]).toBe(405);
  expect((await ask('/clusters/source/api/v1/secrets', { authorization }))[0]).toBe(404);
});
