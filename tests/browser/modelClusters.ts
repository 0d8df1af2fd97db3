import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { idOf } from '../cluster/model/server';

/** Sends each change of a list as an event, until the client leaves or the model is taken down. */
function watch(model, url, response) {
  const since = Number(new URL(url, 'http://model').searchParams.get('resourceVersion'));
  let known = new Map(model.listed.get(`${url.split('?')[0]} ${since}`).map((one) => [idOf(one), one]));
  const send = (type, object) => response.write(`${JSON.stringify({ type, object })}\n`);
  const timer = setInterval(() => {
    if (model.isDown) return response.destroy();
    const now = new Map(model.handle('GET', url).body.items.map((one) => [idOf(one), one]));
    for (const [id, one] of now) if (known.get(id) !== one) send('MODIFIED', one);
    for (const [id, one] of known) if (!now.has(id)) send('DELETED', one);
    known = now;
  }, 50);
  response.on('close', () => clearInterval(timer));
  response.flushHeaders();
}

/** Serves a model cluster for reading, and writes its kubeconfig. */
export async function serveModel(model, kubeconfig) {
  const { name } = model;
  model.listed = new Map();
  const server = createServer(({ method, url }, response) => {
    if (model.isDown) return response.destroy();
    if (url.includes('watch=true')) return watch(model, url, response);
    const { status, body } = model.handle(method, url);
    if (body.items) model.listed.set(`${url.split('?')[0]} ${model.version}`, body.items);
    const metadata = body.items && { metadata: { resourceVersion: `${model.version}` } };
    response.writeHead(status).end(JSON.stringify({ ...body, ...metadata }));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const config = {
    'current-context': name,
    clusters: [{ name, cluster: { server: `http://127.0.0.1:${server.address().port}` } }],
    users: [{ name, user: { token: 'credential' } }],
    contexts: [{ name, context: { cluster: name, user: name } }],
  };
  writeFileSync(kubeconfig, JSON.stringify(config));
  return model;
}
