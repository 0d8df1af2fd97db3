import type { Move } from '../clusterctl/move';
import { stayCause } from '../clusterctl/whyNotMoved';
import type { Graph } from '../graph/graph';
import { CLUSTER_NAME_LABEL } from '../graph/impliedReferences';
import { wasListed } from '../graph/inventory';
import { CLUSTER } from '../kube/kinds';
import { isBuiltInGroup } from '../kube/knownKinds';
import { isCluster, type KubeObject, splitGroupKind } from '../kube/object';
import { textAt } from '../util/json';
import type { CheckContext } from './context';

interface Stay {
  /** Findings with the same cause are one problem, whichever check makes them. */
  cause: string;
  /** clusterctl does not see the kind of the object, or of the owner that holds it back. */
  isByKind: boolean;
}

/** Why an object stays in the source. */
export function stayOf(object: KubeObject, move: Move): Stay {
  const origin = move.blocked.get(object)?.origin;
  const first = origin && move.blocked.get(origin);
  if (origin && first?.cycle) return { cause: `cycle ${origin.id}`, isByKind: false };
  if (first && !first.owner.to)
    return { cause: `gone ${first.owner.reference.uid || first.owner.reference.name}`, isByKind: false };
  const stayer = first?.owner.to ?? object;
  const isByKind = stayCause(stayer, move).endsWith('-crd');
  return { cause: isByKind ? `kind ${stayer.groupKind}` : `stays ${stayer.id}`, isByKind };
}

const isAbsent = (groupKind: string, { inventory }: Graph): boolean =>
  inventory.ofKind(groupKind).length === 0 && !wasListed(inventory, groupKind);

/** A kind that clusterctl lists but that the input has none of was probably not dumped. */
export function isUndumped(groupKind: string, { discovery, graph }: Pick<Move, 'discovery' | 'graph'>): boolean {
  return discovery.factsOf(groupKind).labels !== 'unseen' && isAbsent(groupKind, graph);
}

/** A dump with no ConfigMap at all says nothing about any one ConfigMap. */
export function isAbsentBuiltIn(groupKind: string, graph: Graph): boolean {
  return isBuiltInGroup(splitGroupKind(groupKind).group) && isAbsent(groupKind, graph);
}

const MAX_OWNERS_SEARCHED = 50;

/** The object and its owners at any depth, nearest first. */
export function withOwners(object: KubeObject, context: CheckContext): KubeObject[] {
  const found = new Set([object]);
  for (const owned of found) {
    if (found.size > MAX_OWNERS_SEARCHED) break;
    for (const owner of context.ownersOf(owned)) found.add(owner);
  }
  return [...found];
}

/** The Cluster that an object is, names or belongs to. */
export function clusterOf(object: KubeObject, context: CheckContext): KubeObject | undefined {
  const name = textAt(object.body, 'spec', 'clusterName') || object.labels[CLUSTER_NAME_LABEL];
  if (isCluster(object)) return object;
  return (
    (name ? context.graph.beside(object, CLUSTER, name) : undefined) ?? withOwners(object, context).find(isCluster)
  );
}

/** Why an object is garbage-collected. `top` is its highest owner that is lost too, or the object itself. */
export function lossOf(object: KubeObject, move: Move, context: CheckContext): Stay & { top: KubeObject } {
  const top = withOwners(object, context).findLast((one) => context.lost().has(one)) ?? object;
  const stay = stayOf(top, move);
  const [mover] = context.ownersOf(top);
  return { top, ...stay, ...(mover && !stay.isByKind && { cause: `lost ${mover.id}` }) };
}

/** Whether the object might move after all, because the input does not show all of its owners. */
export function mayYetMove(object: KubeObject, move: Move, context: CheckContext): boolean {
  const { graph } = move;
  if (!object.uid) return !graph.isPredicted;
  return withOwners(object, context).some((one) =>
    graph.ownersOf(one).some((owner) => !owner.to && isUndumped(owner.reference.groupKind, move)),
  );
}

export const isAddressPool = ({ group, kind }: KubeObject): boolean =>
  kind.endsWith('IPPool') || (group.startsWith('ipam.') && kind.endsWith('Pool'));

/** Whether the Cluster's control plane keeps its CA in the Secret CLUSTER-ca. */
export const needsCa = (cluster: KubeObject, graph: Graph): boolean =>
  isCluster(cluster) &&
  graph.referencesOf(cluster).some(({ address }) => graph.inventory.catalogue.of(address.groupKind).needsCa);
