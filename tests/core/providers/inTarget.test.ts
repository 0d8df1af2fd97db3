// What the providers' files say about the target: the gates that it needs, and what its controllers rewrite.
import { expect, it } from 'vitest';
import { withTarget } from '../../../src/core/analysis/target';
import { reportOf } from '../../../src/core/export/report';
import { unexplained } from '../../../src/core/target/rewritten';
import { live, object } from '../../support/builders';
import { analysisOf } from '../../support/planning';
import { cluster } from '../findings/support';

const infra = (kind) => `${kind}.infrastructure.cluster.x-k8s.io`;
const root = cluster();
const owned = (groupKind, spec = {}, name = 'x', owner = root) =>
  live(`${groupKind}/fleet/${name}`, { owners: [owner], spec });

it.each([
  ['aws', infra('AWSMachineTemplate'), { template: { spec: { ignition: { version: '3.4' } } } }, 'A=true', 1],
  ['aws', infra('AWSMachineTemplate'), { template: { spec: {} } }, 'A=true', 0],
  ['aws', infra('AWSManagedMachinePool'), {}, 'A=true', 0],
  ['aws', infra('AWSManagedMachinePool'), {}, 'EKS=false,MachinePool=false', 2],
  ['gcp', infra('GCPManagedClusterTemplate'), {}, 'GKE=false', 1],
  ['gcp', infra('GCPManagedCluster'), {}, 'GKE=true', 0],
  ['oci', infra('OCIMachinePool'), {}, 'MachinePool=false', 1],
])('asks the %s controller for the gates of %s %j, given %s', (provider, groupKind, spec, gates, count) => {
  const controller = object('Deployment.apps/system/manager', {
    labels: { 'cluster.x-k8s.io/provider': `infrastructure-${provider}` },
    spec: { template: { spec: { containers: [{ args: [`--feature-gates=${gates}`] }] } } },
  });
  const source = analysisOf([root, owned(groupKind, spec)]);
  const { findings } = reportOf(withTarget(source, analysisOf([controller]).input, 'before', new Map()));
  expect(findings.filter(({ code }) => code === 'target-feature')).toHaveLength(count);
});

const pool = owned('MachinePool.cluster.x-k8s.io', {}, 'pool');
const CONFIG = 'KubeadmConfig.bootstrap.cluster.x-k8s.io';
const TOKEN = 'spec.joinConfiguration.discovery.bootstrapToken.token';

it.each([
  [owned(infra('HetznerBareMetalHost')), 'spec.status.lastUpdated', true],
  [owned(infra('HetznerBareMetalHost')), 'spec.serverID', false],
  [owned(CONFIG, {}, 'x', pool), TOKEN, true],
  [owned(CONFIG), TOKEN, false],
  [owned('Secret', {}, 'x', pool), 'data.value', true],
  [owned('Secret', {}, 'a-talosconfig'), 'data.talosconfig', true],
  [owned('Secret', {}, 'md-azure-json'), 'data["azure.json"]', true],
  [live('Secret/fleet/md-azure-json'), 'data["azure.json"]', false],
])('knows whether a controller rewrites it: %#', (manifest, path, isRewritten) => {
  const { context } = analysisOf([root, pool, manifest]).review;
  const changed = context.graph.inventory.withUid(manifest.metadata.uid);
  expect(unexplained(changed, { changed: [path], dropped: [] }, context).changed).toEqual(isRewritten ? [] : [path]);
});
