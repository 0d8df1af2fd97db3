// Fields that public reports of failed moves name. Each is read as manifests and as a dump.
import { describe, expect, it } from 'vitest';
import { splitGroupKind } from '../../../src/core/kube/object';
import { live, object } from '../../support/builders';
import { report } from '../../support/planning';
import { READY } from '../findings/support';

const infra = (kind) => `${kind}.infrastructure.cluster.x-k8s.io`;
const plane = (kind) => `${kind}.controlplane.cluster.x-k8s.io`;
const RKE2 = plane('RKE2ControlPlane');
const SECRET = 'Secret/fleet/it';
const CONFIG_MAP = 'ConfigMap/fleet/it';
const IT = { name: 'it', namespace: 'fleet' };

function refTo(groupKind, name) {
  const { group, kind } = splitGroupKind(groupKind);
  return { apiVersion: `${group}/v1`, kind, name };
}

const LEFT_BEHIND = [
  [infra('OscCluster'), { credentials: { fromSecret: 'it' } }, SECRET],
  [RKE2, { serverConfig: { auditPolicySecret: IT } }, SECRET],
  [RKE2, { serverConfig: { etcd: { backupConfig: { s3: { s3CredentialSecret: IT } } } } }, SECRET],
  [RKE2, { manifestsConfigMapReference: IT }, CONFIG_MAP],
  [infra('RemoteMachine'), { sshKeyRef: { name: 'it' } }, SECRET],
  [infra('RemoteMachine'), { pool: 'rack' }, `${infra('PooledRemoteMachine')}/fleet/it`, { pool: 'rack' }],
  [plane('KamajiControlPlane'), { dataStoreName: 'it' }, 'DataStore.kamaji.clastix.io//it'],
];

const ADOPTED = [
  [
    RKE2,
    { infrastructureRef: refTo(infra('DockerMachineTemplate'), 'it') },
    `${infra('DockerMachineTemplate')}/fleet/it`,
  ],
  [infra('NutanixCluster'), { prismCentral: { additionalTrustBundle: { kind: 'ConfigMap', ...IT } } }, CONFIG_MAP],
];

const alarms = ({ findings }) =>
  findings
    .filter(({ severity, code }) => severity !== 'note' && code !== 'hosted-part')
    .map(({ severity, object }) => `${severity} ${object}`);

describe.each([
  ['manifests', (id, { owners, status, ...fields } = {}) => object(id, fields)],
  ['a dump', live],
])('in %s', (_, make) => {
  function under(groupKind, spec) {
    const field = groupKind.includes('.controlplane.') ? 'controlPlaneRef' : 'infrastructureRef';
    const root = make('Cluster.cluster.x-k8s.io/fleet/a', { status: READY, spec: { [field]: refTo(groupKind, 'x') } });
    return [root, make(`${groupKind}/fleet/x`, { owners: [root], spec })];
  }

  it.each(LEFT_BEHIND)('%s with %j misses %s', (groupKind, spec, id, theirs) => {
    expect(alarms(report([...under(groupKind, spec), make(id, { spec: theirs })]))).toEqual([`error ${id}`]);
  });

  it.each(ADOPTED)('%s with %j takes %s along', (groupKind, spec, id) => {
    const [root, referrer] = under(groupKind, spec);
    const result = report([root, referrer, make(id, { owners: [id === CONFIG_MAP ? referrer : root] })]);
    expect([alarms(result), result.notMoved]).toEqual([[], []]);
  });

  it.each(['generateExtension', 'generatePatchesExtension'])('a ClusterClass misses the extension in its %s', (key) => {
    const id = 'ExtensionConfig.runtime.cluster.x-k8s.io//it';
    const spec = { patches: [{ name: 'p', external: { [key]: 'generate.it' } }] };
    expect(alarms(report([make('ClusterClass.cluster.x-k8s.io/fleet/c', { spec }), make(id)]))).toEqual([
      `error ${id}`,
    ]);
  });

  it("k0smotron's own Cluster is no root", () => {
    const id = 'Cluster.k0smotron.io/fleet/alone';
    const result = report([...under(plane('K0smotronControlPlane'), {}), make(id)]);
    expect(result.notMoved.map((one) => one.id)).toEqual([id]);
  });
});

it('moves the k0smotron Cluster that a control plane owns, and misses what that one needs', () => {
  const root = live('Cluster.cluster.x-k8s.io/fleet/a', { status: READY });
  const owner = live(`${plane('K0smotronControlPlane')}/fleet/a`, { owners: [root] });
  const hosted = live('Cluster.k0smotron.io/fleet/a', { owners: [owner], spec: { kineDataSourceSecretName: 'it' } });
  const result = report([root, owner, hosted, live(SECRET)]);
  expect([alarms(result), result.notMoved.map(({ id }) => id)]).toEqual([[`error ${SECRET}`], [SECRET]]);
});
