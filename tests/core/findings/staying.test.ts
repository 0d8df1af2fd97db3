import { describe, expect, it } from 'vitest';
import { verdictOf } from '../../../src/core/findings/verdict';
import { analysisOf, report, short } from '../../support/planning';
import {
  afterFix,
  CAPI,
  cluster,
  configMap,
  crd,
  firstFinding,
  found,
  HIERARCHY,
  INFRA,
  live,
  MOVE,
  ownedBy,
  reader,
  SEEN,
  secret,
  widget,
} from './support';

const a = cluster();
const NAMED = { 'cluster.x-k8s.io/cluster-name': 'a' };

describe('left-behind', () => {
  const input = [a, reader(a, 'login'), secret('login'), secret('unrelated')];

  it('names the Secret that a moved object reads, and no other', () => {
    expect(found(input)).toEqual(['error left-behind Secret/login']);
    expect(firstFinding(input)).toMatchObject({
      related: ['KubeadmConfig.bootstrap.cluster.x-k8s.io/fleet/boot'],
      message: expect.stringContaining('spec.files[0].contentFrom.secret'),
      fix: 'kubectl -n fleet label secret login clusterctl.cluster.x-k8s.io/move=',
    });
  });

  it('is cleared by the label and by a copy', () => {
    expect([afterFix(input, {}, 0), afterFix(input, {}, 1)]).toEqual([[], []]);
  });

  it('offers the copy first when something that stays reads the Secret too', () => {
    const [copy, label] = firstFinding([...input, reader(undefined, 'login', 'other')]).fixes;
    expect(copy.summary).toBe('Copy Secret login to the target before the move.');
    expect(label.caveats).toEqual([
      'The move then deletes Secret login from the source, where KubeadmConfig other would still need it. Copy it instead.',
    ]);
  });

  it('offers only the copy for another namespace, where a label would do nothing', () => {
    const identity = live(INFRA, 'AzureClusterIdentity', 'id', {
      labels: { [HIERARCHY]: '' },
      spec: { clientSecret: { name: 'sp', namespace: 'vault' } },
    });
    const { fixes } = firstFinding([a, identity, secret('sp', { namespace: 'vault' })]);
    expect(fixes.map(({ summary }) => summary)).toEqual(['Copy Secret sp to the target before the move.']);
  });

  const machine = live(INFRA, 'OpenStackMachine', 'm', {
    owners: [a],
    spec: { image: { imageRef: { name: 'disk' } } },
  });
  const imageCrd = crd('openstack.k-orc.cloud', 'Image');

  it('labels the CRD where the object has its label already', () => {
    const image = live('openstack.k-orc.cloud/v1alpha1', 'Image', 'disk', { labels: { [MOVE]: '' } });
    expect(firstFinding([a, machine, imageCrd, image]).fix).toBe(
      'kubectl label crd images.openstack.k-orc.cloud clusterctl.cluster.x-k8s.io=',
    );
  });

  it('knows from an unlabelled CRD alone that an object which was not dumped stays', () => {
    expect(found([a, machine, imageCrd])).toEqual(['error left-behind Image/disk']);
  });

  it('is a warning for a reference that is guessed from a field name', () => {
    const user = widget('w', { owners: [a], spec: { tokenSecretRef: { name: 'login' } } });
    expect(found([a, crd('example.com', 'Widget', [SEEN]), user, secret('login')])).toEqual([
      'warning left-behind Secret/login',
    ]);
  });

  it('is a note where the owner may simply not have been dumped', () => {
    const owned = secret('login', { owners: [live(CAPI, 'MachinePool', 'undumped')] });
    expect(found([a, reader(a, 'login'), owned])).toEqual(['note left-behind Secret/login']);
  });

  it('quotes a hostile name, and keeps one with a leading dash from being a flag', () => {
    const fixFor = (name) => firstFinding([a, reader(a, name), secret(name)]).fix;
    expect(fixFor("x'; rm $HOME")).toBe(`kubectl -n fleet label secret 'x'\\''; rm $HOME' ${MOVE}=`);
    expect(fixFor('--all')).toBe(`kubectl -n fleet label -- secret --all ${MOVE}=`);
  });
});

describe('stranded', () => {
  const outsider = widget('operator');
  const many = Array.from({ length: 200 }, (_, at) => configMap(`c${at}`, { owners: [a, outsider] }));
  const input = [a, outsider, crd('example.com', 'Widget'), ...many];

  it('reads as one problem however many objects one owner strands', () => {
    const { findings, groups } = analysisOf(input).review;
    expect([findings.length, groups.length]).toEqual([200, 1]);
    expect(report(input).verdict).toMatchObject({ status: 'error', summary: expect.stringMatching(/^1 error\b/) });
  });

  it('labels the owner and its CRD, never the stranded object', () => {
    expect(firstFinding(input).fixes[0].commands).toEqual([
      'kubectl label crd widgets.example.com clusterctl.cluster.x-k8s.io=',
      'kubectl -n fleet label widget.example.com operator clusterctl.cluster.x-k8s.io/move=',
    ]);
    expect(afterFix(input)).toEqual([]);
  });

  it('takes along what else the owner owns, which would otherwise be lost', () => {
    const withSibling = [...input, secret('state', { owners: [outsider] })];
    expect(firstFinding(withSibling).fix).toContain(`operator ${HIERARCHY}=`);
    expect(afterFix(withSibling)).toEqual([]);
  });

  it('removes an owner that can never move, testing its uid first', () => {
    const deployment = live('apps/v1', 'Deployment', 'web');
    const blocked = [a, deployment, configMap('c', { owners: [a, deployment] })];
    expect(firstFinding(blocked).fix).toBe(
      `kubectl -n fleet patch configmap c --type=json -p '[{"op":"test","path":"/metadata/ownerReferences/1/uid","value":"uid-Deployment-fleet-web"},{"op":"remove","path":"/metadata/ownerReferences/1"}]'`,
    );
    expect(afterFix(blocked)).toEqual([]);
  });
});

describe('owner-cycle', () => {
  const [x, y] = [configMap('x'), configMap('y')];

  it('names the members, and counts what is below them as the same problem', () => {
    const input = [a, ownedBy(x, a, y), ownedBy(y, x), secret('below', { owners: [y] })];
    expect(found(input)).toEqual([
      'error owner-cycle ConfigMap/x',
      'error owner-cycle ConfigMap/y',
      'error stranded Secret/below',
    ]);
    expect(analysisOf(input).review.groups).toHaveLength(1);
    expect(firstFinding(input).message).toContain('v1.13.4 will crash');
    expect(afterFix(input)).toEqual([]);
  });

  it('is quiet about a cycle that the move never touches', () => {
    expect(found([a, ownedBy(x, y), ownedBy(y, x)])).toEqual([]);
  });
});

describe('garbage-collected', () => {
  const parent = configMap('parent', { labels: { [MOVE]: '' } });
  const child = secret('child', { owners: [parent] });

  it('follows the loss down through every level', () => {
    const input = [a, parent, child, secret('grandchild', { owners: [child] }), secret('bystander')];
    expect(found(input)).toEqual(['error garbage-collected Secret/child', 'error garbage-collected Secret/grandchild']);
    expect(report(input).notMoved.map(({ id, fate }) => `${short(id)} ${fate}`)).toEqual([
      'Secret/child lost',
      'Secret/grandchild lost',
      'Secret/bystander stays',
    ]);
    expect(afterFix(input)).toEqual([]);
  });

  it('spares an object with one owner that stays, or that the source keeps', () => {
    const stays = configMap('stays');
    const global = widget('global', { namespace: '', labels: { [MOVE]: '' } });
    const input = [
      a,
      parent,
      stays,
      secret('two', { owners: [parent, stays] }),
      crd('example.com', 'Widget', [SEEN], 'Cluster'),
      global,
      secret('one', { owners: [global] }),
    ];
    expect(found(input)).toEqual([]);
  });

  it('is a note for what the Azure provider makes again, and an error for what a person made', () => {
    const infra = live('infrastructure.cluster.x-k8s.io/v1beta1', 'AzureCluster', 'a', { owners: [a] });
    const under = (owner) => [
      a,
      infra,
      live('resources.azure.com/v1api20200601', 'ResourceGroup', 'rg', { owners: [owner] }),
    ];
    expect(found(under(infra))).toEqual(['note garbage-collected ResourceGroup/rg']);
    expect(found(under(a))).toEqual(['error garbage-collected ResourceGroup/rg']);
  });
});

describe('abandoned', () => {
  const labelled = cluster('a', { labels: { env: 'prod' } });

  it.each([
    ['names', widget('w', { spec: { clusterName: 'a' } })],
    ['selects', widget('w', { spec: { clusterSelector: { matchLabels: { env: 'prod' } } } })],
    ['is labelled with', widget('w', { labels: NAMED })],
  ])('warns of an object that %s a Cluster that moves', (_, object) => {
    expect(found([labelled, object])).toEqual(['warning abandoned Widget/w']);
  });

  it('warns of a Flux release that uses its kubeconfig', () => {
    const release = live('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'cni', {
      spec: { kubeConfig: { secretRef: { name: 'a-kubeconfig' } } },
    });
    expect(found([a, secret('a-kubeconfig'), release])).toEqual(['warning abandoned HelmRelease/cni']);
  });

  it('misses the client certificate only where etcd is external', () => {
    const controlPlaneRef = { apiGroup: 'controlplane.cluster.x-k8s.io', kind: 'KubeadmControlPlane', name: 'cp' };
    const withEtcd = (etcd) => [
      cluster('a', { spec: { controlPlaneRef } }),
      live('controlplane.cluster.x-k8s.io/v1beta2', 'KubeadmControlPlane', 'cp', {
        owners: [a],
        spec: { kubeadmConfigSpec: { clusterConfiguration: { etcd } } },
      }),
      secret('a-apiserver-etcd-client'),
    ];
    expect(found(withEtcd({ external: { endpoints: [] } }))).toEqual([
      'error abandoned Secret/a-apiserver-etcd-client',
    ]);
    expect(found(withEtcd({ local: {} }))).toEqual([]);
  });

  it('is quiet about other Clusters and other namespaces', () => {
    const selector = { spec: { clusterSelector: { matchLabels: { env: 'test' } } } };
    expect(
      found([labelled, widget('w', selector), widget('far', { namespace: 'other', spec: { clusterName: 'a' } })]),
    ).toEqual([]);
  });
});

it('the verdict counts apart what is deleted without being copied', () => {
  const a = cluster();
  const { review } = analysisOf([a, widget('lost', { owners: [a] }), reader(a, 'login'), secret('login')]);
  expect(verdictOf(review, 0)).toMatchObject({ leftBehind: 2, lost: 1 });
});
