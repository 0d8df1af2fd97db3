import { describe, expect, it } from 'vitest';
import { diffOf } from '../../../src/core/mutate/diff';
import {
  CAPI,
  cluster,
  configMap,
  crd,
  HIERARCHY,
  INFRA,
  live,
  MOVE,
  manifest,
  reader,
  SEEN,
  secret,
} from '../findings/support';
import { mutated } from './support';

const a = cluster();
const RENAME = [{ renameNamespace: { from: 'fleet', to: 'prod' } }];

describe('renaming a namespace', () => {
  it('rewrites references of both API versions, and nothing that merely looks like one', async () => {
    const input = [
      live(CAPI, 'ClusterClass', 'c'),
      cluster('a', {
        spec: {
          topology: {
            classRef: { name: 'c', namespace: 'fleet' },
            variables: [{ value: { name: 'x', namespace: 'fleet' } }],
          },
        },
      }),
      cluster('b', {
        spec: {
          topology: { class: 'c', classNamespace: 'fleet' },
          infrastructureRef: { name: 'i', namespace: 'fleet' },
          controlPlaneRef: { name: 'p', namespace: 'other' },
        },
      }),
      live('addons.cluster.x-k8s.io/v1alpha1', 'HelmChartProxy', 'h', {
        spec: { namespace: 'fleet', chartName: 'cni' },
      }),
      configMap('m', {
        owners: [a],
        labels: { name: 'x', namespace: 'fleet' },
        data: { name: 'x', namespace: 'fleet' },
      }),
    ];
    const { bodyOf, bodies } = await mutated(input, RENAME);
    expect(bodies.map(({ metadata }) => metadata.namespace)).toEqual(Array(5).fill('prod'));
    expect(bodyOf('Cluster/a').spec.topology).toEqual({
      classRef: { name: 'c', namespace: 'prod' },
      variables: input[1].spec.topology.variables,
    });
    expect(bodyOf('Cluster/b').spec).toMatchObject({
      topology: { classNamespace: 'prod' },
      infrastructureRef: { namespace: 'prod' },
      controlPlaneRef: { namespace: 'other' },
    });
    expect([
      bodyOf('HelmChartProxy/h').spec,
      bodyOf('ConfigMap/m').data,
      bodyOf('ConfigMap/m').metadata.labels,
    ]).toEqual([input[3].spec, input[4].data, input[4].metadata.labels]);
  });

  it("follows an identity's allow-list, a qualified annotation and the last applied copy", async () => {
    const applied = 'kubectl.kubernetes.io/last-applied-configuration';
    const input = [
      a,
      live(INFRA, 'AWSClusterRoleIdentity', 'id', {
        namespace: '',
        spec: { allowedNamespaces: { list: ['fleet', 'other'] } },
      }),
      live(INFRA, 'Metal3Machine', 'm', {
        owners: [a],
        annotations: {
          'metal3.io/BareMetalHost': 'fleet/host',
          [applied]: '{"metadata":{"name":"m","namespace":"fleet"}}\n',
        },
      }),
    ];
    const { bodyOf } = await mutated(input, RENAME);
    expect(bodyOf('AWSClusterRoleIdentity/id')).toMatchObject({
      spec: { allowedNamespaces: { list: ['prod', 'other'] } },
    });
    expect(bodyOf('AWSClusterRoleIdentity/id').metadata.namespace).toBeUndefined();
    expect(bodyOf('Metal3Machine/m').metadata.annotations).toEqual({
      'metal3.io/BareMetalHost': 'prod/host',
      [applied]: '{"metadata":{"name":"m","namespace":"prod"}}\n',
    });
  });

  it("spares a provider's Secrets even where the Clusters share its namespace", async () => {
    const namespace = 'capo-system';
    const identity = live(INFRA, 'OpenStackClusterIdentity', 'id', {
      namespace: '',
      labels: { [HIERARCHY]: '' },
      spec: { secretRef: { name: 'keys', namespace } },
    });
    const input = [
      cluster('a', { namespace }),
      secret('a-ca', { namespace }),
      identity,
      secret('keys', { namespace, owners: [identity] }),
    ];
    const { bodyOf, found } = await mutated(input, [{ renameNamespace: { from: namespace, to: 'prod' } }]);
    expect(['Secret/a-ca', 'Secret/keys'].map((name) => bodyOf(name).metadata.namespace)).toEqual(['prod', namespace]);
    expect([bodyOf('OpenStackClusterIdentity/id').spec, found]).toEqual([identity.spec, []]);
  });

  it('renames the Namespace of an app, and the subjects of its bindings', async () => {
    const input = [
      manifest('v1', 'Namespace', 'fleet', { namespace: '' }),
      manifest('v1', 'ServiceAccount', 'robot'),
      manifest('rbac.authorization.k8s.io/v1', 'ClusterRoleBinding', 'b', {
        namespace: '',
        subjects: [{ kind: 'ServiceAccount', name: 'robot', namespace: 'fleet' }],
      }),
    ];
    const { bodies, found } = await mutated(input, RENAME);
    expect([JSON.stringify(bodies).includes('fleet'), found]).toEqual([false, []]);
  });
});

describe('the check after the mutators', () => {
  const rename = (selector, name) => [{ setField: { path: 'metadata.name', value: name }, selector }];

  it('finds two objects with one id', async () => {
    const { found } = await mutated(
      [a, configMap('x', { owners: [a] }), configMap('y', { owners: [a] })],
      rename('ConfigMap', 'same'),
    );
    expect(found).toEqual(['error duplicate ConfigMap/x', 'error duplicate ConfigMap/y']);
  });

  it('finds a renamed owner, soft ones too, unless the ownerReferences follow', async () => {
    const input = [a, configMap('x', { owners: [a] }), secret('a-ca')];
    expect((await mutated(input, rename('Cluster', 'b'))).found).toEqual([
      'error broken-owner ConfigMap/x',
      'error broken-owner Secret/a-ca',
    ]);
    const whole = [
      ...rename('Cluster', 'b'),
      ...rename('Secret', 'b-ca'),
      { setField: { path: 'metadata.ownerReferences[].name', value: 'b' } },
    ];
    expect((await mutated(input, whole)).found).toEqual([]);
  });

  it('finds an owner left in another namespace, and warns of ownerReferences that were dropped', async () => {
    const input = [a, configMap('x', { owners: [a] })];
    expect((await mutated(input, [{ ...RENAME[0], selector: 'Cluster' }])).found).toEqual([
      'error broken-owner ConfigMap/x',
    ]);
    expect((await mutated(input, [{ removeField: { path: 'metadata.ownerReferences' } }])).found).toEqual([
      'warning broken-owner ConfigMap/x',
    ]);
  });

  it('finds a reference that now dangles', async () => {
    const input = [a, reader(a, 'login'), secret('login', { labels: { [MOVE]: '' } })];
    expect((await mutated(input, rename('Secret', 'other'))).found).toEqual([
      'error missing-reference KubeadmConfig/boot',
    ]);
    const redirect = [
      { setField: { path: 'spec.files[0].contentFrom.secret.name', value: 'theirs' }, selector: 'KubeadmConfig' },
    ];
    expect((await mutated(input, redirect)).found).toEqual(['warning missing-reference KubeadmConfig/boot']);
  });

  it('clears status-lost once the status is where Metal3 looks for it', async () => {
    const input = [
      a,
      crd('metal3.io', 'BareMetalHost', [SEEN, MOVE]),
      live('metal3.io/v1alpha1', 'BareMetalHost', 'h', { status: { provisioning: { state: 'provisioned' } } }),
    ];
    expect((await mutated(input, [{ copyStatus: { annotation: 'elsewhere' } }])).found).toEqual([
      'error status-lost BareMetalHost/h',
    ]);
    expect((await mutated(input, [{ copyStatus: {} }])).found).toEqual([]);
  });
});

it("only the target's copy is mutated, and a move label added by a step selects nothing", async () => {
  const { objects } = await mutated([a, secret('stays')], [{ setLabel: { key: MOVE, value: '' } }]);
  expect(objects.map(({ kind }) => kind)).toEqual(['Cluster']);
});

it('a diff folds the last-applied copy of any kind, and says that it changed', async () => {
  const annotations = {
    'kubectl.kubernetes.io/last-applied-configuration': '{"metadata":{"name":"a","namespace":"fleet"}}',
  };
  const { results } = await mutated(
    [cluster('a', { annotations })],
    [{ renameNamespace: { from: 'fleet', to: 'prod' } }],
  );
  const diff = diffOf(...[...results][0]);
  expect(diff).toMatch(/^\+ +kubectl.kubernetes.io\/last-applied-configuration: •+ \(changed\)$/m);
  expect(diff).not.toContain('{');
});

it("a diff masks the start of a Secret's value that jq has quoted", async () => {
  const a = cluster();
  const key = secret('key', { owners: [a], stringData: { token: 'hunter2marker'.repeat(5) } });
  const jq = '.metadata.annotations.note = (try (.stringData.token + 1) catch .)';
  const { results } = await mutated([a, key], [{ jq, selector: 'Secret' }]);
  const diff = diffOf(...[...results][1]);
  expect(diff).toContain('note: string (••••••••)');
  expect(diff).not.toContain('hunter');
});
