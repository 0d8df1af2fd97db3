import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { createInterface } from 'node:readline';

const below = (prefix) => ({ key: btoa(prefix), range_end: btoa(`${prefix}\xff`) });

export class Etcd {
  start(programs, clientPort, peerPort) {
    this.url = `http://127.0.0.1:${clientPort}`;
    const peer = `http://127.0.0.1:${peerPort}`;
    programs.run('etcd', {
      'data-dir': 'etcd',
      'listen-client-urls': this.url,
      'advertise-client-urls': this.url,
      'listen-peer-urls': peer,
      'initial-advertise-peer-urls': peer,
      'initial-cluster': `default=${peer}`,
      'unsafe-no-fsync': true,
    });
  }

  async call(path, body) {
    return (await fetch(`${this.url}/v3/${path}`, { method: 'POST', body: JSON.stringify(body) })).json();
  }

  erase(prefix) {
    return this.call('kv/deleterange', below(prefix));
  }

  /** Gives the present revision, which `history` can begin or end at. */
  async now() {
    return Number((await this.call('kv/put', { key: btoa('/now'), value: btoa(randomUUID()) })).header.revision);
  }

  /** Every write of every server since that revision, in the one order in which they happened. A delete has no value. */
  async history(since) {
    const until = await this.now();
    const watch = request(`${this.url}/v3/watch`, { method: 'POST', agent: false });
    const asked = { create_request: { ...below('/'), start_revision: since } };
    const [response] = await once(watch.end(JSON.stringify(asked)), 'response');
    const writes = [];
    const decoded = (base64) => Buffer.from(base64, 'base64').toString();
    for await (const line of createInterface({ input: response })) {
      const { events = [] } = JSON.parse(line).result;
      writes.push(...events.map(({ kv }) => ({ key: decoded(kv.key), value: kv.value && decoded(kv.value) })));
      if (Number(events.at(-1)?.kv.mod_revision) >= until) break;
    }
    response.on('error', () => {}).destroy();
    return writes;
  }
}
