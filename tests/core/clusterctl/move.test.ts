import { describe, expect, it } from 'vitest';
import { crd, live, object } from '../../support/builders';
import { keptIds, lanesOf, read, report, short } from '../../support/planning';

const LABEL = 'clusterctl.cluster.x-k8s.io';
const SEEN = { [LABEL]: '' };
const MOVE = { [`${LABEL}/move`]: '' };
const HIERARCHY = { [`${LABEL}/move-hierarchy`]: '' };
const CLUSTER = 'Cluster.cluster.x-k8s.io';
const CLASS = 'ClusterClass.cluster.x-k8s.io';
const MACHINE = 'Machine.cluster.x-k8s.io';
const INFRA = 'infrastructure.cluster.x-k8s.io';

const cluster = live(`${CLUSTER}/ns/c`);
const owned = (id, ...owners) => live(id, { owners });
const using = (id, namespace) => live(id, { spec: { topology: { classRef: { name: 'k', namespace } } } });
const provider = (namespace, type) => live(`Provider.${LABEL}/${namespace}/p`, { type });

const NS = { preset: 'clusterctl', namespace: 'ns' };
const groups = (input, settings) => lanesOf(input, { ...NS, ...settings });
const kept = (input, settings) => keptIds(report(input, { ...NS, ...settings })).map(short);
const reasons = (input, settings) =>
  Object.fromEntries(report(input, { ...NS, ...settings }).notMoved.map(({ id, reason }) => [short(id), reason]));
const assumptions = (input, settings) => report(input, settings).assumptions.join('\n');

describe('what clusterctl sees', () => {
  it('lists no built-in kind but Secret and ConfigMap', () => {
    const input = [
      cluster,
      owned('ConfigMap/ns/a', cluster),
      owned('Service/ns/a', cluster),
      live('Deployment.apps/ns/a', { labels: MOVE }),
    ];
    expect(groups(input)).toEqual([['Cluster/c'], ['ConfigMap/a']]);
    expect(reasons(input)).toEqual({
      'Service/a': 'It stays because clusterctl lists no built-in kind but Secret and ConfigMap.',
      'Deployment/a':
        'It stays because clusterctl lists no built-in kind but Secret and ConfigMap, so its move label does nothing.',
    });
  });

  it('lists a custom kind only if its CRD has the label', () => {
    const input = [
      cluster,
      crd('A.x.io', { labels: SEEN }),
      crd(MACHINE, { labels: MOVE }),
      owned('A.x.io/ns/a', cluster),
      owned(`${MACHINE}/ns/m`, cluster),
    ];
    expect(groups(input)).toEqual([['Cluster/c'], ['A/a']]);
    expect(reasons(input)).toEqual({
      'Machine/m': `It stays because its CRD lacks the label ${LABEL} and clusterctl never lists that kind.`,
    });
  });

  it('takes one namespace, or all when asked', () => {
    const input = [cluster, live(`${CLUSTER}/far/d`)];
    expect(reasons(input)).toEqual({ 'Cluster/d': 'It stays because it is in namespace far, and the move takes ns.' });
    expect(groups(input, { namespace: '' })).toEqual([['Cluster/c', 'Cluster/d']]);
  });

  it("adds only the Secrets of infrastructure providers' namespaces", () => {
    const labelled = ['Secret/infra/a', 'ConfigMap/infra/b', 'Secret/core/c', 'Secret/capa-system/d'].map((id) =>
      live(id, { labels: MOVE }),
    );
    expect(
      groups([provider('infra', 'InfrastructureProvider'), provider('core', 'CoreProvider'), ...labelled]),
    ).toEqual([['Secret/a']]);
  });

  it('fetches a class from another namespace with its templates, whatever their CRDs say, and keeps them', () => {
    const klass = live(`${CLASS}/far/k`, {
      spec: { infrastructure: { templateRef: { apiVersion: 'x.io/v1', kind: 'T', name: 't' } } },
    });
    const input = [using(`${CLUSTER}/ns/c`, 'far'), klass, crd('T.x.io'), owned('T.x.io/far/t', klass)];
    expect(groups(input)).toEqual([['ClusterClass/k'], ['Cluster/c', 'T/t']]);
    expect(kept(input)).toEqual(['ClusterClass/k', 'T/t']);
    expect(reasons(input.slice(0, 3))['Cluster/c']).toBe(
      'It stays because clusterctl aborts when it cannot fetch T far/t, which is not in the input.',
    );
  });

  it('aborts for an absent class only if that is in another namespace', () => {
    expect(groups([using(`${CLUSTER}/ns/c`, 'far')])).toEqual([]);
    expect(groups([using(`${CLUSTER}/ns/c`)])).toEqual([['Cluster/c']]);
  });
});

describe('owners', () => {
  it('matches an ownerReference by uid alone', () => {
    const renamed = live(`${CLUSTER}/ns/old-name`, { uid: cluster.metadata.uid });
    const input = [
      cluster,
      owned('Secret/ns/a', renamed),
      owned('Secret/ns/b', live(`${CLUSTER}/ns/c`, { uid: 'earlier' })),
    ];
    expect(groups(input)).toEqual([['Cluster/c'], ['Secret/a']]);
    expect(reasons(input)).toEqual({
      'Secret/b':
        'It stays because it has no move label and its owner is matched by uid, and Cluster c has a different one.',
    });
  });

  it('ties ownerless Secrets to a Cluster by the five suffixes, cut at the last dash', () => {
    const names = [
      'c-ca',
      'c-etcd',
      'c-kubeconfig',
      'c-proxy',
      'c-sa',
      'c-apiserver-etcd-client',
      'c-etcd-ca',
      'c-token',
    ];
    expect(groups([cluster, live('ConfigMap/ns/c-ca'), ...names.map((name) => live(`Secret/ns/${name}`))])).toEqual([
      ['Cluster/c'],
      names.slice(0, 5).map((name) => `Secret/${name}`),
    ]);
  });

  it('does not tie a Secret that has an owner', () => {
    expect(reasons([cluster, owned('Secret/ns/c-ca', live('A.x.io/ns/gone'))])).toEqual({
      'Secret/c-ca':
        'It stays because it has no move label and its owner A gone is not in the input; its name would tie it to the Cluster only if it had no owner.',
    });
  });

  it('puts a Cluster after its class in either API version, and a binding after its Cluster', () => {
    const input = [
      live(`${CLASS}/ns/k`),
      using(`${CLUSTER}/ns/c`),
      live(`${CLUSTER}/ns/d`, { spec: { topology: { class: 'k' } } }),
      live('ClusterResourceSetBinding.addons.cluster.x-k8s.io/ns/b', { spec: { clusterName: 'c' } }),
    ];
    expect(groups(input)).toEqual([['ClusterClass/k'], ['Cluster/c', 'Cluster/d'], ['ClusterResourceSetBinding/b']]);
  });
});

describe('what is selected', () => {
  it("takes a ClusterResourceSet as a root, but not another group's Cluster", () => {
    const input = [
      live('ClusterResourceSet.addons.cluster.x-k8s.io/ns/s'),
      crd('Cluster.db.io', { labels: SEEN }),
      live('Cluster.db.io/ns/db'),
    ];
    expect(groups(input)).toEqual([['ClusterResourceSet/s']]);
    expect(reasons(input)).toEqual({ 'Cluster/db': 'It stays because it has no owner and no move label.' });
  });

  it.each([
    ['move on the object', {}, MOVE, [['A/a']]],
    ['move set to "false"', {}, { [`${LABEL}/move`]: 'false' }, [['A/a']]],
    ['move on the CRD', MOVE, {}, [['A/a']]],
    ['move-hierarchy on the object', {}, HIERARCHY, [['A/a'], ['Secret/s']]],
    ['move-hierarchy on the CRD', HIERARCHY, MOVE, [['A/a'], ['Secret/s']]],
  ])('follows %s', (_, onCrd, labels, expected) => {
    const owner = live('A.x.io/ns/a', { labels });
    expect(groups([crd('A.x.io', { labels: { ...SEEN, ...onCrd } }), owner, owned('Secret/ns/s', owner)])).toEqual(
      expected,
    );
  });

  it('says that the move label is not inherited', () => {
    const owner = live('ConfigMap/ns/a', { labels: MOVE });
    expect(reasons([owner, owned('Secret/ns/s', owner)])).toEqual({
      'Secret/s':
        'It stays because it has no move label, and the one that selects its owner, ConfigMap a, is not inherited.',
    });
  });
});

describe('groups', () => {
  it('puts an object after the latest of its owners', () => {
    const machine = owned(`${MACHINE}/ns/m`, cluster);
    expect(groups([owned('Secret/ns/s', cluster, machine, cluster), machine, cluster])).toEqual([
      ['Cluster/c'],
      ['Machine/m'],
      ['Secret/s'],
    ]);
  });

  it('skips an object with one owner that stays, and all below it, whatever their labels', () => {
    const stays = live('ConfigMap/ns/stays');
    const machine = owned(`${MACHINE}/ns/m`, cluster, stays);
    expect(reasons([cluster, stays, machine, live('Secret/ns/s', { owners: [machine], labels: MOVE })])).toEqual({
      'ConfigMap/stays': 'It stays because it has no owner and no move label.',
      'Machine/m':
        'It is selected because it belongs to Cluster c, but clusterctl skips it: its owner, ConfigMap stays, stays because it has no owner and no move label.',
      'Secret/s':
        'It is selected because it belongs to Cluster c, but its owner, Machine m, is skipped, so it is too. That starts with ConfigMap stays, which owns Machine m and does not move.',
    });
  });

  it('skips a cycle of owners', () => {
    const [a, b, self] = ['a', 'b', 'self'].map((name) => live(`Secret/ns/${name}`));
    const start = 'It is selected because it belongs to Cluster c, but';
    expect(
      reasons([
        cluster,
        owned('Secret/ns/a', cluster, b),
        owned('Secret/ns/b', a),
        owned('Secret/ns/self', cluster, self),
      ]),
    ).toEqual({
      'Secret/a': `${start} it is in a cycle of owners with Secret b, so it never gets a group.`,
      'Secret/b': `${start} it is in a cycle of owners with Secret a, so it never gets a group.`,
      'Secret/self': `${start} it is its own owner, so it never gets a group.`,
    });
  });

  const many = (ownerOf) => Array.from({ length: 20_000 }, (_, at) => owned(`Secret/ns/s${at}`, ownerOf(at)));
  const chain = () => many((at) => (at === 0 ? cluster : live(`Secret/ns/s${at - 1}`)));

  it.each(['move', 'references'])('follows a chain of 20,000 owners in %s lanes', (lanes) => {
    const result = groups([...chain().reverse(), cluster], { lanes });
    expect([result.length, result.at(-1)]).toEqual([20_001, ['Secret/s19999']]);
  });

  it('traces a chain of 20,000 skipped objects to its start', () => {
    expect(reasons([owned(`${CLUSTER}/ns/c`, live('A.x.io/ns/gone')), ...chain()])['Secret/s19999']).toContain(
      'That starts with Cluster c, whose owner A gone is not in the input.',
    );
  });

  it('takes an owner of 20,000', () => {
    expect(groups([cluster, ...many(() => cluster)]).map((group) => group.length)).toEqual([1, 20_000]);
  });
});

describe('kept in the source', () => {
  it('keeps a cluster-scoped root with all below it, and any other cluster-scoped object alone', () => {
    const identity = live(`AWSClusterStaticIdentity.${INFRA}//root`);
    const global = owned('G.x.io//g', cluster);
    const input = [
      cluster,
      identity,
      owned('Secret/capa-system/key', identity),
      crd('G.x.io', { labels: SEEN, scope: 'Cluster' }),
      global,
      owned('Secret/ns/below', global),
    ];
    expect(groups(input).flat()).toHaveLength(5);
    expect(kept(input)).toEqual(['AWSClusterStaticIdentity/root', 'Secret/key', 'G/g']);
  });

  it('keeps a class that another namespace uses, but not its Clusters, and not when all namespaces move', () => {
    const klass = live(`${CLASS}/ns/k`);
    const input = [klass, owned('Secret/ns/s', klass), using(`${CLUSTER}/ns/c`), using(`${CLUSTER}/far/d`, 'ns')];
    expect(kept(input)).toEqual(['ClusterClass/k', 'Secret/s']);
    expect(kept(input, { namespace: '' })).toEqual([]);
  });
});

describe('assumptions', () => {
  it('sees only Cluster API kinds without their CRDs, unless told otherwise', () => {
    const input = [cluster, owned(`AnyMachine.${INFRA}/ns/m`, cluster), owned('A.x.io/ns/a', cluster)];
    expect(reasons(input)).toEqual({
      'A/a': `It stays because its CRD is not in the input and is assumed to lack the label ${LABEL}.`,
    });
    expect(assumptions(input)).toContain('The input has no CRD for 3 kinds');
    expect(groups(input, { assumed: { crds: { 'A.x.io': 'seen', [`AnyMachine.${INFRA}`]: 'unseen' } } })).toEqual([
      ['Cluster/c'],
      ['A/a'],
    ]);
  });

  it('lets a loaded CRD overrule an assumption', () => {
    expect(groups([crd('A.x.io'), live('A.x.io/ns/a')], { assumed: { crds: { 'A.x.io': 'move' } } })).toEqual([]);
  });

  it('assumes the usual provider namespaces, unless told otherwise', () => {
    const input = [live('Secret/capz-system/a', { labels: MOVE }), live('Secret/mine/b', { labels: MOVE })];
    expect(groups(input)).toEqual([['Secret/a']]);
    expect(assumptions(input, NS)).toContain('The input has no Provider objects');
    expect(groups(input, { assumed: { providerNamespaces: ['mine'] } })).toEqual([['Secret/b']]);
  });

  it('picks the namespace with the most Clusters, and says that there are others', () => {
    const input = [live(`${CLUSTER}/a/x1`), live(`${CLUSTER}/b/x2`), live(`${CLUSTER}/b/x3`)];
    expect(lanesOf(input)).toEqual([['Cluster/x2', 'Cluster/x3']]);
    expect(assumptions(input)).toContain(
      'Clusters are in b and a. clusterctl moves one namespace at a time; this plan is for b.',
    );
  });

  it("puts an object without a namespace in the Cluster's, and keeps its id", () => {
    const input = [object(`${CLUSTER}/ns/c`), object('Secret//c-ca')];
    expect(report(input).lanes[1].objects[0].id).toBe('Secret//c-ca');
    expect(assumptions(input)).toContain('No namespace is given for 1 object; ns is assumed.');
  });

  it('takes an unknown kind with a uid and no namespace as cluster-scoped', () => {
    const input = [cluster, owned(`Novel.${INFRA}//n`, cluster)];
    expect(kept(input)).toEqual(['Novel/n']);
    expect(assumptions(input)).toContain('Taken as cluster-scoped, having a uid and no namespace: Novel.');
  });

  it('moves everything in a backup, unless told that it is a dump', () => {
    const root = live('A.x.io/far/a');
    const files = [cluster, root, owned('Service/far/s', root)].map((one) =>
      read(JSON.stringify(one), `${one.kind}_${one.metadata.namespace}_${one.metadata.name}.yaml`, true),
    );
    expect(lanesOf(files)).toEqual([['Cluster/c', 'A/a'], ['Service/s']]);
    expect(assumptions(files)).toContain('read as a --to-directory backup');
    expect(lanesOf(files, { assumed: { backup: false } })).toEqual([['Cluster/c']]);
  });

  it("predicts a template's owners, with the Cluster owning machine templates, unless told not to", () => {
    const ref = (kind) => ({ apiGroup: INFRA, kind, name: 'x' });
    const input = [
      object(`${CLUSTER}/ns/c`, { spec: { infrastructureRef: ref('ACluster') } }),
      object('MachineDeployment.cluster.x-k8s.io/ns/md', {
        spec: { clusterName: 'c', template: { spec: { infrastructureRef: ref('ATemplate') } } },
      }),
      object(`ACluster.${INFRA}/ns/x`),
      object(`ATemplate.${INFRA}/ns/x`),
    ];
    expect(groups(input)).toEqual([['Cluster/c'], ['MachineDeployment/md', 'ACluster/x', 'ATemplate/x']]);
    expect(assumptions(input)).toContain('its owners are predicted');
    expect(groups(input, { assumed: { predictOwners: false } })).toEqual([['Cluster/c']]);
    expect(groups([...input, live('Secret/ns/from-a-dump')])).toEqual([['Cluster/c']]);
  });
});
