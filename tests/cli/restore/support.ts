import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { COMMAND, moveorder } from '../../support/cli';
import { scratchFolder } from '../../support/scratch';
import { pluralOf, TOKEN } from './cluster';

export const fileWith = (name, content) =>
  join(scratchFolder({ [name]: typeof content === 'string' ? content : JSON.stringify(content) }), name);

export function kubeconfigFor(cluster, user = { token: TOKEN }) {
  return {
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': 'target',
    clusters: [{ name: 'one', cluster }],
    users: [{ name: 'me', user }],
    contexts: [{ name: 'target', context: { cluster: 'one', user: 'me' } }],
  };
}

export const pipelineFile = (...steps) =>
  fileWith('steps.yaml', { apiVersion: 'moveorder/v1', kind: 'MutatorPipeline', steps });

/** Does not block, so that a server in this process can answer it. */
export function startRestore(args, { input = '', env = {} } = {}) {
  const child = spawn(process.execPath, [COMMAND, 'restore', ...args], { env: { ...process.env, ...env } });
  child.stdin.on('error', () => {}).end(input);
  const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
  return Object.assign(
    ended.then(([[status, signal], stdout, stderr]) => ({ status: status ?? signal, stdout, stderr })),
    { child },
  );
}

export async function listening(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/**
 * A kubeconfig that leads to the cluster through `meddle`. That gets each request, and a function that passes it on. It
 * gives the answer, or nothing to drop the connection.
 */
export async function kubeconfigThrough(cluster, meddle) {
  const server = await listening(async (request, response) => {
    const { method, url } = request;
    const body = await text(request);
    const headers = {
      authorization: `Bearer ${TOKEN}`,
      'user-agent': request.headers['user-agent'],
      'content-type': request.headers['content-type'] ?? 'application/json',
    };
    const answer = await meddle({ method, url, body }, () => cluster.send(method, url, body, headers));
    if (answer) response.writeHead(answer.status, answer.headers).end(answer.text);
    else response.destroy();
  });
  return fileWith('kubeconfig', kubeconfigFor({ server }));
}

/** The creates that `moveorder plan` promises, as the audit log would have them. */
export function plannedCreates(path, ...flags) {
  const { lanes } = JSON.parse(moveorder(['plan', path, '-o', 'json', ...flags]).stdout);
  return lanes.flatMap(({ objects }) =>
    objects.map(({ id }) => `create ${id.replace(/^([^./]+)[^/]*/, (_, kind) => pluralOf(kind))} 201`),
  );
}

export const createsIn = (writes) =>
  writes.filter((write) => write.startsWith('create ') && !write.includes(' namespaces/'));

/** The objects as the cluster has them. Each ownerReference has to resolve, and uids give way to names. */
export async function stateOf(cluster, objects) {
  const live = await Promise.all(objects.map((object) => cluster.get(object)));
  expect(objects.filter((_, at) => !live[at]).map(({ metadata }) => metadata.name)).toEqual([]);
  const byUid = new Map(live.map((one) => [one.metadata.uid, one]));
  for (const [at, { metadata }] of live.entries()) {
    const { ownerReferences = [] } = metadata;
    expect(ownerReferences).toHaveLength(objects[at].metadata.ownerReferences?.length ?? 0);
    for (const { uid, apiVersion, kind, name } of ownerReferences) {
      expect(byUid.get(uid)).toMatchObject({ apiVersion, kind, metadata: { name } });
      expect([metadata.namespace, undefined]).toContain(byUid.get(uid).metadata.namespace);
    }
  }
  const named = JSON.stringify(live).replace(/[\da-f-]{36}/g, (uid) =>
    byUid.has(uid) ? `new ${byUid.get(uid).kind} ${byUid.get(uid).metadata.name}` : uid,
  );
  return JSON.parse(named, (key, value) =>
    ['resourceVersion', 'creationTimestamp', 'time'].includes(key) ? undefined : value,
  );
}
