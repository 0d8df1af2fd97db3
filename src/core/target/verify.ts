// Verifies a move: compares the source as it was before with the target as it is now.

import type { Assumption } from '../clusterctl/assumptions';
import { canPause, PAUSED_KINDS, unpausePatch } from '../clusterctl/pausing';
import { hostedPart } from '../findings/checks/hostedPart';
import { type Finding, type Fix, findingOn } from '../findings/finding';
import { folded, kubectlPatch } from '../findings/fixes/kubectl';
import { objectsOf, sortFindings } from '../findings/groups';
import { wasListed } from '../graph/inventory';
import { CLUSTER } from '../kube/kinds';
import type { KubeObject, OwnerReference } from '../kube/object';
import { isBeingDeleted } from '../kube/object';
import { groupBy } from '../util/collections';
import { counted, formatNumber, listed, say } from '../util/prose';
import { commandFix, dumpCommand, onCluster, TARGET_CAVEAT } from './clusterCommands';
import { differenceOf, listFields } from './difference';
import { healthOf } from './health';
import { isRunning } from './interruption';
import { unadopted } from './managers';
import { lostIn, unexplained } from './rewritten';
import type { Sides } from './sides';

/** The names of the planned Clusters that the target has, if it has some and not all. */
export function partlyArrived(sides: Sides): string[] | undefined {
  const clusters = sides.planned.filter(({ groupKind }) => groupKind === CLUSTER);
  const names = clusters.filter((one) => sides.copyOf(one)).map(({ name }) => name);
  return names.length > 0 && names.length < clusters.length ? names : undefined;
}

function notArrived(object: KubeObject, copy: KubeObject | undefined, isPartial: boolean): Finding {
  const partial = say`If you moved only some Clusters, give the same ${{ code: '--cluster' }} flags here. `;
  return findingOn(object, 'not-arrived', {
    cause: 'not arrived',
    title: say`Objects did not arrive`,
    message: say`${object} ${copy ? 'is being deleted in' : 'is not in'} the target, although the plan moves it.`,
    advice: say`${isPartial ? partial : ''}If the move is unfinished, finish it with ${{ code: 'moveorder move --resume' }}. Restore these from a backup only if the source no longer has them, and no controller has replaced them since.`,
  });
}

/** A dump of another namespace shows neither that the objects are there, nor that they are lost. */
function wrongDump(sides: Sides): Finding | undefined {
  const unshown = sides.unshownLandings();
  const [first] = sides.planned;
  if (!first || unshown.length === 0) return undefined;
  return findingOn(first, 'not-arrived', {
    cause: 'wrong dump',
    title: say`The target's dump is of another namespace`,
    message: say`Nothing was verified. The move goes to ${unshown.length > 1 ? 'namespaces' : 'namespace'} ${listed(unshown, 3)}, which the target's dump does not show.`,
    fixes: () => [commandFix(say`Dump the target again.`, [dumpCommand('target', sides.landing)], [TARGET_CAVEAT])],
  });
}

function brokenOwners(object: KubeObject, copy: KubeObject, sides: Sides): Finding[] {
  const { target, context } = sides;
  const canTell = ({ groupKind }: OwnerReference): boolean =>
    target.ofKind(groupKind).length > 0 ||
    wasListed(target, groupKind) ||
    context.graph.inventory.ofKind(groupKind).length > 0;
  const broken = copy.ownerReferences.filter((owner) => !target.withUid(owner.uid) && canTell(owner));
  const [first] = broken;
  if (!first) return [];
  const relink = (objects: readonly KubeObject[]): Fix[] => {
    const commands = objects.flatMap((one) =>
      (sides.copyOf(one)?.ownerReferences ?? []).flatMap(({ groupKind, name, uid }, index) => {
        const address = sides.addressOf(one);
        const owner = target.at(groupKind, address.namespace, name) ?? target.clusterScopedNamed(groupKind, name);
        const path = `/metadata/ownerReferences/${index}/uid`;
        const patch = [
          { op: 'test', path, value: uid },
          { op: 'replace', path, value: owner?.uid ?? '' },
        ];
        return owner && owner.uid !== uid ? onCluster('target', kubectlPatch(address, 'json', patch)) : [];
      }),
    );
    return commands.length > 0
      ? [commandFix(say`Point the ownerReferences at the owners that the target has.`, commands, [TARGET_CAVEAT])]
      : [];
  };
  const fate =
    broken.length === copy.ownerReferences.length
      ? say`The target's garbage collector will delete ${object}.`
      : say`${object} will lose an owner in the target.`;
  return [
    findingOn(object, 'broken-owner', {
      cause: 'broken owner',
      title: say`Objects have owners that are not in the target`,
      message: say`${fate} Its ownerReference to ${first.kind} ${first.name} has a uid that no object there has.`,
      advice: say`Create the owner in the target, and give the ownerReference its uid.`,
      fixes: relink,
    }),
  ];
}

function changes(object: KubeObject, copy: KubeObject, sides: Sides): Finding[] {
  const sent = sides.sent(object);
  const isOrphaned =
    sent.ownerReferences.length > 0 &&
    copy.ownerReferences.length === 0 &&
    !sides.context.assignment.move?.kept.has(object);
  const { changed, dropped } = unexplained(object, differenceOf(sent, copy), sides.context);
  const fields = [...dropped, ...changed, ...(isOrphaned ? ['metadata.ownerReferences'] : [])];
  if (fields.length === 0) return [];
  const isLoss = lostIn(object, { changed, dropped }).length > 0;
  return [
    findingOn(object, 'changed', {
      severity: isLoss ? 'error' : 'warning',
      cause: `${isLoss ? 'data lost' : 'changed'} ${object.groupKind}`,
      title: say`${object.kind} objects ${isLoss ? 'have lost data' : 'differ'} in the target`,
      message: say`The target's ${object} is not what was sent. It differs in ${listFields(fields)}, which no mutator, default or known controller explains.`,
      advice: say`Find out who changed it${isLoss ? ', and put back what is lost from a backup' : ''}. If the move had mutators, give the same ones here.`,
    }),
  ];
}

function stillPaused(object: KubeObject, copy: KubeObject, sides: Sides, isWhole: boolean): Finding[] {
  if (!canPause(copy) || isRunning(copy)) return [];
  const unpause = (objects: readonly KubeObject[]): Fix[] => {
    const ordered = PAUSED_KINDS.flatMap((kind) => objects.filter(({ groupKind }) => groupKind === kind));
    const commands = ordered.map((one) =>
      kubectlPatch(sides.addressOf(one), 'merge', unpausePatch(sides.copyOf(one) ?? one)),
    );
    const caveat = say`First make sure that the source no longer runs these Clusters.`;
    return [
      commandFix(
        say`Unpause ${listed(objects, 3)} in the target.`,
        folded(commands).map((command) => onCluster('target', command)),
        [caveat, TARGET_CAVEAT],
      ),
    ];
  };
  return [
    findingOn(object, 'paused', {
      cause: 'still paused',
      title: say`The target is still paused`,
      message: say`Nothing will reconcile ${object}. It is still paused in the target.`,
      ...(isWhole
        ? { fixes: unpause }
        : { advice: say`Leave it paused until everything has arrived with its owners.` }),
    }),
  ];
}

export function verifyArrival(sides: Sides): { findings: Finding[]; assumptions: Assumption[]; remarks: string[] } {
  const wrong = wrongDump(sides);
  if (wrong) return { findings: [wrong], assumptions: [], remarks: [] };
  const pairs = sides.planned.map((object) => ({ object, copy: sides.copyOf(object) }));
  const arrived = pairs.flatMap(({ object, copy }) => (copy && !isBeingDeleted(copy.body) ? [{ object, copy }] : []));
  const isUnlisted = ({ groupKind }: KubeObject): boolean =>
    sides.target.records().length > 0 && !wasListed(sides.target, groupKind);
  const isPartial = partlyArrived(sides) !== undefined;
  const faults = [
    ...pairs
      .filter(({ object, copy }) => (copy ? isBeingDeleted(copy.body) : !isUnlisted(object)))
      .map(({ object, copy }) => notArrived(object, copy, isPartial)),
    ...arrived.flatMap(({ object, copy }) => brokenOwners(object, copy, sides)),
  ];
  const unseen = groupBy(arrived, ({ object, copy }) => differenceOf(sides.sent(object), copy).unseen);
  const [values = [], all = []] = [unseen.get('values'), unseen.get('all')];
  const kinds = [...new Set(all.map(({ object }) => object.kind))];
  const hosting = objectsOf(sortFindings(hostedPart(sides.context, 'move')));
  const health = healthOf(arrived, sides);
  return {
    findings: [
      ...faults,
      ...health.findings,
      ...unadopted(sides),
      ...arrived.flatMap(({ object, copy }) => [
        ...changes(object, copy, sides),
        ...stillPaused(object, copy, sides, faults.length === 0),
      ]),
    ],
    assumptions: [
      ...health.assumptions,
      ...[
        kinds.length > 0 &&
          say`The content of ${listed(kinds)} could not be compared, since the two sides hold other API versions, or are cut down.`,
        hosting.length > 0 &&
          say`Part of the workload cluster of ${listed(hosting, 3)} ran in the source, and no dump shows whether that part has arrived.`,
      ].flatMap((text) => (text ? { text } : [])),
    ],
    remarks: [
      `The target has ${formatNumber(arrived.length)} of the ${counted(pairs.length, 'planned object')}.`,
      ...(values.length > 0
        ? [`Of ${counted(values.length, 'Secret')}, only the keys were compared, since a dump has no values.`]
        : []),
    ],
  };
}
