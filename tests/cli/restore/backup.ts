// A small backup with one of each thing that a restore has to get right.
import { scratchFolder } from '../../support/scratch';

const CAPI = 'cluster.x-k8s.io/v1beta2';
const CLOUD = 'cloud.example.com/v1';
export const PAUSED = 'cluster.x-k8s.io/paused';
export const PASSWORD = 'hunter2marker';

export function saved(apiVersion, kind, name, { owners = [], metadata = {}, ...rest } = {}) {
  const ownerReferences = owners.map((owner, at) => ({
    apiVersion: owner.apiVersion,
    kind: owner.kind,
    name: owner.metadata.name,
    uid: owner.metadata.uid,
    ...(at === 0 && { controller: true, blockOwnerDeletion: true }),
  }));
  const own = {
    name,
    namespace: 'fleet',
    uid: `old-${kind}-${name}`,
    resourceVersion: '7',
    creationTimestamp: '2025-01-01T00:00:00Z',
  };
  return {
    apiVersion,
    kind,
    metadata: { ...own, ...(owners.length > 0 && { ownerReferences }), ...metadata },
    ...rest,
  };
}

const data = { password: btoa(PASSWORD) };
export const account = saved(CLOUD, 'Account', 'shared', {
  metadata: { namespace: undefined },
  spec: { region: 'north' },
});
export const login = saved('v1', 'Secret', 'login', {
  owners: [account],
  metadata: { namespace: 'cloud-system' },
  data,
});
export const shape = saved(CAPI, 'ClusterClass', 'shape', { metadata: { annotations: { [PAUSED]: '' } }, spec: {} });
export const east = saved(CAPI, 'Cluster', 'east', {
  spec: { paused: true, topology: { classRef: { name: 'shape' } } },
});
/** Somebody has edited its pause away. */
export const west = saved(CAPI, 'Cluster', 'west', {
  metadata: { finalizers: ['example.com/hold'] },
  spec: { size: 1 },
});
export const ca = saved('v1', 'Secret', 'east-ca', { data });
export const pool = saved(CLOUD, 'Pool', 'workers', { owners: [east], spec: { size: 3 }, status: { ready: true } });
export const host = saved(CLOUD, 'Host', 'workers-x1', {
  owners: [pool, east],
  metadata: {
    generateName: 'workers-',
    managedFields: [
      {
        manager: 'topology',
        operation: 'Apply',
        apiVersion: CLOUD,
        time: '2025-01-01T00:00:00Z',
        fieldsType: 'FieldsV1',
        fieldsV1: {
          'f:metadata': { 'f:ownerReferences': { 'k:{"uid":"old-Pool-workers"}': {} } },
          'f:spec': { 'f:disk': {} },
        },
      },
    ],
  },
  spec: { disk: 'ssd', serial: 'LONG' },
});
export const notes = saved('v1', 'ConfigMap', 'notes', { owners: [east], data: { a: 'b' } });

export const BACKUP = [account, login, shape, east, west, ca, pool, host, notes];

/** As `clusterctl move --to-directory` writes it. */
export function backupFolder(objects = BACKUP, more = {}) {
  const files = objects.map((object) => [
    `${object.kind}_${object.metadata.namespace ?? ''}_${object.metadata.name}.yaml`,
    JSON.stringify(object).replace('"LONG"', '9007199254740993'),
  ]);
  return scratchFolder({ ...Object.fromEntries(files), ...more });
}
