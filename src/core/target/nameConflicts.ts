import type { Assumption } from '../clusterctl/assumptions';
import { type MoveMark, moveMarkOn } from '../clusterctl/marks';
import { type Finding, type Fix, findingOn } from '../findings/finding';
import { folded, kubectl } from '../findings/fixes/kubectl';
import { CLUSTER } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { idOf, isBeingDeleted } from '../kube/object';
import { groupBy } from '../util/collections';
import { textAt } from '../util/json';
import { listed, say } from '../util/prose';
import { commandFix, onCluster, TARGET_CAVEAT } from './clusterCommands';
import { descendantsIn } from './descendants';
import { differenceOf, fieldsIn, listFields } from './difference';
import { identityOf, type Sides } from './sides';

/** A uid on both sides shows that the two inputs are one cluster, which makes any comparison meaningless. */
export function sameCluster(sides: Sides, isRestore: boolean): Finding[] {
  const identity = isRestore ? '' : identityOf(sides.target);
  // A backup may be restored where it was made, once its Clusters are gone from there.
  const twin = sides.planned.find(
    (object) => object.uid !== '' && sides.target.withUid(object.uid) && (!isRestore || object.groupKind === CLUSTER),
  );
  const object =
    twin ?? (identity !== '' && identity === identityOf(sides.context.graph.inventory) ? sides.planned[0] : undefined);
  if (!object) return [];
  return [
    findingOn(object, 'target-conflict', {
      cause: 'wrong clusters',
      isMixUp: true,
      isFatal: true,
      title: say`The target is the source`,
      message: say`Nothing can be compared, because both sides are the same cluster. ${twin ?? 'The namespace kube-system'} has the same uid in both.`,
      advice: say`Check the kubeconfig and the context of the target.`,
    }),
  ];
}

function conflict(object: KubeObject, copy: KubeObject, sides: Sides): Finding {
  const { move } = sides.context.assignment;
  const difference = differenceOf(sides.sent(object), copy);
  const fields = fieldsIn(difference);
  const isReused = move?.isBackup || move?.kept.get(object)?.because === 'cluster-scoped';
  const isTerminating = isBeingDeleted(copy.body);
  if (fields.length === 0 && !isTerminating && object.groupKind !== CLUSTER) {
    return findingOn(object, 'target-conflict', {
      severity: 'note',
      cause: `same name ${difference.unseen}`,
      isAssumedEqual: difference.unseen === 'values' || difference.unseen === 'all',
      title: difference.unseen
        ? say`The target has objects of the same name, which could not be compared`
        : say`The target already has an equal copy`,
      message: say`The target already has ${object}, ${difference.unseen ? 'and the input cannot show whether the two are equal' : 'with the same content'}.`,
    });
  }
  const how = isTerminating
    ? say`is being deleted`
    : fields.length > 0
      ? say`differs in ${listFields(fields)}`
      : say`is not a copy that a move made`;
  const look = (objects: readonly KubeObject[]): Fix[] => [
    commandFix(
      say`Look at the target's, and then rename one of the two, make them equal, or move into another namespace.`,
      folded(objects.map((one) => kubectl('get', sides.addressOf(one), '-o', 'wide'))).map((command) =>
        onCluster('target', command),
      ),
      [TARGET_CAVEAT],
    ),
  ];
  return findingOn(object, 'target-conflict', {
    cause: `name taken ${isReused}`,
    isFatal: isTerminating || object.groupKind === CLUSTER,
    title: say`The target has other objects under the same names`,
    message: say`The target has its own ${object}, which ${how}. Stock clusterctl would ${isReused ? "use it in place of the source's" : 'overwrite it'}.`,
    fixes: look,
  });
}

/** Another transfer's copy cannot be reused, because its rollback would delete it. */
function unfinishedCopy(object: KubeObject, { namespace, kind }: MoveMark): Finding {
  const other = kind ? `a ${kind}` : `another move, of namespace ${namespace},`;
  return findingOn(object, 'target-conflict', {
    cause: 'unfinished copy',
    isFatal: true,
    title: say`The target has unfinished copies under the same names`,
    message: say`The target's ${object} belongs to ${other} that is not finished.`,
    advice: say`Finish that one with ${{ code: '--resume' }}, or undo it with ${{ code: '--rollback' }}.`,
  });
}

const MAKES_MACHINES = ['', 'Set', 'Deployment', 'Pool'].map((suffix) => `Machine${suffix}.cluster.x-k8s.io`);

/** Machines left in the target by an earlier Cluster of the same name would be reconciled once this one arrives. */
function leftovers(sides: Sides, copies: ReadonlySet<KubeObject>): Finding[] {
  const coming = sides.planned.filter((one) => one.groupKind === CLUSTER && !sides.copyOf(one));
  const byLanding = new Map(coming.map((one) => [sides.landingIdOf(one), one]));
  const own = MAKES_MACHINES.flatMap((kind) => sides.target.ofKind(kind)).filter(
    (one) => !copies.has(one) && !sides.originals().has(one),
  );
  const byCluster = groupBy(own, (one) =>
    byLanding.get(idOf(CLUSTER, one.namespace, textAt(one.body, 'spec', 'clusterName'))),
  );
  return [...byCluster].flatMap(([cluster, parts]) => {
    if (!cluster) return [];
    const names = parts.map(({ kind, name }) => `${kind} ${name}`);
    return findingOn(cluster, 'target-conflict', {
      cause: `leftovers ${cluster.id}`,
      title: say`The target has parts of an earlier Cluster of the same name`,
      message: say`The target's own ${listed(names, 3)} would become part of ${cluster}, whose controllers would then make or destroy machines.`,
      advice: say`Delete them in the target, and take their finalizers off, before the Cluster arrives.`,
    });
  });
}

/** The target's own objects in the places of planned ones. `copies` are those that a move made. */
export function nameConflicts(
  sides: Sides,
  copies: ReadonlySet<KubeObject>,
): { findings: Finding[]; assumptions: Assumption[] } {
  const below = descendantsIn(sides.target);
  const marked = sides.target.objects.filter((one) => moveMarkOn(one) && !copies.has(one));
  // Version 1 marked only the root copies.
  const unfinished = new Map(
    marked.flatMap((root) => {
      const mark = moveMarkOn(root);
      return Array.from(mark?.version ? [root] : below([root]), (one) => [one, mark] as const);
    }),
  );
  const findings = sides.planned.flatMap((object) => {
    const copy = sides.copyOf(object);
    if (!copy || copies.has(copy)) return [];
    const mark = unfinished.get(copy);
    return mark ? unfinishedCopy(object, mark) : conflict(object, copy, sides);
  });
  const unseen = findings.filter(({ isAssumedEqual }) => isAssumedEqual).map(({ object }) => object);
  const text = say`The target's own ${listed(unseen, 3)} is taken to be equal to the source's. A dump has no Secret's values, and other API versions cannot be compared.`;
  return { findings: [...findings, ...leftovers(sides, copies)], assumptions: unseen.length > 0 ? [{ text }] : [] };
}
