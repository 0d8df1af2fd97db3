// A real kube-apiserver and etcd on 127.0.0.1. No controller runs, so nothing changes unless a test changes it.
import { spawn } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:https';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { vi } from 'vitest';
import { findOnPath } from '../../../scripts/programs.mjs';

const [ETCD, API_SERVER] = [findOnPath('etcd'), findOnPath('kube-apiserver')];
export const HAS_CLUSTER = Boolean(ETCD && API_SERVER);

/** Only what the command does under this name is audited. */
export const TOKEN = 'token-of-the-restorer';
const ADMIN_TOKEN = 'token-of-the-tests';
const AUDIT_POLICY = {
  apiVersion: 'audit.k8s.io/v1',
  kind: 'Policy',
  omitStages: ['RequestReceived'],
  rules: [{ level: 'Metadata', users: ['restorer'] }],
};
const SYSTEM_NAMESPACES = /^(default|kube-.*)$/;

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

export const pluralOf = (kind) => kind.toLowerCase().replace(/y$/, 'ie').replace(/ss$/, 'sse').concat('s');

export function pathOf({ apiVersion, kind, metadata: { namespace, name } }) {
  const root = apiVersion.includes('/') ? `/apis/${apiVersion}` : `/api/${apiVersion}`;
  return `${root}${namespace ? `/namespaces/${namespace}` : ''}/${pluralOf(kind)}/${name}`;
}

class Cluster {
  programs = [];
  groups = new Set();
  audited = 0;

  run(program, flags) {
    const log = openSync(join(this.folder, 'log'), 'a');
    const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
    this.programs.push(spawn(program, args, { cwd: this.folder, stdio: ['ignore', log, log] }));
  }

  async start() {
    this.folder = mkdtempSync(join(tmpdir(), 'moveorder-cluster-'));
    this.caFile = join(this.folder, 'apiserver.crt');
    const [port, clientPort, peerPort] = await freePorts(3);
    this.server = `https://127.0.0.1:${port}`;
    this.etcd = `http://127.0.0.1:${clientPort}`;
    const peer = `http://127.0.0.1:${peerPort}`;
    const files = {
      'tokens.csv': `${TOKEN},restorer,1,system:masters\n${ADMIN_TOKEN},tests,2,system:masters\n`,
      'accounts.key': generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({
        type: 'pkcs1',
        format: 'pem',
      }),
      'policy.json': JSON.stringify(AUDIT_POLICY),
    };
    for (const [name, content] of Object.entries(files)) writeFileSync(join(this.folder, name), content);
    this.run(ETCD, {
      'data-dir': 'etcd',
      'listen-client-urls': this.etcd,
      'advertise-client-urls': this.etcd,
      'listen-peer-urls': peer,
      'initial-advertise-peer-urls': peer,
      'initial-cluster': `default=${peer}`,
      'unsafe-no-fsync': true,
    });
    this.run(API_SERVER, {
      'etcd-servers': this.etcd,
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'endpoint-reconciler-type': 'none',
      'secure-port': port,
      'cert-dir': '.',
      'token-auth-file': 'tokens.csv',
      'authorization-mode': 'RBAC',
      'service-account-issuer': this.server,
      'service-account-key-file': 'accounts.key',
      'service-account-signing-key-file': 'accounts.key',
      'service-cluster-ip-range': '10.0.0.0/24',
      'audit-policy-file': 'policy.json',
      'audit-log-path': 'audit.log',
    });
    const isReady = async () =>
      existsSync(this.caFile) && (await this.send('GET', '/readyz').catch(() => ({}))).status === 200;
    await vi.waitUntil(isReady, { timeout: 150_000, interval: 250 }).catch(() => {
      throw new Error(`The API server did not start:\n${readFileSync(join(this.folder, 'log'), 'utf8').slice(-3000)}`);
    });
  }

  async stop() {
    const running = this.programs.filter(({ exitCode }) => exitCode === null);
    await Promise.all(running.map((program) => program.kill('SIGKILL') && once(program, 'exit')));
    rmSync(this.folder, { recursive: true });
  }

  async send(method, path, body, headers = {}) {
    const all = { authorization: `Bearer ${ADMIN_TOKEN}`, 'content-type': 'application/json', ...headers };
    const sent = request(this.server + path, { method, headers: all, ca: readFileSync(this.caFile) });
    const [response] = await once(sent.end(body), 'response');
    return { status: response.statusCode, headers: response.headers, text: await text(response) };
  }

  async get(object) {
    const { status, text: body } = await this.send('GET', pathOf(object));
    return status === 404 ? undefined : JSON.parse(body);
  }

  async create(object) {
    const { namespace } = object.metadata;
    if (namespace) await this.send('POST', '/api/v1/namespaces', JSON.stringify({ metadata: { name: namespace } }));
    const answer = await this.send('POST', pathOf(object).replace(/\/[^/]*$/, ''), JSON.stringify(object));
    if (answer.status !== 201) throw new Error(answer.text);
    return JSON.parse(answer.text);
  }

  /** Makes CRDs for these objects' kinds, which take any fields unless a schema is given for the spec. */
  async serve(objects, specs = {}) {
    const kinds = new Map(objects.filter(({ apiVersion }) => apiVersion !== 'v1').map((one) => [one.kind, one]));
    const open = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
    for (const { apiVersion, kind, metadata } of kinds.values()) {
      const [group, name] = apiVersion.split('/');
      const schema = { openAPIV3Schema: { ...open, properties: { spec: specs[kind] ?? open } } };
      const spec = {
        group,
        names: { kind, plural: pluralOf(kind) },
        scope: metadata.namespace ? 'Namespaced' : 'Cluster',
        versions: [{ name, served: true, storage: true, subresources: { status: {} }, schema }],
      };
      const annotations = { 'api-approved.kubernetes.io': 'unapproved, for tests' };
      const crd = {
        apiVersion: 'apiextensions.k8s.io/v1',
        kind: 'CustomResourceDefinition',
        metadata: { name: `${pluralOf(kind)}.${group}`, annotations },
        spec,
      };
      await this.create(crd);
      this.groups.add(group);
    }
    for (const { apiVersion, kind } of kinds.values())
      await vi.waitUntil(
        async () => (await this.send('GET', `/apis/${apiVersion}`)).text.includes(`"kind":"${kind}"`),
        30_000,
      );
  }

  /** Straight in etcd, since finalizers and namespaces wait for controllers. */
  async empty() {
    const { items } = JSON.parse((await this.send('GET', '/api/v1/namespaces')).text);
    const names = items.map(({ metadata }) => metadata.name).filter((name) => !SYSTEM_NAMESPACES.test(name));
    const prefixes = [
      ...[...this.groups].map((group) => `${group}/`),
      ...names.flatMap((name) => [
        `secrets/${name}/`,
        `configmaps/${name}/`,
        `resourcequotas/${name}/`,
        `namespaces/${name}`,
      ]),
    ];
    for (const prefix of prefixes) {
      const body = JSON.stringify({ key: btoa(`/registry/${prefix}`), range_end: btoa(`/registry/${prefix}\xff`) });
      await (await fetch(`${this.etcd}/v3/kv/deleterange`, { method: 'POST', body })).text();
    }
    await this.newWrites();
  }

  /** What the audit log has gained since the last call: `create secrets/fleet/ca 201`. */
  async newWrites() {
    // The log lags behind the answers.
    const last = `/api/v1/namespaces/${randomUUID()}`;
    await this.send('GET', last, undefined, { authorization: `Bearer ${TOKEN}` });
    const read = () => readFileSync(join(this.folder, 'audit.log'), 'utf8');
    await vi.waitUntil(() => read().includes(last) && read().endsWith('\n'), 10_000);
    const lines = read().trimEnd().split('\n');
    const events = lines.slice(this.audited).map((line) => JSON.parse(line));
    this.audited = lines.length;
    return events
      .filter(({ verb }) => verb !== 'get' && verb !== 'list')
      .sort((a, b) => a.requestReceivedTimestamp.localeCompare(b.requestReceivedTimestamp))
      .map(
        ({ verb, objectRef: { resource, namespace = '', name }, responseStatus }) =>
          `${verb} ${resource}/${resource === 'namespaces' ? '' : namespace}/${name} ${responseStatus.code}`,
      );
  }
}

export const newCluster = () => new Cluster();
