// What stands between the command and a server.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { fileWith } from '../scratch';
import { kubeconfigFor, storesNothing, TOKEN } from './apiServer';

export async function listening(handle, onConnect = () => {}) {
  const server = createServer(handle).on('connect', onConnect).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/**
 * A kubeconfig that leads to the cluster through `meddle`. That gets each request that could store something, and a
 * function that passes it on. It gives the answer, or nothing to drop the connection. `rehearse` does the same for the
 * requests that only ask what would happen.
 */
export async function kubeconfigThrough(cluster, meddle, rehearse = (_, pass) => pass()) {
  const server = await listening(async (request, response) => {
    const { method, url } = request;
    const body = await text(request);
    const headers = {
      authorization: `Bearer ${TOKEN}`,
      accept: request.headers.accept,
      'user-agent': request.headers['user-agent'],
      'content-type': request.headers['content-type'] ?? 'application/json',
    };
    const pass = () => cluster.send(method, url, body, headers);
    const handle = storesNothing(url) ? rehearse : meddle;
    const answer = await (method === 'GET' ? pass() : handle({ method, url, body }, pass));
    if (answer) response.writeHead(answer.status, answer.headers).end(answer.text);
    else response.destroy();
  });
  return fileWith('kubeconfig', kubeconfigFor({ server }, undefined, cluster.name));
}
