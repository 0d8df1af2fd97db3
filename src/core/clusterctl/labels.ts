import type { Inventory } from '../graph/inventory';
import { CLUSTER, CLUSTER_CLASS, CONFIG_MAP, RESOURCE_SET, SECRET } from '../kube/kinds';
import { isBuiltInGroup, isClusterApiGroup } from '../kube/knownKinds';
import { hasLabel, type KubeObject, splitGroupKind } from '../kube/object';
import type { CrdLabels } from '../providers/format';
import type { Assumed } from './assumed';

export const CLUSTERCTL_LABEL = 'clusterctl.cluster.x-k8s.io';
export const MOVE_LABEL = `${CLUSTERCTL_LABEL}/move`;
export const HIERARCHY_LABEL = `${CLUSTERCTL_LABEL}/move-hierarchy`;
export const PROVIDER_LABEL = 'cluster.x-k8s.io/provider';

export const ROOT_KINDS = [CLUSTER, CLUSTER_CLASS, RESOURCE_SET];

export interface KindFacts {
  labels: CrdLabels;
  basis: 'built-in' | 'crd' | 'assumed';
}

/** Only a label's presence counts, so `move: "false"` moves. */
export function moveLabelOf(object: KubeObject): 'move' | 'move-hierarchy' | undefined {
  return hasLabel(object, HIERARCHY_LABEL) ? 'move-hierarchy' : hasLabel(object, MOVE_LABEL) ? 'move' : undefined;
}

export function kindFacts(groupKind: string, inventory: Inventory, assumed: Assumed): KindFacts {
  const crd = inventory.crdOf(groupKind);
  // `clusterctl init` adds its label as it installs a provider, so the provider's own manifests do not show it.
  if (crd && !crd.uid && !inventory.hasUids && hasLabel(crd, PROVIDER_LABEL) && !hasLabel(crd, CLUSTERCTL_LABEL))
    return { labels: assumed.crds?.[groupKind] ?? moveLabelOf(crd) ?? 'seen', basis: 'assumed' };
  if (crd) return { labels: hasLabel(crd, CLUSTERCTL_LABEL) ? (moveLabelOf(crd) ?? 'seen') : 'unseen', basis: 'crd' };
  const { group } = splitGroupKind(groupKind);
  if (isBuiltInGroup(group)) {
    return { labels: groupKind === SECRET || groupKind === CONFIG_MAP ? 'seen' : 'unseen', basis: 'built-in' };
  }
  const usual = inventory.catalogue.of(groupKind).crd ?? (isClusterApiGroup(group) ? 'seen' : 'unseen');
  return { labels: assumed.crds?.[groupKind] ?? usual, basis: 'assumed' };
}

/** Whether the input is something to move, rather than to apply. A provider's CRDs alone do not count. */
export function looksLikeMove(inventory: Inventory): boolean {
  // A dump is of a management cluster, even once its Clusters have left.
  if (inventory.records().length > 0) return true;
  return (
    inventory.objects.some(({ inBackup, groupKind }) => inBackup || ROOT_KINDS.includes(groupKind)) ||
    inventory.managed.some(moveLabelOf)
  );
}
