import { readFileSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { delimiter, join } from 'node:path';
import { beforeAll, expect, it, vi } from 'vitest';
import { MARKER } from '../../support/marked';
import { fileWith, scratchFolder } from '../../support/scratch';
import { kubeconfigFor } from '../../support/servers/apiServer';
import { listening } from '../../support/servers/between';
import { crdFor } from '../../support/servers/objects';
import { describeWithServers } from '../../support/servers/programs';
import { createOwned, Fleet, installProviders, MOVABLE, objectIn } from './fleet';
import { run, succeeding } from './trial';

const CLEAR = /^No problem found in the loaded objects\. This covers [^\n]*\n$/;

const idsIn = (items) => items.map(({ kind, metadata }) => `${kind}/${metadata.namespace ?? ''}/${metadata.name}`);

describeWithServers('dump, of a real API server', ['source'], (server) => {
  const healthy = new Fleet();
  const widgetIn = (namespace, more) => objectIn(namespace)('example.com/v1', 'Widget', 'one', more);

  async function dump(flags = ['-n', healthy.namespace], config = server.config(), env = {}) {
    const kubeconfig = config ? ['--kubeconfig', fileWith('kubeconfig', config)] : [];
    const { stdout, stderr } = await succeeding(run(['dump', ...kubeconfig, ...flags], { env }));
    const { items } = JSON.parse(stdout);
    return { stdout, stderr, items, ids: idsIn(items), path: fileWith('dump.json', stdout) };
  }
  const expectWhole = ({ ids }, fleet = healthy) => expect(ids).toEqual(expect.arrayContaining(idsIn(fleet.objects)));

  beforeAll(async () => {
    await installProviders(server);
    await server.serve([widgetIn('any')]);
    await healthy.createIn(server);
    const ca = healthy.the('Secret', 'east-ca');
    const annotations = { 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(ca) };
    await server.patch(ca, { metadata: { annotations }, stringData: { plain: MARKER } });
  }, 120_000);

  it("only reads, and holds a Secret's keys but no value, no field of a manager and no schema", async () => {
    await server.newRequests();
    const result = await dump();
    expectWhole(result);
    expect(result.stdout).not.toMatch(/f:data|last-applied|openAPIV3Schema/);
    const ca = result.items.find(({ metadata }) => metadata.name === 'east-ca');
    expect(Object.keys(ca.data)).toEqual(['plain', 'value']);
    expect(result.stdout).toContain('--feature-gates=ClusterTopology=true');
    expect(new Set((await server.newRequests()).map(({ verb }) => verb))).toEqual(new Set(['get', 'list']));
  });

  it('can be planned with a clear verdict, but neither restored nor exported as manifests', async () => {
    const { path } = await dump();
    expect((await succeeding(run(['check', path]))).stdout).toMatch(CLEAR);
    await server.newRequests();
    const restored = await run(['restore', path, '--kubeconfig', server.kubeconfig, '--yes']);
    const exported = await run(['export', path, '--to', 'manifests']);
    for (const { status, stderr } of [restored, exported]) {
      expect(stderr).toContain('A dump omits every value that could be a credential');
      expect(status).not.toBe(0);
    }
    expect(await server.newWrites()).toEqual([]);
  });

  it('finds dependents of any kind, and theirs, and leaves out what has nothing to do with a Cluster', async () => {
    const fleet = await new Fleet(['west']).createIn(server);
    const object = objectIn(fleet.namespace);
    const account = object('v1', 'ServiceAccount', 'robot', { owners: [fleet.the('Cluster', 'west')] });
    const role = object('rbac.authorization.k8s.io/v1', 'Role', 'robot', { owners: [account] });
    const widget = widgetIn(fleet.namespace, { owners: [fleet.the('Machine', 'west-1')], spec: { size: 1 } });
    const stranger = object('v1', 'ServiceAccount', 'stranger');
    for (const one of [account, role, widget, stranger]) await createOwned(server, one);
    const { ids, items, path } = await dump(['-n', fleet.namespace]);
    expect(idsIn([account, role, widget, stranger]).map((id) => ids.includes(id))).toEqual([true, true, true, false]);
    expect(items.find(({ kind }) => kind === 'Widget').spec).toEqual(widget.spec);
    expect(await run(['check', path])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('error garbage-collected'),
    });
  });

  it('makes one key, keeps it to itself, and with that shows a change in what it omits', async () => {
    const fleet = await new Fleet(['north']).createIn(server);
    const owners = [fleet.the('Cluster', 'north')];
    const note = objectIn(fleet.namespace)('v1', 'ConfigMap', 'note', { owners, data: { password: MARKER } });
    await createOwned(server, note);
    const env = { MOVEORDER_DUMP_KEY: '', XDG_CONFIG_HOME: scratchFolder() };
    const again = (more) => dump(['-n', fleet.namespace], undefined, { ...env, ...more });
    const [first, second] = await Promise.all([again(), again()]);
    const file = join(env.XDG_CONFIG_HOME, 'moveorder', 'dump.key');
    expect([statSync(file).mode & 0o777, first.stdout.includes(readFileSync(file, 'utf8').trim())]).toEqual([
      0o600,
      false,
    ]);

    // With other uids, a dump of the same cluster passes for the target's.
    const verified = async ({ stdout }) => {
      const target = fileWith('target.json', stdout.replaceAll('"uid":"', '"uid":"new-'));
      return (await run(['verify', first.path, '--target', target], { env })).stdout;
    };
    expect(await verified(second)).not.toMatch(/changed|compared/);
    await server.patch(note, { data: { password: `${MARKER}2` } });
    expect(await verified(await again())).toMatch(/changed.*ConfigMap/);
    const blind = await again({ XDG_CONFIG_HOME: file });
    expect(blind.stderr).toContain('warning: No key could be stored');
    expect(await verified(blind)).toContain('Values that a dump omits could not be compared');
    const weak = await run(['dump', '--kubeconfig', server.kubeconfig], { env: { MOVEORDER_DUMP_KEY: 'short' } });
    expect([weak.status, weak.stdout]).toEqual([2, '']);
  });

  it('reads long lists by page, in all namespaces', async () => {
    const notes = Array.from({ length: 520 }, (_, at) => objectIn('default')('v1', 'ConfigMap', `note-${at}`));
    for (const note of notes) await server.change('POST', '/api/v1/namespaces/default/configmaps', note);
    await server.newRequests();
    const result = await dump(['-A']);
    expectWhole(result);
    expect(result.ids.filter((id) => id.includes('/note-'))).toHaveLength(520);
    const lists = (await server.newRequests()).filter(({ verb }) => verb === 'list').map((one) => one.requestURI);
    expect(lists.filter((uri) => !uri.includes('limit='))).toEqual([]);
    expect(lists.filter((uri) => uri.includes('continue='))).toHaveLength(1);
  });

  it('is the same for a role that can only read', async () => {
    const { stdout, stderr } = await dump(undefined, server.config(await server.userWho(['get', 'list'])));
    const timeless = (text) => text.replace(/\\"at\\":\\"[^\\]+/, '');
    expect([timeless(stdout), stderr.includes('warning')]).toEqual([timeless((await dump()).stdout), false]);
  });

  it('says what a role of one namespace could not list, and so does its plan', async () => {
    const result = await dump(undefined, server.config(await server.userWho(['get', 'list'], healthy.namespace)));
    expectWhole(result);
    expect(result.stderr).toMatch(/warning: Could not list \(forbidden\): .*CustomResourceDefinition/);
    const { stdout } = await succeeding(run(['check', result.path]));
    expect(stdout).toContain('forbidden');
    expect(stdout).not.toContain(CLEAR);
  });

  it('merges the files of KUBECONFIG, and takes the namespace of the context', async () => {
    const { clusters, users } = server.config();
    const context = { cluster: 'one', user: 'me', namespace: healthy.namespace };
    const files = [
      join(scratchFolder(), 'absent'),
      fileWith('first', { 'current-context': 'mine', contexts: [{ name: 'mine', context }], users }),
      fileWith('second', { 'current-context': 'other', clusters, users: [{ name: 'me', user: { token: 'wrong' } }] }),
    ];
    const result = await dump([], null, { KUBECONFIG: files.join(delimiter) });
    expectWhole(result);
    expect(result.stderr).toContain(`of namespace ${healthy.namespace} from mine`);
  });

  it('goes through the proxy of the kubeconfig or of HTTPS_PROXY, but not to loopback', async () => {
    const asked = new Set();
    const { port } = new URL(server.server);
    const proxy = await listening(undefined, ({ url }, socket) => {
      asked.add(url);
      const onward = connect(port, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
      for (const end of [socket, onward]) end.on('error', () => {});
      socket.pipe(onward).pipe(socket);
    });
    const named = (host, more) =>
      server.config(undefined, { server: `https://${host}:${port}`, 'tls-server-name': 'kubernetes', ...more });
    const env = { HTTPS_PROXY: proxy, https_proxy: '', NO_PROXY: 'other.invalid', no_proxy: '' };
    expectWhole(await dump(undefined, named('file.invalid', { 'proxy-url': proxy }), { ...env, NO_PROXY: '*' }));
    expectWhole(await dump(undefined, named('environment.invalid'), env));
    expectWhole(await dump(undefined, server.config(), env));
    expect([...asked]).toEqual([`file.invalid:${port}`, `environment.invalid:${port}`]);
  });

  it('prints nothing if the server does not answer', async () => {
    const address = await listening((_, response) => response.destroy());
    const kubeconfig = fileWith('kubeconfig', kubeconfigFor({ server: address }));
    const { status, stdout, stderr } = await run(['dump', '--kubeconfig', kubeconfig]);
    expect(stderr).toContain(`error: target at ${address} could not be read: `);
    expect([status, stdout]).toEqual([1, '']);
  });

  it('names a kind whose conversion webhook is down, and so does its plan', async () => {
    const old = objectIn(healthy.namespace)('old.example.com/v1', 'Relic', 'one');
    await server.serve([old], {}, MOVABLE);
    await server.create(old);
    const crd = crdFor(old);
    const [version] = crd.spec.versions;
    const clientConfig = { url: (await listening()).replace('http:', 'https:') };
    await server.patch(crd, {
      spec: {
        versions: [
          { ...version, storage: false },
          { ...version, name: 'v2' },
        ],
        conversion: { strategy: 'Webhook', webhook: { clientConfig, conversionReviewVersions: ['v1'] } },
      },
    });
    await vi.waitUntil(async () => (await server.send('GET', '/apis/old.example.com/v2')).status === 200, 30_000);
    const result = await dump();
    expectWhole(result);
    expect(result.stderr).toContain('Could not list (its conversion webhook fails): Relic.old.example.com');
    const { stdout } = await run(['check', result.path]);
    expect(stdout).toContain('Relic');
    expect(stdout).not.toContain(CLEAR);
  });
});
