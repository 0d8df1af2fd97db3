import { writersOf } from '../gitops/fieldManagers';
import { CLUSTER } from '../kube/kinds';
import { splitGroupKind } from '../kube/object';
import { counted, listed, plainText } from '../util/prose';
import type { Code, Severity } from './finding';
import type { NothingToMove } from './nothingToMove';
import { nothingToMoveIn } from './nothingToMove';
import type { Review } from './review';
import { unknownKindsOf } from './unknowns';

export const BLOCKERS: readonly Code[] = ['paused', 'not-provisioned', 'move-aborts'];
export const LEFT_BEHIND: readonly Code[] = ['left-behind', 'stranded', 'owner-cycle', 'garbage-collected'];

export interface Verdict {
  /** `unknown` means that nothing was found, but that the input cannot show everything. */
  status: 'error' | 'warning' | 'unknown' | 'clear';
  summary: string;
  /** What could not be checked, a clause for each. Empty only if everything could. */
  open: string[];
  /** Nothing moves, or no Cluster does. The summary says why. */
  hasNothingToMove: boolean;
  /** Where nothing moves, the settings under which something would. */
  offers: NothingToMove['offers'];
  /** Kinds that move although neither a provider's file nor the user's covers them. */
  unknownKinds: string[];
  /** The number of problems. Findings with one cause count once. */
  problems: Record<Severity, number>;
  /** Objects that are needed or selected, and do not arrive. */
  leftBehind: number;
  /** How many of those the source deletes, so that they end up in neither cluster. */
  lost: number;
  /** Problems that make clusterctl refuse or fail. */
  blockers: number;
  /** Errors that are neither blockers nor objects left behind. */
  otherErrors: number;
}

/** A clause for each thing that could not be checked. */
function doubtsOf(
  unknownKinds: readonly string[],
  assumptions: number,
  unreadParts: number,
  suspects: number,
): string[] {
  const kinds = plainText(
    listed(
      unknownKinds.map((one) => splitGroupKind(one).kind),
      6,
    ),
  );
  const hasOthers = assumptions > Number(kinds !== '');
  return [
    unreadParts > 0
      ? 'part of the input could not be read'
      : hasOthers && `the input cannot show everything (${counted(assumptions, 'assumption')})`,
    kinds !== '' && (unknownKinds.length > 1 ? `the kinds ${kinds} are unknown` : `the kind ${kinds} is unknown`),
    suspects > 0 &&
      `${counted(suspects, 'suspected reference')} ${suspects > 1 ? 'are' : 'is'} neither confirmed nor dismissed`,
  ].filter((doubt) => doubt !== false);
}

/** The first clause of a text, in lower case unless it starts with a name. */
const clauseOf = (text: string): string =>
  text
    .replace(/(\.|, (?:so|and|which)) .*|\.$/s, '')
    .replace(/^(?:The|No|Not|Nothing|All|Some|Objects|Taken|Values|Part|An?)\b/, (word) => word.toLowerCase());

/** Says what a clear verdict has checked, and what it has not. */
function coverageOf({ context: { assignment, planned, graph }, moment }: Review): string {
  const objects = counted(planned.size, 'object');
  if (assignment.deletes)
    return `This covers what ${objects} ${planned.size === 1 ? 'needs until it is' : 'need until they are'} gone. It does not cover what else the cluster has, or a finalizer of which the input gives no sign.`;
  if (!assignment.move)
    return `This covers the order and the references of ${objects}, and not what the cluster has already.`;
  if (moment === 'after')
    return `This covers the arrival, the owners and the content of ${objects}, and the health that the target reports.`;
  const clusters = graph.inventory.ofKind(CLUSTER).filter((one) => planned.has(one));
  const byLabels = clusters.some((one) => writersOf(one).length === 0) ? ' (by their labels alone)' : '';
  const target = moment ? 'and whether the target can take them' : 'but not the target';
  return `This covers what ${objects} need, who else applies them${byLabels}, ${moment ? '' : 'and '}whether they are at rest, ${target}.`;
}

export function verdictOf(review: Review, unreadParts: number): Verdict {
  const { findings, groups, assumptions, context, remarks = [] } = review;
  const count = (severity: Severity): number => groups.filter(([lead]) => lead.severity === severity).length;
  const problems = { error: count('error'), warning: count('warning'), note: count('note') };
  const errors = groups.filter(([lead]) => lead.severity === 'error');
  const suspects = groups.filter(([{ inferred, severity }]) => inferred && severity === 'note').length;
  const nothingToMove = nothingToMoveIn(context);
  const unknownKinds = unknownKindsOf(context);
  const [doubt = '', ...further] = doubtsOf(unknownKinds, assumptions.length, unreadParts, suspects);
  const isOpen = nothingToMove !== undefined || doubt !== '';
  const status = problems.error > 0 ? 'error' : problems.warning > 0 ? 'warning' : isOpen ? 'unknown' : 'clear';
  const found = (['error', 'warning'] as const)
    .filter((one) => problems[one] > 0)
    .map((one) => counted(problems[one], one))
    .join(' and ');
  const outcome = found
    ? `${found}${doubt && `, and ${doubt}`}.`
    : doubt
      ? `No problem found, but ${doubt}.`
      : 'No problem found in the loaded objects.';
  const unread = unreadParts > 0 ? 'Part of the input could not be read, so this holds only for the rest: ' : '';
  return {
    status,
    summary: [
      nothingToMove
        ? `${found && `${found}. `}${unread}${nothingToMove.why}`
        : further.length > 0
          ? `${outcome} Also, ${further.join(', and ')}.`
          : outcome,
      ...remarks,
      ...(status === 'clear' ? [coverageOf(review)] : []),
    ].join(' '),
    open: [
      ...(nothingToMove ? [clauseOf(nothingToMove.why)] : []),
      ...doubtsOf(unknownKinds, 0, unreadParts, suspects),
      ...assumptions
        .filter(({ control }) => control?.type !== 'references')
        .map(({ text }) => clauseOf(plainText(text))),
    ],
    hasNothingToMove: nothingToMove !== undefined,
    offers: nothingToMove?.offers ?? [],
    unknownKinds,
    problems,
    leftBehind: new Set(
      findings
        .filter(({ code, severity }) => severity === 'error' && LEFT_BEHIND.includes(code))
        .map(({ absentId, object }) => absentId ?? object.id),
    ).size,
    lost: findings.filter(({ code, severity }) => severity === 'error' && code === 'garbage-collected').length,
    blockers: errors.filter((group) => group.some(({ code }) => BLOCKERS.includes(code))).length,
    otherErrors: errors.filter(([{ code }]) => !BLOCKERS.includes(code) && !LEFT_BEHIND.includes(code)).length,
  };
}
