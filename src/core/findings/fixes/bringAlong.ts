import { CLUSTERCTL_LABEL } from '../../clusterctl/labels';
import type { Move } from '../../clusterctl/move';
import { type KubeObject, splitGroupKind } from '../../kube/object';
import { listed, type Prose, say } from '../../util/prose';
import { unmetNeeds } from '../autoCreated';
import { isAddressPool, isUndumped, withOwners } from '../causes';
import type { CheckContext } from '../context';
import type { Fix } from '../finding';
import { fixOf, labelCommand, labelCrdCommand, removeOwnersCommand } from './commands';
import { copyFix } from './copy';
import { type Approach, type FixRoute, routeFor } from './route';

/** Every way to make these objects move. Moving their owners too is preferred to removing the ownerReferences. */
export function moveFixes(objects: readonly KubeObject[], move: Move, context: CheckContext): Fix[] {
  const hasStayingOwner = (object: KubeObject): boolean =>
    move.ownership.ownersOf(object).some(({ to }) => !to || !move.groups.has(to));
  const approaches: Approach[] = objects.some(hasStayingOwner) ? ['bring', 'detach'] : ['bring'];
  const fixes = approaches.flatMap((approach) => {
    const route = routeFor(objects, approach, move, context);
    return route ? [fixForRoute(route, move, context)] : [];
  });
  return [...new Map(fixes.map((fix) => [fix.commands.join('\n'), fix])).values()];
}

/** Copying is offered first if the source still needs the object. */
export function moveOrCopyFixes(objects: readonly KubeObject[], move: Move, context: CheckContext): Fix[] {
  const moving = moveFixes(objects, move, context);
  // Never copy a host, which the target may wipe as new, or a pool, which would hand out taken addresses.
  if (objects.some((object) => move.graph.inventory.catalogue.of(object.groupKind).hostStatus || isAddressPool(object)))
    return moving;
  const copying = copyFix(objects, context);
  const isShared = objects.some(
    (object) => isInProviderNamespace(object, move) || stayingUsers(object, context).length > 0,
  );
  return isShared ? [copying, ...moving] : [...moving, copying];
}

function isInProviderNamespace(object: KubeObject, { graph, discovery }: Move): boolean {
  const namespace = graph.namespaceOf(object);
  return namespace !== discovery.namespace && discovery.providerNamespaces.includes(namespace);
}

/** The objects that refer to this one, and remain in the source. */
function stayingUsers(object: KubeObject, context: CheckContext): KubeObject[] {
  const { move } = context.assignment;
  const users = context.referencesTo(object).map(({ from }) => from);
  return [...new Set(users)].filter((user) =>
    context.planned.has(user) ? move?.kept.has(user) : !move?.blocked.has(user),
  );
}

function fixForRoute(route: FixRoute, move: Move, context: CheckContext): Fix {
  const { kinds, detached, labels } = route;
  const steps = [
    ...Array.from(kinds, (groupKind) => labelCrdCommand(groupKind, context)),
    ...Array.from(detached, ([object, indexes]) => removeOwnersCommand(object, indexes, context)),
    ...Array.from(labels, ([object, label]) => labelCommand(object, `${CLUSTERCTL_LABEL}/${label}`, '', context)),
  ];
  const owners = new Set(
    [...detached]
      .flatMap(([object, indexes]) => indexes.map((index) => object.ownerReferences[index]))
      .map((owner) => `${owner?.kind} ${owner?.name}`),
  );
  const actions = [
    kinds.size > 0 &&
      say`label the CRD of ${listed(
        [...kinds].map((one) => splitGroupKind(one).kind),
        3,
      )}`,
    detached.size > 0 && say`remove the owner ${listed([...owners], 3)} from ${listed([...detached.keys()], 3)}`,
    labels.size > 0 && say`label ${listed([...labels.keys()], 3)} for the move`,
  ].filter((action) => action !== false);
  const [first, ...rest] = listed(actions);
  const summary = [String(first).replace(/^./, (letter) => letter.toUpperCase()), ...rest, '.'];
  return fixOf(summary, steps, caveatsOf(route, move, context));
}

function caveatsOf({ kinds, detached, labels }: FixRoute, move: Move, context: CheckContext): Prose[] {
  const { inventory } = context.graph;
  const deleted = [...labels.keys()].filter((object) => !inventory.isClusterScoped(object));
  const users = [...new Set(deleted.flatMap((object) => stayingUsers(object, context)))].filter(
    (user) => !labels.has(user),
  );
  const isUnseen = (object: KubeObject): boolean => !move.discovery.seen.has(object) && !kinds.has(object.groupKind);
  const doomed = deleted.flatMap((object) => context.unselectedBelow(object).filter(isUnseen));
  const comesAlong = (need: KubeObject): boolean =>
    move.selected.has(need) || withOwners(need, context).some((one) => labels.get(one) === 'move-hierarchy');
  const further = unmetNeeds([...labels.keys()], context).filter((need) => !comesAlong(need));
  const undumped = new Set(
    [...detached]
      .flatMap(([object, indexes]) => indexes.flatMap((index) => object.ownerReferences[index] ?? []))
      .filter(({ groupKind }) => isUndumped(groupKind, move))
      .map(({ kind }) => kind),
  );
  const sharing =
    users.length > 0
      ? say`, where ${listed(users, 3)} would still need it. Copy it instead`
      : deleted.some((object) => isInProviderNamespace(object, move))
        ? say`, where the provider may need it for other clusters. If so, copy it instead`
        : [];
  return [
    undumped.size > 0 &&
      say`Make sure first that the owner is gone: the input has no ${listed([...undumped])} at all, so the dump may be partial.`,
    further.length > 0 && say`It needs ${listed(further, 3)} in turn, which this does not bring.`,
    kinds.size > 0 &&
      say`A label on the object alone does nothing while its CRD has none. The target needs the CRD and its controller too.`,
    detached.size > 0 &&
      say`No label unblocks an object while one of its owners stays. A controller may put that ownerReference back, so check again just before the move.`,
    deleted.length > 0 && say`The move then deletes ${listed(deleted, 3)} from the source${sharing}.`,
    doomed.length > 0 && say`clusterctl does not see ${listed(doomed, 3)}, which would then be garbage-collected.`,
  ].filter((caveat) => caveat !== false);
}
