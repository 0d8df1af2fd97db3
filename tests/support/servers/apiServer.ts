// A real kube-apiserver. No controller runs unless a test starts one, so nothing changes by itself.
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createReadStream, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { crdFor, pathOf } from './objects';

/** Only what is done with this token is audited. */
export const TOKEN = 'token-of-the-command';
const ADMIN_TOKEN = 'token-of-the-tests';
const AUDIT_POLICY = {
  apiVersion: 'audit.k8s.io/v1',
  kind: 'Policy',
  omitStages: ['RequestReceived'],
  rules: [{ level: 'Metadata', users: ['command'] }],
};
const SYSTEM_NAMESPACES = /^(default|kube-.*)$/;

/** The benchmark starts these servers too, and Vitest's own waiting works only inside a test. */
async function until(check, timeoutMs = 30_000, intervalMs = 50) {
  for (const end = Date.now() + timeoutMs; Date.now() < end; await sleep(intervalMs)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`Timed out waiting for ${check}`);
}

export function kubeconfigFor(cluster, user = { token: TOKEN }, context = 'target') {
  return {
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': context,
    clusters: [{ name: 'one', cluster }],
    users: [{ name: 'me', user }],
    contexts: [{ name: context, context: { cluster: 'one', user: 'me' } }],
  };
}

export class ApiServer {
  groups = new Set();
  auditedBytes = 0;

  constructor(name, etcd, flags = {}) {
    this.name = name;
    this.flags = flags;
    this.etcd = etcd;
  }

  async start(programs, port) {
    this.programs = programs;
    this.folder = join(programs.folder, this.name);
    this.caFile = join(this.folder, 'apiserver.crt');
    this.server = `https://127.0.0.1:${port}`;
    mkdirSync(this.folder);
    this.kubeconfig = this.write('kubeconfig', JSON.stringify(this.config()));
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    const accountsKey = this.write('accounts.key', privateKey.export({ type: 'sec1', format: 'pem' }));
    programs.run('kube-apiserver', {
      'etcd-servers': this.etcd.url,
      'etcd-prefix': `/${this.name}`,
      'storage-media-type': 'application/json',
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'endpoint-reconciler-type': 'none',
      'secure-port': port,
      'cert-dir': this.folder,
      'token-auth-file': this.write(
        'tokens.csv',
        `${TOKEN},command,1,system:masters\n${ADMIN_TOKEN},tests,2,system:masters\n`,
      ),
      'authorization-mode': 'RBAC',
      'service-account-issuer': this.server,
      'service-account-key-file': accountsKey,
      'service-account-signing-key-file': accountsKey,
      'service-cluster-ip-range': '10.0.0.0/24',
      'audit-policy-file': this.write('policy.json', JSON.stringify(AUDIT_POLICY)),
      'audit-log-path': join(this.folder, 'audit.log'),
      ...this.flags,
    });
    const isReady = async () =>
      existsSync(this.caFile) && (await this.send('GET', '/readyz').catch(() => ({}))).status === 200;
    await until(isReady, 150_000, 250).catch(() => {
      throw new Error(`The API server did not start:\n${programs.log}`);
    });
  }

  /** It looks for new kinds only twice a minute, so the CRDs come first. Resolves once it has collected something. */
  async collectGarbage() {
    this.programs.run('kube-controller-manager', {
      kubeconfig: this.write('admin', JSON.stringify(this.config({ token: ADMIN_TOKEN }))),
      controllers: 'garbage-collector-controller',
      'secure-port': 0,
      'leader-elect': false,
      'kube-api-qps': 500,
      'kube-api-burst': 500,
    });
    const ownerReferences = [{ apiVersion: 'v1', kind: 'ConfigMap', name: 'gone', uid: randomUUID() }];
    const metadata = { name: 'orphan', namespace: 'default', ownerReferences };
    const orphan = await this.create({ apiVersion: 'v1', kind: 'ConfigMap', metadata });
    await until(async () => !(await this.get(orphan)), 100_000, 100);
  }

  write(name, content) {
    writeFileSync(join(this.folder, name), content);
    return join(this.folder, name);
  }

  config(user, more) {
    return kubeconfigFor({ server: this.server, 'certificate-authority': this.caFile, ...more }, user, this.name);
  }

  async send(method, path, body, headers = {}) {
    const all = {
      authorization: `Bearer ${ADMIN_TOKEN}`,
      'content-type': method === 'PATCH' ? 'application/merge-patch+json' : 'application/json',
      'content-length': Buffer.byteLength(body ?? ''),
      ...headers,
    };
    const sent = request(this.server + path, { method, headers: all, ca: readFileSync(this.caFile) });
    const [response] = await once(sent.end(body), 'response');
    return { status: response.statusCode, headers: response.headers, text: await text(response) };
  }

  async change(method, path, body) {
    const answer = await this.send(method, path, JSON.stringify(body));
    if (answer.status >= 300) throw new Error(answer.text);
    return JSON.parse(answer.text);
  }

  async get(object) {
    const { status, text: body } = await this.send('GET', pathOf(object));
    return status === 404 ? undefined : JSON.parse(body);
  }

  async create(object) {
    const { namespace } = object.metadata;
    if (namespace) await this.send('POST', '/api/v1/namespaces', JSON.stringify({ metadata: { name: namespace } }));
    return this.change('POST', pathOf(object).replace(/\/[^/]*$/, ''), object);
  }

  patch(object, patch, subresource = '') {
    return this.change('PATCH', pathOf(object) + subresource, patch);
  }

  remove(object) {
    return this.change('DELETE', pathOf(object));
  }

  /** Makes CRDs for these objects' kinds, which take any fields unless a schema is given for the spec. */
  async serve(objects, specs = {}, labels = {}) {
    const kinds = new Map(objects.filter(({ apiVersion }) => apiVersion !== 'v1').map((one) => [one.kind, one]));
    for (const object of kinds.values())
      this.groups.add((await this.create(crdFor(object, specs[object.kind], labels))).spec.group);
    for (const { apiVersion, kind } of kinds.values())
      await until(async () => (await this.send('GET', `/apis/${apiVersion}`)).text.includes(`"kind":"${kind}"`));
  }

  /** Gives a user these verbs on everything, in one namespace or in all, and returns that user for a kubeconfig. */
  async userWho(verbs, namespace) {
    const name = randomUUID();
    const [apiGroup, kind] = ['rbac.authorization.k8s.io', namespace ? 'Role' : 'ClusterRole'];
    const head = { apiVersion: `${apiGroup}/v1`, metadata: { name, namespace } };
    await this.create({ ...head, kind, rules: [{ apiGroups: ['*'], resources: ['*'], verbs }] });
    const binding = { roleRef: { apiGroup, kind, name }, subjects: [{ apiGroup, kind: 'User', name }] };
    await this.create({ ...head, kind: `${kind}Binding`, ...binding });
    const path = `/api/v1/namespaces/${namespace ?? 'default'}/configmaps/any`;
    await until(async () => (await this.send('GET', path, '', { 'impersonate-user': name })).status !== 403);
    return { token: TOKEN, as: name };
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
    for (const prefix of prefixes) await this.etcd.erase(`/${this.name}/${prefix}`);
    await this.newRequests();
  }

  /** What the audit log has gained since the last call. */
  async newRequests() {
    // The log lags behind the answers.
    const last = `/api/v1/namespaces/${randomUUID()}`;
    await this.send('GET', last, undefined, { authorization: `Bearer ${TOKEN}` });
    const read = async () => {
      const gained = await text(createReadStream(join(this.folder, 'audit.log'), { start: this.auditedBytes }));
      return gained.includes(last) && gained.endsWith('\n') && gained;
    };
    const gained = await until(read, 10_000, 10);
    this.auditedBytes += Buffer.byteLength(gained);
    return gained
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line))
      .sort((a, b) => a.requestReceivedTimestamp.localeCompare(b.requestReceivedTimestamp));
  }

  /** Those of them that could store something: `create secrets/fleet/ca 201`. */
  async newWrites() {
    return (await this.newRequests())
      .filter(({ verb, requestURI }) => verb !== 'get' && verb !== 'list' && !storesNothing(requestURI))
      .map(
        ({ verb, objectRef: { resource, namespace = '', name }, responseStatus }) =>
          `${verb} ${resource}/${resource === 'namespaces' ? '' : namespace}/${name} ${responseStatus.code}`,
      );
  }
}

export const storesNothing = (url) => /\?dryRun=All$|\/selfsubjectaccessreviews$/.test(url);
