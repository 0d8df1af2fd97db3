// Finds objects that the move deletes from the source, and that a GitOps tool would then apply there again.

import type { Assumption } from '../../clusterctl/assumptions';
import type { Move } from '../../clusterctl/move';
import { releaseOf } from '../../gitops/helm';
import type { Management, Stance } from '../../gitops/managers';
import { MANAGER_KINDS } from '../../gitops/managers';
import { HANDED_OVER, isHandedOver, strangersOn } from '../../gitops/strangers';
import { CLUSTER } from '../../kube/kinds';
import { isBuiltInGroup, isClusterApiGroup } from '../../kube/knownKinds';
import { isCluster, type KubeObject, splitGroupKind } from '../../kube/object';
import { groupBy, type NonEmpty, sortedBy } from '../../util/collections';
import { listed, type Prose, plainText, say } from '../../util/prose';
import { type CheckContext, ofMove } from '../context';
import { type Details, type Finding, type Fix, findingOn, type Severity } from '../finding';
import { fixOf, patchCommand } from '../fixes/commands';
import { handover, stepsAfter } from '../fixes/handover';
import { addressOf, kubectl } from '../fixes/kubectl';

interface Applied extends Management {
  object: KubeObject;
}

/** The objects that the move deletes from the source. */
export const leaving = ({ kept }: Move, context: CheckContext): KubeObject[] =>
  context.planned.objects.filter((one) => !kept.has(one) && !context.inBackup(one));

export function nameOf({ kind, manager, claim }: Management): Prose {
  if (manager) return say`${kind.tool}'s ${manager}`;
  if (!claim) return [kind.tool];
  return say`${kind.tool}'s ${splitGroupKind(kind.groupKind).kind} ${claim.namespace ? `${claim.namespace}/` : ''}${claim.name}`;
}

/** Cluster API objects are idle without their Cluster, but a host or a cloud resource is reconciled at once. */
function harmOf(object: KubeObject): [Severity, string] {
  if (isCluster(object))
    return ['error', "The source's controllers then build a second cluster of that name, with a new CA."];
  if (isBuiltInGroup(object.group))
    return ['note', 'That copy does no harm, but nothing updates the one in the target.'];
  return isClusterApiGroup(object.group)
    ? ['warning', 'That copy stops a live move, and nothing updates the one in the target.']
    : ['error', 'Its controller then acts on it in both clusters.'];
}

function acknowledgement(clusters: readonly KubeObject[], steps: Prose[], context: CheckContext): Fix[] {
  const commands = clusters.map((one) =>
    patchCommand(one, kubectl('annotate', addressOf(one, context.graph), `${HANDED_OVER}=${one.uid}`, '--overwrite'), {
      metadata: { annotations: { [HANDED_OVER]: one.uid } },
    }),
  );
  return [
    fixOf(
      say`Suspend it where it runs, and make sure that removing it prunes nothing. Only then record that you have.`,
      commands,
      [say`If it runs in this cluster, load it instead, as ${{ code: 'moveorder dump' }} does.`, ...steps],
    ),
  ];
}

function unseen(applied: Applied, { by }: Stance, context: CheckContext): Partial<Finding> {
  const { object, kind } = applied;
  const isOpen = harmOf(object)[0] === 'error' && !isHandedOver(object);
  const why = by
    ? say`${nameOf(applied)} applies ${object}. It is suspended, but ${nameOf(by)} may undo that, and is not in the input.`
    : applied.isFormer
      ? say`${object} has the marks of ${nameOf(applied)}, which does not list it. One of that name in another cluster may apply it.`
      : say`${object} has the marks of ${nameOf(applied)}, which is not in the input. It may run in another cluster.`;
  return {
    severity: isOpen ? 'warning' : 'note',
    title: say`${kind.tool} may apply objects to the source again`,
    message: isHandedOver(object)
      ? say`${why} The annotation ${{ code: HANDED_OVER }} says that it is stopped.`
      : say`${why} Unless it is stopped, it will make ${object} in the source again after the move. ${harmOf(object)[1]}`,
    cause: `unseen ${kind.groupKind} ${isOpen}`,
    fixes: isOpen && object.uid ? (objects) => acknowledgement(objects, stepsAfter(kind), context) : undefined,
  };
}

function harm(applied: Applied, { state, by }: Stance): Pick<Finding, 'severity' | 'message'> {
  const { object, kind, manager } = applied;
  const [severity, outcome] = harmOf(object);
  if (state === 'prunes')
    return {
      severity: 'error',
      message: say`${nameOf(applied)} is being removed, and will delete ${object} with it${isCluster(object) ? ', which destroys its machines' : ''}.`,
    };
  const why = by ? say`It is suspended, but ${nameOf(by)} will undo that.` : say`It is not suspended.`;
  return {
    severity,
    message: say`Once the move has deleted ${object} from the source, ${nameOf(applied)} will make it there again, ${kind.when(manager)}. ${outcome} ${why}`,
  };
}

/** One handover for all managers of this kind that apply these objects. */
function fixesFor({ kind }: Management, objects: readonly KubeObject[], context: CheckContext): Fix[] {
  const { managers, planned } = context;
  const own = new Set(
    objects.flatMap((one) => managers.applying(one)).filter((one) => one.groupKind === kind.groupKind),
  );
  const staying = [...own]
    .flatMap((manager) => managers.byManager().get(manager) ?? [])
    .filter((one) => isCluster(one) && !planned.has(one));
  return handover(
    Array.from(own, (manager) => ({ kind, manager })),
    sortedBy(staying, ({ id }) => id),
    context,
  );
}

function reappliedFinding(applied: Applied, stance: Stance, context: CheckContext): Finding {
  const { object, kind, manager } = applied;
  const chain = [stance.by?.manager, manager, object].filter((one) => one !== undefined);
  const finding = (details: Partial<Details>): Finding =>
    findingOn(object, 'reapplied', {
      severity: 'note',
      related: chain.slice(0, -1).reverse(),
      chain: chain.slice(1).map((one, at) => [chain[at] ?? one, one] as const),
      cause: `applied ${manager?.id}`,
      title: [],
      message: [],
      ...details,
    });
  const alike = (key: string, title: (subjects: Prose) => Prose): Pick<Finding, 'title' | 'pattern'> => ({
    title: title(nameOf(applied)),
    pattern: { key: `${key} ${kind.groupKind}`, subject: say`${manager ?? ''}`, title },
  });
  if (stance.state === 'unseen') return finding(unseen(applied, stance, context));
  if (stance.state === 'suspended')
    return finding({
      ...alike('suspended', (subjects) => say`Keep ${subjects} suspended, and adopt in the target`),
      message: say`${nameOf(applied)} has applied ${object}, and is suspended. Nothing will apply it in the target by itself.`,
      fixes: (objects) => fixesFor(applied, objects, context),
    });
  return finding({
    ...alike(stance.state === 'prunes' ? 'prunes' : 'applies', (subjects) =>
      stance.state === 'prunes'
        ? say`${subjects} will delete what is about to move`
        : say`${subjects} will make again what the move deletes`,
    ),
    ...harm(applied, stance),
    fixes: (objects) => fixesFor(applied, objects, context),
  });
}

/** Keeps only a manager's most severe objects, since one handover fixes them all. */
function gravest(same: NonEmpty<Applied>): Applied[] {
  const bySeverity = groupBy(same, ({ object }) => harmOf(object)[0]);
  return bySeverity.get('error') ?? bySeverity.get('warning') ?? same;
}

export const reapplied = ofMove((move, context) => {
  const managers = context.managers;
  const applied = leaving(move, context).flatMap((object) => managers.of(object).map((one) => ({ ...one, object })));
  const byManager = groupBy(applied, (one) => `${one.manager?.id ?? plainText(nameOf(one))} ${one.isFormer}`);
  return [...byManager.values()].flatMap((same) => {
    const stance: Stance = same[0].isFormer ? { state: 'unseen' } : managers.stanceOf(same[0]);
    return gravest(same).map((one) => reappliedFinding(one, stance, context));
  });
});

/** Names unknown tools that apply a Cluster, or that own or apply its manager, since they cannot be checked. */
export function unknownAppliers(context: CheckContext): Assumption[] {
  const { move } = context.assignment;
  const managers = context.managers;
  const clusters = context.graph.inventory
    .ofKind(CLUSTER)
    .filter((one) => move?.groups.has(one) && context.isLive(one) && !isHandedOver(one));
  const signs = sortedBy(clusters, ({ id }) => id).flatMap((cluster) => {
    const isExplained = managers.of(cluster).length > 0 || releaseOf(cluster, managers) !== undefined;
    const operators = [...managers.reliedOn(cluster)].flatMap((manager) => [
      ...strangersOn(manager, true),
      ...manager.ownerReferences
        .filter(({ groupKind }) => !MANAGER_KINDS.has(groupKind))
        .map(({ kind, name }) => `${kind} ${name}`),
    ]);
    return [...strangersOn(cluster, isExplained), ...operators].map((name) => ({ name, cluster }));
  });
  const [first] = signs;
  if (!first) return [];
  const distinct = <T>(items: T[]): T[] => [...new Set(items)];
  const example = kubectl('annotate', addressOf(first.cluster, context.graph), `${HANDED_OVER}=${first.cluster.uid}`);
  return [
    {
      text: say`Move Order does not know what applies ${listed(distinct(signs.map(({ cluster }) => cluster)), 3)}, and sees only its name: ${listed(distinct(signs.map(({ name }) => name)))}. If that runs again after the move, the source builds a second cluster. Stop it, keep it from deleting, and record that with each Cluster's uid: ${{ code: example }}`,
    },
  ];
}
