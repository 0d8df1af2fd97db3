import { moveLabelOf, ROOT_KINDS } from '../../clusterctl/labels';
import type { Move } from '../../clusterctl/move';
import { clusterNameInSecret } from '../../clusterctl/softOwners';
import { stayCause } from '../../clusterctl/whyNotMoved';
import { describesCluster } from '../../graph/inventory';
import type { Owner } from '../../graph/link';
import { CLUSTER, RESOURCE_SET_BINDING, SECRET } from '../../kube/kinds';
import type { KubeObject } from '../../kube/object';
import { unmetNeeds } from '../autoCreated';
import type { CheckContext } from '../context';

/** Gives up beyond this many owners for each object, since the fix would be too long to use. */
const MAX_EXTRA_OWNERS = 50;

/** All that has to change for some objects to move. */
export interface FixRoute {
  /** Kinds whose CRD needs the clusterctl label. */
  kinds: Set<string>;
  /** The ownerReferences to remove, by index. */
  detached: Map<KubeObject, number[]>;
  labels: Map<KubeObject, 'move' | 'move-hierarchy'>;
}

/** An owner that stays can be moved too, or removed from the ownerReferences. */
export type Approach = 'bring' | 'detach';

function canMove(object: KubeObject, move: Move): boolean {
  const cause = stayCause(object, move);
  // Labelling the CRD of one of Cluster API's own kinds would add soft owners that this walk cannot see.
  const isOwnKind = [...ROOT_KINDS, RESOURCE_SET_BINDING].includes(object.groupKind);
  if (describesCluster(object) || (isOwnKind && cause.endsWith('-crd'))) return false;
  return !['built-in', 'other-namespace', 'other-cluster', 'aborted'].includes(cause);
}

/** Walks up through every owner that stays. Undefined if labels and patches cannot make the objects move. */
export function routeFor(
  objects: readonly KubeObject[],
  approach: Approach,
  move: Move,
  context: CheckContext,
): FixRoute | undefined {
  if (move.abort || !objects.every((object) => canMove(object, move))) return undefined;
  const route: FixRoute = { kinds: new Set(), detached: new Map(), labels: new Map() };
  const wanted = new Set(objects);
  /** For each finished object, whether selecting it also selects what it owns. */
  const passesOn = new Map<KubeObject, boolean>();
  const isHierarchy = (owner: KubeObject): boolean => {
    const selection = move.selected.get(owner);
    return passesOn.get(owner) ?? (selection !== undefined && !('label' in selection && selection.label === 'move'));
  };

  const finish = (object: KubeObject, owners: readonly KubeObject[]): void => {
    const { labels } = move.discovery.factsOf(object.groupKind);
    if (labels === 'unseen' && !move.discovery.seen.has(object)) route.kinds.add(object.groupKind);
    const crd = context.graph.inventory.crdOf(object.groupKind);
    const own = [moveLabelOf(object), labels, route.kinds.has(object.groupKind) && crd && moveLabelOf(crd)];
    const isRoot = own.includes('move-hierarchy') || (labels !== 'unseen' && ROOT_KINDS.includes(object.groupKind));
    if (isRoot || owners.some(isHierarchy)) return void passesOn.set(object, true);
    // Deleting the object from the source loses what it owns, unless that moves too. A cluster-scoped object is not
    // deleted, but only `move-hierarchy` copies its credentials and also keeps them in the source.
    const takesOthers = context.graph.inventory.isClusterScoped(object)
      ? unmetNeeds([object], context).some((need) => context.ownersOf(need).includes(object))
      : context.unselectedBelow(object).length > 0 ||
        (route.detached.has(object) && context.ownedBy(object).length > 0);
    if (takesOthers) route.labels.set(object, 'move-hierarchy');
    else if (!own.includes('move')) route.labels.set(object, 'move');
    passesOn.set(object, takesOthers);
  };

  const open = new Set<KubeObject>();
  const trail: { object: KubeObject; owners: readonly Owner[]; next: number; kept: KubeObject[] }[] = [];
  const enter = (object: KubeObject): void => {
    open.add(object);
    trail.push({ object, owners: move.ownership.ownersOf(object), next: 0, kept: [] });
  };
  for (const start of objects) {
    if (!passesOn.has(start)) enter(start);
    for (let visit = trail.at(-1); visit; visit = trail.at(-1)) {
      if (passesOn.size + trail.length > objects.length * (1 + MAX_EXTRA_OWNERS)) return undefined;
      const { object, owners, kept } = visit;
      const index = visit.next++;
      const owner = owners[index];
      if (!owner) {
        if (kept.length === 0 && owners.length > 0 && wouldGainStayingOwner(object, move)) return undefined;
        finish(object, kept);
        open.delete(object);
        trail.pop();
        continue;
      }
      const { to } = owner;
      const isWelcome = to && (approach === 'bring' || move.selected.has(to) || wanted.has(to));
      if (to && (move.groups.has(to) || (isWelcome && !open.has(to) && canMove(to, move)))) {
        kept.push(to);
        if (!move.groups.has(to) && !passesOn.has(to)) enter(to);
      } else if (index < object.ownerReferences.length) {
        route.detached.set(object, [...(route.detached.get(object) ?? []), index]);
      } else {
        // A soft or predicted owner has no ownerReference to remove.
        return undefined;
      }
    }
  }
  return route;
}

/** A Secret without owners belongs to the Cluster that it is named after. */
function wouldGainStayingOwner(object: KubeObject, { graph, discovery, groups }: Move): boolean {
  const name = object.groupKind === SECRET ? clusterNameInSecret(object.name) : undefined;
  const cluster = name ? graph.beside(object, CLUSTER, name) : undefined;
  return cluster !== undefined && discovery.seen.has(cluster) && !groups.has(cluster);
}
