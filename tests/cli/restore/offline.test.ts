// What is refused before the target is even asked, and how the client waits.
import { once } from 'node:events';
import { chmodSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { describe, expect, it } from 'vitest';
import { ApiClient } from '../../../src/cluster/client';
import { openKubeconfig } from '../../../src/cluster/kubeconfig';
import { COMMAND } from '../../support/cli';
import { hasMarker } from '../../support/marked';
import { fileWith } from '../../support/scratch';
import { kubeconfigFor } from '../../support/servers/apiServer';
import { listening } from '../../support/servers/between';
import { BACKUP, backupFolder, east, PASSWORD, pool, saved } from './backup';
import { pipelineFile, startRestore } from './support';

/** A server that gives these answers in turn, and then the last again and again. */
async function answering(...answers) {
  const requests = [];
  const server = await listening((request, response) => {
    const answer = answers[Math.min(requests.push(request), answers.length) - 1];
    if (answer === 'drop') response.destroy();
    else if (answer !== 'hang') response.writeHead(answer?.status ?? 500, answer?.headers).end(answer?.text ?? '{}');
  });
  return { server, requests, kubeconfig: fileWith('kubeconfig', kubeconfigFor({ server })) };
}

describe('without one request, it refuses', () => {
  const orphan = saved('v1', 'ConfigMap', 'orphan', { owners: [saved('apps/v1', 'Deployment', 'gone')] });
  it.each([
    [
      'a file that cannot be read',
      () => [backupFolder(BACKUP, { 'a.yaml': '{"kind": ' })],
      2,
      'a.yaml:1: Cannot be parsed',
    ],
    ['a file that is passed over', () => [backupFolder(BACKUP, { 'more.bak': '{}' })], 2, 'more.bak: Not a .yaml'],
    [
      'an empty file for an object',
      () => [backupFolder(BACKUP, { 'Secret_fleet_east-ca.yaml': '' })],
      2,
      'east-ca.yaml:1: Cannot be read: it is empty',
    ],
    ['an empty folder', () => [backupFolder([])], 2, 'holds no Kubernetes objects'],
    [
      'an object that would be skipped',
      () => [backupFolder([...BACKUP, orphan])],
      2,
      'would be skipped. Mend the backup, or take them out of it:\n  ConfigMap/fleet/orphan',
    ],
    [
      'an absent owner in other lanes',
      () => [backupFolder([orphan]), '--lanes', 'single'],
      2,
      'ConfigMap orphan, since it would lack Deployment gone',
    ],
    [
      'an order that puts an owner late',
      () => [backupFolder([east, pool]), '--lanes', 'single', '--order', fileWith('o.yaml', 'first: [Pool]')],
      2,
      'before their owner',
    ],
    ['a template', () => [fileWith('a.yaml', { ...east, metadata: { name: 'east' } })], 2, 'This is not a backup'],
    [
      'an object defined twice',
      () => [backupFolder([east], { 'b.yaml': JSON.stringify({ ...east, metadata: { ...east.metadata, uid: 'x' } }) })],
      2,
      'defined twice',
    ],
    [
      'a failing step',
      () => [backupFolder(), '--mutators', pipelineFile({ jq: 'error("no")' })],
      1,
      'step 1 (jq filter)',
    ],
    [
      'a step that breaks an owner',
      () => [backupFolder(), '--mutators', pipelineFile({ jq: '.metadata.name += "x"' })],
      1,
      'broken-owner',
    ],
    [
      'an unknown context',
      () => [backupFolder(), '--context', 'prod'],
      2,
      'has no context named prod. Choose one with --context: target.',
    ],
    ['standard input for both the backup and the answer', () => ['-'], 2, 'Add --yes'],
  ])('%s', async (_, args, code, reason) => {
    const { requests, kubeconfig } = await answering();
    const { status, stdout, stderr } = await startRestore([...args(), '--kubeconfig', kubeconfig]);
    expect(stderr).toContain(reason);
    expect([status, stdout, requests]).toEqual([code, '', []]);
  });

  it('to take a target from the environment in place of an empty --kubeconfig', async () => {
    const { requests, kubeconfig } = await answering();
    const { status, stderr } = await startRestore([backupFolder(), '--yes', '--kubeconfig', ''], {
      env: { KUBECONFIG: kubeconfig },
    });
    expect([status, stderr.includes('kubeconfig'), requests]).toEqual([2, true, []]);
  });

  it('a damaged kubeconfig, without quoting it', async () => {
    const kubeconfig = fileWith('kubeconfig', `users:\n- user:\n    token: ${PASSWORD}: x: y\n`);
    const { status, stderr } = await startRestore([backupFolder(), '--kubeconfig', kubeconfig]);
    expect([status, stderr.includes('kubeconfig:3: Cannot be parsed'), stderr.includes(PASSWORD)]).toEqual([
      2,
      true,
      false,
    ]);
  });
});

it.each([
  [{ status: 200, text: '<html>Log in</html>' }, 'the answer is not JSON'],
  [{ status: 404 }, 'it does not answer as an API server'],
])('what is no API server is told by its first answer: %j', async (answer, reason) => {
  const { requests, kubeconfig } = await answering(answer);
  const { status, stderr } = await startRestore([backupFolder(), '--kubeconfig', kubeconfig, '--yes']);
  expect([status, stderr.includes(reason), requests.length]).toEqual([1, true, 1]);
  expect(requests[0].headers.authorization, 'a token over plain http').toBeUndefined();
});

it('without --kubeconfig, it finds the target as kubectl does', async () => {
  const { requests, kubeconfig } = await answering({ status: 404 });
  const { status } = await startRestore([backupFolder(), '--yes'], { env: { KUBECONFIG: kubeconfig } });
  expect([status, requests.length]).toEqual([1, 1]);
});

describe('credentials', () => {
  const pluginOf = (script) => {
    const command = fileWith('login', `#!/bin/sh\n${script}\n`);
    chmodSync(command, 0o755);
    return { exec: { command } };
  };
  const kubeconfigWith = (server, user) =>
    fileWith('kubeconfig', kubeconfigFor({ server, 'insecure-skip-tls-verify': true }, user));

  it.each([
    [() => pluginOf(`echo ${PASSWORD}`), 'login printed no ExecCredential'],
    [() => pluginOf('echo {}'), 'login printed no ExecCredential'],
    [() => pluginOf('echo Session is over >&2; exit 1'), 'Session is over'],
    [
      () => ({ exec: { command: 'no-such-login', installHint: 'Ask\nthe team' } }),
      'no-such-login could not be started (ENOENT) Ask the team',
    ],
    [() => ({ 'client-certificate': 'me.crt' }), 'me.crt: no such file or directory'],
  ])('that cannot be had are explained: %#', async (user, reason) => {
    const { server, requests } = await answering();
    const { status, stderr } = await startRestore([backupFolder(), '--kubeconfig', kubeconfigWith(server, user())]);
    expect(stderr).toContain(reason);
    expect([status, hasMarker(stderr), requests]).toEqual([1, false, []]);
  });

  it('are asked for again when the server refuses them, however long they claim to last', async () => {
    const { server, requests } = await answering({ status: 200 }, { status: 401 }, { status: 200 });
    const user = pluginOf(
      'echo "{\\"status\\": {\\"token\\": \\"$$\\", \\"expirationTimestamp\\": \\"2999-01-01T00:00:00Z\\"}}"',
    );
    const api = new ApiClient(await openKubeconfig(kubeconfigWith(server, user)), () => {});
    for (const path of ['/one', '/two']) await api.get(path);
    const [first, refused, fresh] = requests.map(({ headers }) => headers.authorization);
    expect([refused === first, fresh === first]).toEqual([true, false]);
  });
});

it('a proxy that never answers does not hold a request for ever', async () => {
  const sockets = [];
  const proxy = createServer((socket) => sockets.push(socket)).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  const address = `127.0.0.1:${proxy.address().port}`;
  const endpoint = await openKubeconfig(
    fileWith('kubeconfig', kubeconfigFor({ server: `https://${address}`, 'proxy-url': `http://${address}` })),
  );
  const api = new ApiClient(endpoint, () => {}, { pausesMs: [], timeoutMs: 100 });
  await expect(api.get('/api')).rejects.toThrow('no answer in time');
  for (const socket of sockets) socket.destroy();
  proxy.close();
});

it('no other command loads the Kubernetes client', () => {
  const main = readFileSync(COMMAND, 'utf8');
  const [, chunk] = /await import\("\.\/(assets\/config-[^"]+)"\)/.exec(main);
  expect(main).not.toContain('class ExecAuth');
  expect(main).not.toMatch(/ExecAuth = class|from "\.\/assets\/config-/);
  expect(readFileSync(COMMAND.replace('moveorder.js', chunk), 'utf8')).toContain('ExecAuth');
});

describe('a request', () => {
  const OK = { status: 200 };
  async function outcomeOf(...answers) {
    const { requests, kubeconfig } = await answering(OK, ...answers);
    const pauses = [];
    const retryPolicy = { pausesMs: [1, 2, 4, 8], timeoutMs: 2000 };
    const api = new ApiClient(await openKubeconfig(kubeconfig), (_, ms) => pauses.push(ms), retryPolicy);
    await api.get('/api');
    const answer = await api.send('POST', '/things', {}).catch(({ message }) => ({ message }));
    return { ...answer, pauses, tries: requests.length - 1 };
  }

  it('to delete states the length of its body, without which a server reads no preconditions', async () => {
    const { requests, kubeconfig } = await answering(OK);
    const api = new ApiClient(await openKubeconfig(kubeconfig), () => {});
    await api.send('DELETE', '/things/one', { uid: 'é' });
    expect(requests[0].headers['content-length']).toBe('12');
  });

  it.each([
    [
      [{ status: 429 }, { status: 429, headers: { 'Retry-After': '1' } }, OK],
      { status: 200, pauses: [1, 1000], mayBeRepeat: false },
    ],
    [[{ status: 500 }, 'drop', { status: 503 }, OK], { status: 200, pauses: [1, 2, 4], mayBeRepeat: true }],
    [['hang', OK], { status: 200, tries: 2, mayBeRepeat: true }],
    [[{ status: 409, text: '{"reason": "Conflict"}' }, OK], { status: 200, tries: 2 }],
    [[{ status: 409, text: '{"reason": "AlreadyExists"}' }], { status: 409, tries: 1, mayBeRepeat: false }],
    [[{ status: 422 }], { status: 422, tries: 1 }],
    [[{ status: 401 }], { status: 401, tries: 2 }],
    [
      [{ status: 500, text: '{"message": "webhook is down"}' }],
      { message: 'webhook is down (HTTP 500), after 5 tries' },
    ],
  ])('is tried again only where that can help: %j', async (answers, outcome) => {
    expect(await outcomeOf(...answers)).toMatchObject(outcome);
  });
});
