// A management cluster's providers, and a small fleet in a namespace of its own.
import { MARKER } from '../../support/marked';

const CAPI = 'cluster.x-k8s.io/v1beta2';
const INFRA = 'infrastructure.cluster.x-k8s.io';
const ADDONS = 'addons.cluster.x-k8s.io/v1beta2';
export const CLUSTER_NAME = 'cluster.x-k8s.io/cluster-name';
export const MOVABLE = { 'clusterctl.cluster.x-k8s.io': '' };

/** `owners` become ownerReferences when it is created. */
export const objectIn =
  (namespace) =>
  (apiVersion, kind, name, { metadata, ...rest } = {}) => ({
    apiVersion,
    kind,
    metadata: { name, namespace, ...metadata },
    ...rest,
  });

function clusterIn(namespace, name, addons, shape, machines) {
  const object = objectIn(namespace);
  const labels = { [CLUSTER_NAME]: name };
  const metadata = { labels, finalizers: ['example.com/machine'] };
  const cluster = object(CAPI, 'Cluster', name, {
    metadata: { ...metadata, labels: { ...labels, cni: 'ours' } },
    spec: {
      controlPlaneEndpoint: { host: `${name}.example.com`, port: 6443 },
      infrastructureRef: { apiGroup: INFRA, kind: 'DockerCluster', name },
      ...(shape && { topology: { classRef: { name: shape.metadata.name }, version: 'v1.34.0' } }),
    },
  });
  const secret = (suffix, owners) =>
    object('v1', 'Secret', `${name}-${suffix}`, {
      owners,
      metadata: { labels },
      data: { value: btoa(`${MARKER}-${suffix}`) },
    });
  const machineAt = (number) => {
    const [own, boot] = [`${name}-${number}`, number > 1 ? `boot-${number}` : 'boot'];
    const machine = object(CAPI, 'Machine', own, {
      owners: [cluster],
      metadata,
      spec: {
        clusterName: name,
        bootstrap: { dataSecretName: `${name}-${boot}` },
        infrastructureRef: { apiGroup: INFRA, kind: 'DockerMachine', name: own },
      },
    });
    const spec = { providerID: `docker:////${own}` };
    return [
      machine,
      secret(boot, [machine]),
      object(`${INFRA}/v1beta2`, 'DockerMachine', own, { owners: [machine], metadata, spec }),
    ];
  };
  return [
    cluster,
    secret('ca'),
    object(`${INFRA}/v1beta2`, 'DockerCluster', name, { owners: [cluster], metadata, spec: {} }),
    ...Array.from({ length: machines }, (_, at) => machineAt(at + 1)).flat(),
    object(ADDONS, 'ClusterResourceSetBinding', name, {
      owners: [addons],
      spec: {
        clusterName: name,
        bindings: [
          { clusterResourceSetName: 'addons', resources: [{ kind: 'ConfigMap', name: 'cni', applied: true }] },
        ],
      },
    }),
  ];
}

/** Owners come first. `west` is a plain Cluster, and the others have the class. */
function fleetIn(namespace, names, machines = 1) {
  const object = objectIn(namespace);
  const templateRef = { apiVersion: `${INFRA}/v1beta2`, kind: 'DockerClusterTemplate', name: 'shape' };
  const shape = object(CAPI, 'ClusterClass', 'shape', { spec: { infrastructure: { templateRef } } });
  const addons = object(ADDONS, 'ClusterResourceSet', 'addons', {
    spec: { clusterSelector: { matchLabels: { cni: 'ours' } }, resources: [{ kind: 'ConfigMap', name: 'cni' }] },
  });
  return [
    shape,
    object(templateRef.apiVersion, templateRef.kind, 'shape', { owners: [shape], spec: { template: { spec: {} } } }),
    addons,
    object('v1', 'ConfigMap', 'cni', { owners: [addons], data: { 'cni.yaml': 'kind: DaemonSet' } }),
    ...names.flatMap((name) => clusterIn(namespace, name, addons, name !== 'west' && shape, machines)),
  ];
}

const PROVIDERS = [
  ['cluster-api', 'capi-system', 'cluster-api', 'CoreProvider'],
  ['infrastructure-docker', 'capd-system', 'docker', 'InfrastructureProvider'],
].map(([name, namespace, providerName, type]) =>
  objectIn(namespace)('clusterctl.cluster.x-k8s.io/v1alpha3', 'Provider', name, {
    providerName,
    type,
    version: 'v1.13.0',
  }),
);

const PROVIDER_LABELS = { 'cluster.x-k8s.io/provider': 'cluster-api' };
const MANAGER = {
  name: 'manager',
  image: 'manager',
  args: ['--feature-gates=ClusterTopology=true', `--token=${MARKER}`],
  env: [{ name: 'PASSWORD', value: MARKER }],
};
const CONTROLLER = objectIn('capi-system')('apps/v1', 'Deployment', 'capi-controller-manager', {
  metadata: { labels: PROVIDER_LABELS },
  spec: {
    selector: { matchLabels: PROVIDER_LABELS },
    template: { metadata: { labels: PROVIDER_LABELS }, spec: { containers: [MANAGER] } },
  },
});

/** What `clusterctl init` leaves behind. */
export async function installProviders(server) {
  await server.serve([...fleetIn('any', ['east']), ...PROVIDERS], {}, MOVABLE);
  for (const object of [...PROVIDERS, CONTROLLER]) await server.create(object);
}

export async function createOwned(server, { owners = [], ...object }) {
  const ownerReferences = await Promise.all(
    owners.map(async (owner) => {
      const { apiVersion, kind, metadata } = await server.get(owner);
      return { apiVersion, kind, name: metadata.name, uid: metadata.uid };
    }),
  );
  return server.create({ ...object, metadata: { ...object.metadata, ...(owners.length > 0 && { ownerReferences }) } });
}

const STATUS = {
  Cluster: {
    initialization: { infrastructureProvisioned: true, controlPlaneInitialized: true },
    conditions: [{ type: 'ControlPlaneInitialized', status: 'True' }],
  },
  Machine: { nodeRef: { name: 'node' } },
};

let fleets = 0;

export class Fleet {
  constructor(names = ['east', 'west'], namespace = `fleet-${++fleets}`, machines = 1) {
    this.names = names;
    this.namespace = namespace;
    this.objects = fleetIn(namespace, names, machines);
  }

  the(kind, name) {
    return this.objects.find((one) => one.kind === kind && one.metadata.name === name);
  }

  async createIn(server) {
    for (const object of this.objects) await createOwned(server, object);
    await this.provisionIn(server);
    return this;
  }

  /** A move carries no status. Controllers write it again. */
  async provisionIn(server) {
    for (const object of this.objects.filter(({ kind }) => STATUS[kind]))
      await server.patch(object, { status: STATUS[object.kind] }, '/status');
  }

  /** What the server has of it, without what a server sets itself. Each uid gives way to its object's name. */
  async stateIn(server) {
    const live = (await Promise.all(this.objects.map((object) => server.get(object)))).filter(Boolean);
    const names = new Map(live.map(({ kind, metadata }) => [metadata.uid, `${kind} ${metadata.name}`]));
    const text = JSON.stringify(live).replace(/[\da-f-]{36}/g, (uid) => names.get(uid) ?? uid);
    const unstable = ['resourceVersion', 'creationTimestamp', 'generation', 'managedFields', 'status'];
    return JSON.parse(text, (key, value) => (unstable.includes(key) ? undefined : value));
  }
}
