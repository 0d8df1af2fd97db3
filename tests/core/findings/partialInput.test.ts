import { describe, expect, it } from 'vitest';
import { resourceNamer } from '../../../src/core/order/resources';
import { crd, live, object } from '../../support/builders';
import { laneIds, report } from '../../support/planning';

const CLUSTER = 'Cluster.cluster.x-k8s.io';
const INFRA = 'DockerCluster.infrastructure.cluster.x-k8s.io';
const PLANE = 'KubeadmControlPlane.controlplane.cluster.x-k8s.io';
const ref = (groupKind, more) => {
  const [kind, ...group] = groupKind.split('.');
  return { apiVersion: `${group.join('.')}/v1beta1`, kind, name: 'a', ...more };
};
const codes = ({ findings }) => findings.filter(({ severity }) => severity === 'error').map(({ code }) => code);

describe("a provider's own CRDs, without clusterctl's label", () => {
  const labels = { 'cluster.x-k8s.io/provider': 'infrastructure-docker' };
  const spec = { infrastructureRef: ref(INFRA) };
  const template = [object(`${CLUSTER}/ns/a`, { spec }), object(`${INFRA}/ns/a`)];

  it('are assumed to get it when they are installed', () => {
    const result = report([...template, crd(INFRA, { labels })]);
    expect([codes(result), laneIds(result)]).toEqual([[], [[`${CLUSTER}/ns/a`], [`${INFRA}/ns/a`]]]);
    expect(result.assumptions.join()).toMatch(/no installed CRD for 2 kinds.*Assumed seen.*DockerCluster/);
  });

  it("count as they are if they are of a cluster, or not of clusterctl's providers", () => {
    const cluster = live(`${CLUSTER}/ns/a`, { spec });
    for (const input of [
      [...template, crd(INFRA, { labels, uid: 'installed' })],
      [cluster, live(`${INFRA}/ns/a`, { owners: [cluster] }), crd(INFRA, { labels })],
      [...template, crd(INFRA)],
    ])
      expect(codes(report(input))).toContain('garbage-collected');
  });
});

it('plans a chart in the namespace that only its references name', () => {
  const cluster = object(`${CLUSTER}//a`, { spec: { infrastructureRef: ref(INFRA, { namespace: 'fleet' }) } });
  const result = report([cluster, object(`${INFRA}//a`)]);
  expect(laneIds(result)).toEqual([[`${CLUSTER}//a`], [`${INFRA}//a`]]);
  expect(result.assumptions).toContain('No namespace is given for 2 objects; fleet is assumed.');
});

describe('a dump of a running Cluster', () => {
  const status = { infrastructureReady: true, controlPlaneReady: true };
  const cluster = live(`${CLUSTER}/ns/a`, { spec: { controlPlaneRef: ref(PLANE) }, status });
  const plane = live(`${PLANE}/ns/a`, { owners: [cluster], spec: { replicas: 1 } });
  const machine = live('Machine.cluster.x-k8s.io/ns/a-0', { owners: [plane], status: { nodeRef: { name: 'a-0' } } });
  const [ca, kubeconfig] = ['ca', 'kubeconfig'].map((suffix) => live(`Secret/ns/a-${suffix}`, { owners: [plane] }));
  const crds = [CLUSTER, PLANE, 'Machine.cluster.x-k8s.io'].map((kind) =>
    crd(kind, { labels: { 'clusterctl.cluster.x-k8s.io': '' } }),
  );
  const whole = [...crds, cluster, plane, machine, ca, kubeconfig];

  it('is clear when it is whole', () => {
    expect(report(whole).verdict.status).toBe('clear');
  });

  it.each([
    [machine, 'The input has no Machines'],
    [ca, 'The input lacks the Secret with the CA of Cluster a'],
  ])('is not clear without $kind', (absent, text) => {
    const { verdict, assumptions } = report(whole.filter((one) => one !== absent));
    expect([verdict.status, assumptions]).toEqual(['unknown', [expect.stringContaining(text)]]);
  });
});

it('guesses the plural of a kind whose CRD is not loaded', () => {
  const kinds = ['Manifests', 'Endpoints', 'Ingress', 'Prometheus', 'DNS', 'Policy', 'Gateway'];
  expect(kinds.map(resourceNamer([])).join(' ')).toBe(
    'manifests endpoints ingresses prometheuses dnses policies gateways',
  );
});
