import { counted } from '../util/prose';
import type { Code, Severity } from './finding';
import type { Review } from './review';

const BLOCKERS: readonly Code[] = ['paused', 'not-provisioned', 'move-aborts'];
const LEFT_BEHIND: readonly Code[] = ['left-behind', 'stranded', 'owner-cycle', 'garbage-collected'];

export interface Verdict {
  /** `unknown` means that nothing was found, but that the input cannot show everything. */
  status: 'error' | 'warning' | 'unknown' | 'clear';
  summary: string;
  /** Problems, so findings with one cause count once. */
  problems: Record<Severity, number>;
  /** Objects that are needed or selected, and do not arrive. */
  leftBehind: number;
  /** Those of them that the source deletes, so that they end up in neither cluster. */
  lost: number;
  /** Problems that make clusterctl refuse or fail. */
  blockers: number;
  /** Errors that are neither of those. */
  otherErrors: number;
}

export function verdictOf({ findings, groups, assumptions, context }: Review, unreadParts: number): Verdict {
  const count = (severity: Severity): number => groups.filter(([lead]) => lead.severity === severity).length;
  const problems = { error: count('error'), warning: count('warning'), note: count('note') };
  const errors = groups.filter(([lead]) => lead.severity === 'error');
  const isOpen = assumptions.length > 0 || unreadParts > 0 || context.planned.size === 0;
  const status = problems.error > 0 ? 'error' : problems.warning > 0 ? 'warning' : isOpen ? 'unknown' : 'clear';
  const found = (['error', 'warning'] as const)
    .filter((one) => problems[one] > 0)
    .map((one) => counted(problems[one], one))
    .join(' and ');
  const doubt =
    unreadParts > 0
      ? 'part of the input could not be read'
      : assumptions.length > 0
        ? `the input cannot show everything (${counted(assumptions.length, 'assumption')})`
        : `nothing in it would ${context.assignment.move ? 'move' : 'be created'}`;
  return {
    status,
    summary: found
      ? `${found}${isOpen && context.planned.size > 0 ? `, and ${doubt}` : ''}.`
      : isOpen
        ? `No problem found, but ${doubt}.`
        : 'No problem found in the loaded objects.',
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
