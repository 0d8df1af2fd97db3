import { canPause } from '../clusterctl/pausing';
import type { Code, Finding } from '../findings/finding';
import { groupFindings, joinAlike } from '../findings/groups';
import type { Review } from '../findings/review';
import type { KubeObject } from '../kube/object';
import { idOf, isBeingDeleted } from '../kube/object';
import { say } from '../util/prose';
import { arrivalOf } from './arrival';
import { descendantsIn } from './descendants';
import { differenceOf, fieldsIn, listFields } from './difference';
import { findingOn } from './finding';
import { fitnessOf } from './fitness';
import { halfMoved, managedTwice } from './halfMoved';
import type { Interruption } from './interruption';
import { canGoBack, interruptionOf } from './interruption';
import { namesakes, sameCluster } from './namesakes';
import type { Sides } from './sides';

/** `before`: both clusters as they are now. `after`: the source as it was before the move, and the target as it is now. */
export const MOMENTS = ['before', 'after'] as const;
export type Moment = (typeof MOMENTS)[number];

export type Place = 'source' | 'both' | 'target' | 'missing';

export interface TargetReview {
  moment: Moment;
  sides: Sides;
  interruption: Interruption | undefined;
  placeOf(object: KubeObject): Place;
}

/** These say that something will not be in the target, so its being there settles them. */
const ABSENCES: readonly Code[] = ['left-behind', 'garbage-collected', 'abandoned', 'stranded'];
/** All that still matters of the source's findings once the move is over. */
const LASTING: readonly Code[] = [...ABSENCES, 'owner-cycle', 'duplicate', 'broken-owner'];
/** A source that is half deleted has all of these, and their fixes would do harm. */
const SYMPTOMS: readonly Code[] = [
  'missing-reference',
  'move-aborts',
  'stranded',
  'left-behind',
  'abandoned',
  'status-lost',
  'pause-blind',
];

/** The finding as it stands, given what the target holds. */
function settled(finding: Finding, sides: Sides): Finding[] {
  const { code, object, absentId, missingId = absentId } = finding;
  if (missingId) {
    const [groupKind = '', namespace = '', name = ''] = missingId.split('/');
    return sides.target.withId(idOf(groupKind, sides.landingOf(namespace), name)) ? [] : [finding];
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

function before(
  review: Review,
  sides: Sides,
  interruption: Interruption | undefined,
): Pick<Review, 'findings' | 'assumptions' | 'remarks'> {
  const { move } = sides.context.assignment;
  const twice = move ? managedTwice(sides, move) : [];
  const reported = new Set(twice.map(({ object }) => object));
  const taken = namesakes(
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
    (interruption !== undefined && (code === 'paused' || (!canGoBack(interruption.stage) && SYMPTOMS.includes(code))));
  return {
    findings: [
      ...review.findings.filter((one) => !isMoot(one)).flatMap((one) => settled(one, sides)),
      ...twice,
      ...(move && interruption ? halfMoved(interruption, sides, move) : []),
      ...taken.findings,
    ],
    assumptions: taken.assumptions,
  };
}

function after(review: Review, sides: Sides): Pick<Review, 'findings' | 'assumptions' | 'remarks'> {
  const arrival = arrivalOf(sides);
  const lasting = review.findings.filter(({ code }) => LASTING.includes(code)).flatMap((one) => settled(one, sides));
  return { ...arrival, findings: [...lasting, ...arrival.findings] };
}

/** The review with the target's findings added, and without those that the target settles. */
export function reviewTarget(review: Review, sides: Sides, moment: Moment): { review: Review; target: TargetReview } {
  const { move } = sides.context.assignment;
  const same = sameCluster(sides);
  const interruption = move && moment === 'before' && same.length === 0 ? interruptionOf(sides, move) : undefined;
  const own =
    same.length > 0
      ? { findings: [...review.findings, ...same], assumptions: [], remarks: [] }
      : moment === 'after'
        ? after(review, sides)
        : before(review, sides, interruption);
  const fitness = fitnessOf(sides);
  const findings = joinAlike([...own.findings, ...fitness.findings]);
  const placeOf = (object: KubeObject): Place => {
    if (moment === 'after') return sides.copyOf(object) ? 'target' : 'missing';
    return object.isOnlyOnTarget ? 'target' : sides.copyOf(object) ? 'both' : 'source';
  };
  return {
    review: {
      ...review,
      findings,
      groups: groupFindings(findings),
      assumptions: [...review.assumptions, ...fitness.assumptions, ...own.assumptions],
      remarks: own.remarks,
    },
    target: { moment, sides, interruption, placeOf },
  };
}
