// The two model clusters as they are before a move.
import { merged } from '../../../src/core/util/json';
import { crd, object } from '../../support/builders';
import { ModelServer } from './server';

export const CAPI = 'cluster.x-k8s.io';
export const SEEN = 'clusterctl.cluster.x-k8s.io';
export const PAUSED = `${CAPI}/paused`;
export const DELETE_FOR_MOVE = `${SEEN}/delete-for-move`;
const INFRA = `infrastructure.${CAPI}`;
const CUSTOM = [
  `Cluster.${CAPI}`,
  `ClusterClass.${CAPI}`,
  `Machine.${CAPI}`,
  `ClusterResourceSet.addons.${CAPI}`,
  `DockerMachineTemplate.${INFRA}`,
  `Metal3Machine.${INFRA}`,
  'BareMetalHost.metal3.io',
];
const ACCOUNT = 'Account.example.com';
const KINDS = [
  ...['Secret', 'ConfigMap', 'ServiceAccount'].map((kind) => ['v1', kind, true]),
  ['v1', 'Namespace', false],
  ['coordination.k8s.io/v1', 'Lease', true],
  ['apiextensions.k8s.io/v1', 'CustomResourceDefinition', false],
  ...[...CUSTOM, ACCOUNT].map((one) => [`${one.slice(one.indexOf('.') + 1)}/v1`, one.split('.')[0], one !== ACCOUNT]),
];
const READY = { initialization: { infrastructureProvisioned: true, controlPlaneInitialized: true } };

export const clusterId = (name, namespace = 'fleet') => `Cluster.${CAPI}/${namespace}/${name}`;
export const machineId = (name, namespace = 'fleet') => `Machine.${CAPI}/${namespace}/${name}`;

export function serverNamed(name) {
  const server = new ModelServer(name, KINDS);
  for (const namespace of ['kube-system', 'default']) server.add(object(`Namespace//${namespace}`));
  for (const kind of CUSTOM) server.add(crd(kind, { labels: { [SEEN]: '' } }));
  server.add(crd(ACCOUNT, { scope: 'Cluster', labels: { [SEEN]: '', [`${SEEN}/move-hierarchy`]: '' } }));
  return server;
}

/** As a controller would have made it. */
export function addTo(server, id, fields) {
  const finalizers = /^(Cluster|Machine)\./.test(id) && { finalizers: ['hold'] };
  return server.add(merged(object(id, fields), { metadata: { managedFields: [{ manager: 'capi' }], ...finalizers } }));
}

/** Cluster `c` is plain, with a login of its own. The others have the class and the add-ons. */
export const clusterFields = (name) => ({
  labels: name === 'c' ? {} : { cni: 'yes' },
  spec: name === 'c' ? {} : { topology: { classRef: { name: 'shape' } } },
});

/** The first two Clusters also share a template that both own. */
export function addFleet(source, names = ['a', 'b', 'c']) {
  const add = (id, fields) => addTo(source, id, fields);
  source.add(object('Namespace//fleet'));
  add(`${ACCOUNT}//shared`, { spec: { region: 'north' } });
  const shape = add(`ClusterClass.${CAPI}/fleet/shape`, { spec: { size: 1 } });
  add(`DockerMachineTemplate.${INFRA}/fleet/of-shape`, { owners: [shape], spec: { size: 1, disks: ['os', 'data'] } });
  const set = add(`ClusterResourceSet.addons.${CAPI}/fleet/cni`, {
    spec: { clusterSelector: { matchLabels: { cni: 'yes' } } },
  });
  add('ConfigMap/fleet/cni', { owners: [set], data: { text: 'one' } });
  add('Secret/fleet/login', { labels: { [`${SEEN}/move`]: '' }, data: { text: 'one' } });
  add('ConfigMap/fleet/unrelated', { data: { text: 'one' } });
  const clusters = names.map((name) => {
    const cluster = add(clusterId(name), { ...clusterFields(name), status: READY });
    add(`Secret/fleet/${name}-ca`, { data: { text: 'one', 'tls.key': 'key' } });
    const bootstrap = { dataSecretName: name === 'c' ? 'login' : `${name}-boot` };
    const machine = add(machineId(`${name}-0`), {
      owners: [cluster],
      spec: { clusterName: name, bootstrap, failureDomain: 'one' },
      status: { nodeRef: { name } },
    });
    add(`Secret/fleet/${name}-boot`, { owners: [machine], data: { text: 'one' } });
    return cluster;
  });
  if (names.includes('a'))
    add(`DockerMachineTemplate.${INFRA}/fleet/of-both`, { owners: clusters.slice(0, 2), spec: { size: 2 } });
}
