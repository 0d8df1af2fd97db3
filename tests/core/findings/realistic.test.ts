// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are a template's placeholders
import { describe, expect, it } from 'vitest';
import { fixesOf } from '../../../src/core/findings/groups';
import { suggestionFor } from '../../../src/view/findings';
import { rules } from '../../support/builders';
import { analysisOf, keptIds, lanesOf, report, short } from '../../support/planning';
import {
  afterFix,
  CAPI,
  cluster,
  crd,
  firstFinding,
  found,
  HIERARCHY,
  INFRA,
  live,
  MOVE,
  manifest,
  reader,
  SEEN,
  secret,
  trying,
  widget,
} from './support';

const a = cluster();
const groupsOf = (input) => analysisOf(input).review.groups;
const using = (kind, identityRef, owner = a) =>
  live(INFRA, kind, 'infra', { namespace: owner.metadata.namespace, owners: [owner], spec: { identityRef } });

describe('identities', () => {
  const azure = (namespace, labels?) => [
    live(INFRA, 'AzureClusterIdentity', 'id', { namespace, labels, spec: { clientSecret: { name: 'sp', namespace } } }),
    secret('sp', { namespace, labels }),
  ];
  const ref = (namespace) => ({ kind: 'AzureClusterIdentity', name: 'id', namespace });

  it('copies an identity with its Secret', () => {
    const input = [a, using('AzureCluster', ref('ids')), ...azure('ids')];
    expect(firstFinding(input).fixes[0].summary).toContain('Copy Secret sp and AzureClusterIdentity id');
    expect(afterFix(input)).toEqual([]);
  });

  it('gives no all clear while a copy lacks what it needs', () => {
    const role = (name, spec?) => live(INFRA, 'AWSClusterRoleIdentity', name, { namespace: '', spec });
    const to = (name) => ({ kind: 'AWSClusterRoleIdentity', name });
    const input = [
      a,
      crd('infrastructure.cluster.x-k8s.io', 'AWSClusterRoleIdentity', [], 'Cluster'),
      using('AWSCluster', to('near')),
      role('near', { sourceIdentityRef: to('far') }),
      role('far'),
    ];
    for (const which of [0, 1]) {
      expect(firstFinding(input).fixes[which].caveats.join()).toContain('needs AWSClusterRoleIdentity far in turn');
      expect(afterFix(input, {}, which)).toEqual(['error left-behind AWSClusterRoleIdentity/far']);
    }
  });

  it('brings the Secret of a cluster-scoped identity, and keeps both in the source', () => {
    const identity = live(INFRA, 'VSphereClusterIdentity', 'id', { namespace: '', spec: { secretName: 'login' } });
    const input = [
      a,
      using('VSphereCluster', { kind: identity.kind, name: 'id' }),
      identity,
      secret('login', { namespace: 'capv-system', owners: [identity] }),
    ];
    const after = report(input, trying(fixesOf(groupsOf(input)[0])[0]));
    expect(after.findings).toEqual([]);
    expect(keptIds(after).map(short)).toEqual(['VSphereClusterIdentity/id', 'Secret/login']);
  });

  it('stops a move that deletes one that another namespace uses', () => {
    const b = cluster('b', { namespace: 'other' });
    const input = [a, b, using('AzureCluster', ref('fleet'), b), ...azure('fleet', { [HIERARCHY]: '' })];
    expect(found(input, { namespace: 'fleet' })).toEqual(['error abandoned AzureCluster/infra']);
    expect(found(input, { namespace: '' })).toEqual([]);
  });
});

describe('hosts whose CRD is unlabelled', () => {
  const machine = (name) =>
    live(INFRA, 'Metal3Machine', name, { owners: [a], annotations: { 'metal3.io/BareMetalHost': `fleet/${name}` } });
  const input = [a, crd('metal3.io', 'BareMetalHost'), machine('x'), machine('y')];

  it('are one problem, and move with the Secrets that they own', () => {
    expect(groupsOf(input).map((group) => fixesOf(group)[0].commands.slice(1))).toEqual([
      ['x', 'y'].map((name) => `kubectl -n fleet label baremetalhost.metal3.io ${name} ${HIERARCHY}=`),
    ]);
  });

  it('are never copied', () => {
    const hosts = ['x', 'y'].map((name) => live('metal3.io/v1alpha1', 'BareMetalHost', name));
    expect(firstFinding([...input, ...hosts]).fixes.map(({ summary }) => summary.split(' ')[0])).toEqual(['Label']);
  });
});

describe('what a move leaves', () => {
  const files = [{ contentFrom: { secret: { name: 'login' } } }];

  it.each([
    ['bootstrap', 'EKSConfig', { files }],
    ['bootstrap', 'RKE2ConfigTemplate', { template: { spec: { files } } }],
    ['controlplane', 'RKE2ControlPlane', { files }],
    ['controlplane', 'KThreesControlPlane', { kthreesConfigSpec: { files } }],
  ])('includes the Secret behind a file of the %s kind %s', (group, kind, spec) => {
    const config = live(`${group}.cluster.x-k8s.io/v1beta2`, kind, 'c', { owners: [a], spec });
    expect(found([a, config, secret('login')])).toEqual(['error left-behind Secret/login']);
  });

  it("includes a bastion's image", () => {
    const spec = { bastion: { spec: { image: { imageRef: { name: 'os' } } } } };
    const image = live('openstack.k-orc.cloud/v1alpha1', 'Image', 'os');
    expect(found([a, live(INFRA, 'OpenStackCluster', 'a', { owners: [a], spec }), image])).toEqual([
      'error left-behind Image/os',
    ]);
  });

  it("includes a Cluster's CA that something else owns", () => {
    const issuer = widget('issuer');
    const ca = secret('a-ca', { owners: [issuer], labels: { 'cluster.x-k8s.io/cluster-name': 'a' } });
    expect(found([a, issuer, ca])).toEqual(['error abandoned Secret/a-ca']);
  });

  it('counts an object that is both needed and lost once', () => {
    const service = live('v1', 'Service', 'hooks', { owners: [a] });
    const extension = live('runtime.cluster.x-k8s.io/v1beta2', 'ExtensionConfig', 'e', {
      namespace: '',
      labels: { [MOVE]: '' },
      spec: { clientConfig: { service: { name: 'hooks', namespace: 'fleet' } } },
    });
    expect(groupsOf([a, service, extension]).map((group) => group.map(({ code }) => code))).toEqual([
      ['garbage-collected', 'left-behind'],
    ]);
  });

  it.each([
    [0, 'note'],
    [1, 'warning'],
  ])('takes the absent template of a MachineSet with %i replicas for a %s', (replicas, severity) => {
    const deployment = live(CAPI, 'MachineDeployment', 'md', { owners: [a] });
    const infrastructureRef = { apiVersion: INFRA, kind: 'AWSMachineTemplate', name: 'old' };
    const spec = { replicas, template: { spec: { infrastructureRef } } };
    expect(found([a, deployment, live(CAPI, 'MachineSet', 'ms', { owners: [deployment], spec })])).toEqual([
      `${severity} missing-reference MachineSet/ms`,
    ]);
  });

  it('doubts the dump before it removes an owner whose whole kind is absent', () => {
    const { fixes } = firstFinding([a, secret('s', { owners: [a, reader(a, 'x')] })]);
    expect(fixes[0].caveats[0]).toContain('the input has no KubeadmConfig at all');
  });
});

describe('an earlier wave', () => {
  const late = { annotations: { 'argocd.argoproj.io/sync-wave': '1' } };
  const hazards = (...input) => found(input, { preset: 'argocd' });
  const app = (spec, replicas = 1) =>
    manifest('apps/v1', 'Deployment', 'app', { spec: { replicas, template: { spec } } });
  const account = (name) => manifest('v1', 'ServiceAccount', name, late);

  it('stalls on a ServiceAccount, unless that is the default one or no Pod is wanted', () => {
    expect(hazards(app({ serviceAccountName: 's' }), account('s'))).toEqual(['error order-hazard Deployment/app']);
    expect(hazards(app({ serviceAccountName: 's' }, 0), account('s'))).toEqual([]);
    expect(hazards(app({ serviceAccountName: 'default' }), account('default'))).toEqual([]);
  });

  it('may do without a pull secret', () => {
    expect(hazards(app({ imagePullSecrets: [{ name: 's' }] }), manifest('v1', 'Secret', 's', late))).toEqual([
      'warning order-hazard Deployment/app',
    ]);
  });

  it('misses a LimitRange only where a container sets no limit', () => {
    const range = manifest('v1', 'LimitRange', 'l', { ...late, spec: { limits: [{ default: { cpu: 1 } }] } });
    const limited = (limits) => app({ containers: [{ resources: { limits } }] });
    expect(hazards(limited({ memory: '1Gi' }), range)).toEqual(['warning order-hazard Deployment/app']);
    expect(hazards(limited({ cpu: 2 }), range)).toEqual([]);
  });

  it('loses a token, but no other Secret that names its account', () => {
    const annotations = { 'kubernetes.io/service-account.name': 's' };
    const ofType = (type) => hazards(manifest('v1', 'Secret', 't', { annotations, type }), account('s'));
    expect(ofType('kubernetes.io/service-account-token')).toEqual(['warning order-hazard Secret/t']);
    expect(ofType('Opaque')).toEqual([]);
  });

  it.each([
    ['Namespaced', 1],
    ['Cluster', 0],
  ])('with a webhook of scope %s has %i hazards for a Service', (scope, count) => {
    const rules = [{ operations: ['CREATE'], apiGroups: ['*'], resources: ['*'], scope }];
    const hook = manifest('admissionregistration.k8s.io/v1', 'ValidatingWebhookConfiguration', 'w', {
      namespace: '',
      webhooks: [{ clientConfig: { service: { name: 's', namespace: 'fleet' } }, rules }],
    });
    expect(hazards(hook, manifest('v1', 'Service', 's', late))).toHaveLength(count);
  });
});

it('gives a placeholder one value, although only some of its uses have the default', () => {
  const input = [
    manifest(CAPI, 'Cluster', 'a', { namespace: '${NAMESPACE:=fleet}' }),
    manifest(CAPI, 'MachinePool', 'p', { namespace: '${NAMESPACE}', spec: { clusterName: 'a' } }),
  ];
  expect(lanesOf(input)).toEqual([['Cluster/a'], ['MachinePool/p']]);
});

describe('a dump gives no all clear', () => {
  const labelled = [
    crd('cluster.x-k8s.io', 'Cluster', [SEEN]),
    crd('addons.cluster.x-k8s.io', 'ClusterResourceSet', [SEEN]),
  ];

  it('without the ConfigMaps that it refers to', () => {
    const spec = { resources: [{ kind: 'ConfigMap', name: 'cni' }] };
    const set = live('addons.cluster.x-k8s.io/v1beta2', 'ClusterResourceSet', 'r', { spec });
    expect(report([...labelled, a, secret('a-ca')]).verdict.status).toBe('clear');
    expect(report([...labelled, a, secret('a-ca'), set])).toMatchObject({
      verdict: { status: 'unknown' },
      assumptions: [expect.stringContaining('kubectl get -A -o yaml configmap')],
    });
  });

  it('with Secrets from other namespaces only', () => {
    expect(report([...labelled, a, secret('keys', { namespace: 'capa-system' })]).assumptions.join()).toContain(
      'no Secrets in namespace fleet',
    );
  });
});

it('suggests two rules for what is needed rather than one for each kind that needs it', () => {
  const input = [
    ...['ConfigMap', 'Secret', 'Service', 'ServiceAccount'].map((kind) => manifest('v1', kind, 'x')),
    manifest('networking.k8s.io/v1', 'Ingress', 'x', { spec: { ingressClassName: 'public' } }),
    manifest('networking.k8s.io/v1', 'IngressClass', 'public', { namespace: '' }),
    manifest('v1', 'Namespace', 'fleet', { namespace: '' }),
  ];
  const order = rules('Ingress ConfigMap Secret Service ServiceAccount *');
  const analysis = analysisOf(input, { lanes: 'single', order });
  expect(suggestionFor(analysis)).toMatchObject({ changes: { length: 2 }, remaining: [] });
  expect(fixesOf(analysis.review.groups[0])[0].order.first).toHaveLength(6);
});
