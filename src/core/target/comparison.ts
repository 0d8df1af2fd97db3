import type { Move } from '../clusterctl/move';
import { canPause } from '../clusterctl/pausing';
import { misreading } from '../findings/checks/misreading';
import { providerFaults, withFaults } from '../findings/checks/providerFault';
import { withoutContradictions } from '../findings/contradictions';
import { type Code, type Finding, findingOn } from '../findings/finding';
import { groupFindings, joinAlike } from '../findings/groups';
import type { Review } from '../findings/review';
import { CLUSTER } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { isBeingDeleted, isCluster } from '../kube/object';
import { counted, say } from '../util/prose';
import { compatibilityOf } from './compatibility';
import { descendantsIn } from './descendants';
import { differenceOf, fieldsIn, listFields } from './difference';
import { halfMoved, managedTwice } from './halfMoved';
import type { Interruption } from './interruption';
import { canGoBack, interruptionOf, unfinishedRestore } from './interruption';
import { managersAhead } from './managers';
import { nameConflicts, sameCluster } from './nameConflicts';
import { recreatedIn } from './recreated';
import type { Sides } from './sides';
import { swapped } from './swapped';
import { verifyArrival } from './verify';
import { unansweredWebhooks } from './webhooks';

/** `before`: both clusters as they are now. `after`: the source as it was before the move, and the target as it is now. */
export type Moment = 'before' | 'after';

/** `restore`: the source is a backup that is being restored, so its pauses and marks mean nothing. */
export type Occasion = Moment | 'restore';

export type Place = 'source' | 'both' | 'target' | 'missing';

export interface TargetReview {
  moment: Moment;
  sides: Sides;
  interruption: Interruption | undefined;
  /** The two sides are one cluster, or are swapped. */
  hasWrongClusters: boolean;
  placeOf(object: KubeObject): Place;
  /** The review with the target's findings added, and without those that the target settles. */
  revise(review: Review): Review;
}

/** What the target adds to a review, and which of the source's findings it leaves standing. */
interface Addition extends Pick<Review, 'findings' | 'assumptions' | 'remarks'> {
  revised(finding: Finding): Finding[];
}

/** These findings say that the target will lack an object, so they become notes if it has one. */
const ABSENCES: readonly Code[] = ['left-behind', 'garbage-collected', 'abandoned', 'stranded'];
/** These findings are dropped if part of the target's dump could not be read, since the object may be in that part. */
const LACKS: readonly Code[] = ['target-kind', 'target-provider', 'not-arrived', 'broken-owner'];
/** The source's findings that still matter once the move is over. */
const LASTING: readonly Code[] = [...ABSENCES, 'owner-cycle', 'duplicate', 'broken-owner'];
/** A half-deleted source raises these findings, and their fixes would do harm. */
const SYMPTOMS: readonly Code[] = [
  'missing-reference',
  'move-aborts',
  'stranded',
  'left-behind',
  'abandoned',
  'status-lost',
  'provider-fault',
  'pause-blind',
  'hosted-part',
  'shared-pool',
  'not-at-rest',
  'not-restorable',
];

/** Drops or softens a finding about an object that the target has. */
function settled(finding: Finding, sides: Sides): Finding[] {
  const { code, object, absentId, missingId = absentId } = finding;
  if (missingId) {
    const [groupKind = '', namespace = '', name = ''] = missingId.split('/');
    const theirs = sides.target.at(groupKind, sides.landingOf(namespace), name);
    return theirs && !isBeingDeleted(theirs.body) ? [] : [finding];
  }
  const copy = ABSENCES.includes(code) && !canPause(object) ? sides.copyOf(object) : undefined;
  if (!copy || isBeingDeleted(copy.body)) return [finding];
  const fields = fieldsIn(differenceOf(object, copy));
  return [
    findingOn(object, code, {
      severity: 'note',
      related: finding.related,
      cause: 'settled',
      title: say`The target already has what the move does not carry`,
      message: say`${object} does not move, but the target has its own${fields.length > 0 ? say`, which differs in ${listFields(fields)}` : ''}.`,
    }),
  ];
}

/** What to say if the target has Clusters and the source has none. */
function aboutEmptySource(sides: Sides, moment: Moment): Pick<Addition, 'assumptions' | 'remarks'> {
  const { landing, planned, context } = sides;
  const { move, tool } = context.assignment;
  const there = sides.target.ofKind(CLUSTER).filter(({ namespace }) => landing === '' || namespace === landing);
  // kubectl's dump of a source without Clusters is planned as an app, whose verdict could be clear.
  const isTakenForApp = !move && !tool && planned.every((one) => context.isLive(one));
  if (!(move || isTakenForApp) || there.length === 0 || planned.some(isCluster)) return { assumptions: [] };
  return {
    assumptions: move ? [] : [{ text: say`No move was checked, because the source has no Cluster.` }],
    remarks: [
      moment === 'after'
        ? 'To verify a move, load a dump or a backup of the source from before it.'
        : `The target has ${counted(there.length, 'Cluster')}${move ? ' there' : ''}. Either the move is over and can be verified, or the two are swapped.`,
    ],
  };
}

function before(sides: Sides, move: Move | undefined, interruption: Interruption | undefined): Addition {
  const twice = move ? managedTwice(sides, move) : [];
  const reported = new Set(twice.map(({ object }) => object));
  const taken = nameConflicts(
    sides,
    new Set([
      ...(interruption?.copies ?? []),
      ...descendantsIn(sides.target)(
        [...reported].flatMap((one) => sides.copyOf(one) ?? []),
        'with-secrets',
      ),
    ]),
  );
  const isMoot = ({ code, object }: Finding): boolean =>
    object.isOnlyOnTarget === true ||
    code === 'target-namespace' ||
    (interruption !== undefined && (code === 'paused' || (!canGoBack(interruption.stage) && SYMPTOMS.includes(code))));
  const empty = interruption ? undefined : aboutEmptySource(sides, 'before');
  return {
    findings: [
      ...twice,
      ...(move && interruption ? [...halfMoved(interruption, sides, move), ...recreatedIn(interruption, sides)] : []),
      ...taken.findings,
      ...managersAhead(sides),
      ...unansweredWebhooks(sides),
    ],
    assumptions: [...(empty?.assumptions ?? []), ...taken.assumptions],
    remarks: empty?.remarks,
    revised: (finding) => (isMoot(finding) ? [] : settled(finding, sides)),
  };
}

function after(sides: Sides): Addition {
  const arrival = verifyArrival(sides);
  const empty = aboutEmptySource(sides, 'after');
  return {
    findings: arrival.findings,
    assumptions: [...empty.assumptions, ...arrival.assumptions],
    remarks: [...(sides.planned.length > 0 ? arrival.remarks : []), ...(empty.remarks ?? [])],
    revised: (finding) => (LASTING.includes(finding.code) ? settled(finding, sides) : []),
  };
}

/** None of this depends on the order, so an edit of the rules only has to `revise` again. */
export function compareSides(sides: Sides, occasion: Occasion, isReadWhole: boolean): TargetReview {
  const isRestore = occasion === 'restore';
  const moment = isRestore ? 'before' : occasion;
  const move = isRestore ? undefined : sides.context.assignment.move;
  const wrong = [...sameCluster(sides, !move), ...(isRestore ? [] : swapped(sides))].slice(0, 1);
  const cannotCompare = wrong.length > 0 || misreading(sides.context) !== undefined;
  const interruption =
    moment === 'after' || cannotCompare
      ? undefined
      : isRestore
        ? unfinishedRestore(sides)
        : move && interruptionOf(sides, move);
  const own: Addition = cannotCompare
    ? { findings: wrong, assumptions: [], revised: (finding) => (wrong.length > 0 ? [] : [finding]) }
    : moment === 'after'
      ? after(sides)
      : before(sides, move, interruption);
  const compatibility = compatibilityOf(sides, occasion === 'before');
  const faults = cannotCompare ? [] : providerFaults(sides.context, sides);
  const added = [...own.findings, ...compatibility.findings].filter(({ code }) => isReadWhole || !LACKS.includes(code));
  return {
    moment,
    sides,
    interruption,
    hasWrongClusters: wrong.length > 0,
    placeOf(object) {
      if (moment === 'after') return sides.copyOf(object) ? 'target' : 'missing';
      return object.isOnlyOnTarget ? 'target' : sides.copyOf(object) ? 'both' : 'source';
    },
    revise(review) {
      const standing = withFaults(review.findings, faults, sides.context).flatMap(own.revised);
      const findings = joinAlike(withoutContradictions([...standing, ...added], sides.context));
      return {
        ...review,
        findings,
        groups: groupFindings(findings),
        assumptions: [...review.assumptions, ...compatibility.assumptions, ...own.assumptions],
        remarks: [...(review.remarks ?? []), ...(own.remarks ?? [])],
        moment,
      };
    },
  };
}
