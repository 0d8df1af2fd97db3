import { CLUSTER, NAMESPACE, SECRET, SERVICE, WEBHOOK_CONFIGURATIONS } from '../kube/kinds';
import { isBuiltInGroup, isClusterApiGroup } from '../kube/knownKinds';
import { matchesLabelSelector } from '../kube/labelSelector';
import { type KubeObject, splitGroupKind } from '../kube/object';
import { groupBy, lazy, sortedBy } from '../util/collections';
import { isMapping, textAt, valueAt } from '../util/json';
import { findDefiners } from './definers';
import { type Directory, sharedAddress } from './directory';
import type { Reference } from './reference';
import type { Effect, ReferenceRule } from './rule';
import { ROUTES } from './table/addOns';
import { POD_TEMPLATES } from './table/kubernetes';
import { tableReferences } from './tableReferences';

export const CLUSTER_NAME_LABEL = 'cluster.x-k8s.io/cluster-name';
const CLUSTER_NAME_PATH = `metadata.labels["${CLUSTER_NAME_LABEL}"]`;
export const CERTIFICATE_SUFFIXES = ['ca', 'etcd', 'sa', 'proxy'];

const GRANT = 'ReferenceGrant.gateway.networking.k8s.io';

/** Needs that no field spells out. They exist only when their target is loaded, so none is ever missing. */
export class ImpliedReferences {
  private readonly directory: Directory;
  private readonly limitRanges = this.byNamespace(['LimitRange']);
  private readonly definers = lazy(() => findDefiners(this.directory.inventory));
  /** Of the control planes and infrastructure clusters, which have no label for it until a controller has run. */
  private readonly clusterNames = lazy(() => {
    const clusters = sortedBy(this.directory.inventory.ofKind(CLUSTER), ({ id }) => id);
    return new Map(
      clusters.flatMap((cluster) =>
        tableReferences(cluster, this.directory).map(({ to }) => [to, cluster.name] as const),
      ),
    );
  });
  private readonly grants = this.byNamespace([GRANT]);
  private readonly workloads = this.byNamespace([...POD_TEMPLATES.keys()]);

  constructor(directory: Directory) {
    this.directory = directory;
  }

  /** `stated` are the object's references from the table. */
  of(from: KubeObject, stated: readonly Reference[]): Reference[] {
    const { directory } = this;
    const references: Reference[] = [];
    const add = (
      to: KubeObject | undefined,
      basis: Reference['basis'],
      path: string,
      ifAbsent: Effect,
      rule?: ReferenceRule,
    ): void => {
      if (!to || to === from) return;
      const address = sharedAddress(
        { groupKind: to.groupKind, namespace: directory.namespaceOf(to), name: to.name },
        to,
      );
      references.push({ from, path, address, to, ifAbsent, optional: false, basis, rule });
    };
    const namespace = directory.namespaceOf(from);
    if (namespace)
      add(directory.inventory.clusterScopedNamed(NAMESPACE, namespace), 'namespace', 'metadata.namespace', 'fails');
    add(directory.inventory.crdOf(from.groupKind), 'crd', 'kind', 'fails');
    add(this.definers().get(from.groupKind), 'definer', 'kind', 'fails');
    if (POD_TEMPLATES.has(from.groupKind)) {
      for (const limits of this.limitRanges().get(namespace) ?? [])
        add(limits, 'limits', 'metadata.namespace', 'misbehaves');
    }
    for (const { to, path, address } of stated) {
      if (to?.groupKind === SERVICE && WEBHOOK_CONFIGURATIONS.includes(from.groupKind)) {
        for (const workload of this.behind(to)) add(workload, 'backend', path, 'misbehaves');
      }
      if (ROUTES.includes(from.groupKind) && path.includes('backendRefs') && address.namespace !== namespace) {
        for (const grant of this.grants().get(address.namespace) ?? []) add(grant, 'grant', path, 'waits');
      }
    }
    if (isBuiltInGroup(from.group) || from.groupKind === CLUSTER) return references;
    const byField = textAt(from.body, 'spec', 'clusterName');
    const clusterName = byField || textAt(from.labels, CLUSTER_NAME_LABEL);
    for (const { suffix, owner } of directory.inventory.catalogue.of(from.groupKind).clusterSecrets) {
      const name = clusterName || this.clusterNames().get(from);
      const secret = name ? directory.beside(from, SECRET, `${name}-${suffix}`) : undefined;
      // One that Cluster API owns is a controller's own work. A secret store's is not.
      if (!secret?.ownerReferences.some(({ groupKind }) => isClusterApiGroup(splitGroupKind(groupKind).group)))
        add(secret, 'table', `<cluster>-${suffix}`, 'waits', { from: [], paths: [], to: [SECRET], owner });
    }
    if (from.kind === 'KubeadmControlPlane' && clusterName) {
      for (const suffix of CERTIFICATE_SUFFIXES) {
        const secret = directory.beside(from, SECRET, `${clusterName}-${suffix}`);
        // One that the control plane owns is its own work, and comes after it.
        if (secret?.ownerReferences.length === 0) add(secret, 'certificates', 'metadata.labels', 'misbehaves');
      }
    }
    if (clusterName && !stated.some(({ address }) => address.groupKind === CLUSTER)) {
      const path = byField ? 'spec.clusterName' : CLUSTER_NAME_PATH;
      add(directory.beside(from, CLUSTER, clusterName), 'cluster', path, 'waits');
    }
    return references;
  }

  /** The workloads whose Pods a Service selects. */
  private behind(service: KubeObject): KubeObject[] {
    const matchLabels = valueAt(service.body, 'spec', 'selector');
    if (!isMapping(matchLabels) || Object.keys(matchLabels).length === 0) return [];
    return (this.workloads().get(this.directory.namespaceOf(service)) ?? []).filter(({ body, groupKind, group }) => {
      const labels = valueAt(body, ...(POD_TEMPLATES.get(groupKind) ?? []), 'metadata', 'labels');
      // A chart's Jobs often share its labels, but serve nothing.
      return group !== 'batch' && matchesLabelSelector({ matchLabels }, labels);
    });
  }

  private byNamespace(groupKinds: readonly string[]): () => ReadonlyMap<string, KubeObject[]> {
    return lazy(() => {
      const objects = groupKinds.flatMap((groupKind) => this.directory.inventory.ofKind(groupKind));
      return groupBy(objects, (object) => this.directory.namespaceOf(object));
    });
  }
}
