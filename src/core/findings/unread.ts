// While part of the input is unread, whatever seems to be absent may be in that part.

import type { Problem } from '../kube/object';
import { say } from '../util/prose';
import { withOwners } from './causes';
import type { CheckContext } from './context';
import { type Code, type Finding, findingOn } from './finding';
import { groupFindings, sortFindings } from './groups';
import type { LaneReview } from './review';

/** A missing owner can be the only reason for these findings. */
const BY_OWNERS: readonly Code[] = ['move-aborts', 'stranded', 'left-behind', 'abandoned'];

function restsOnAbsence({ code, object, missingId }: Finding, context: CheckContext): boolean {
  if (missingId || (code === 'move-aborts' && context.assignment.move?.abort)) return true;
  return (
    BY_OWNERS.includes(code) &&
    withOwners(object, context).some((one) => context.graph.ownersOf(one).some(({ to }) => !to))
  );
}

/** Softens the findings that rely on something being absent, and withholds fixes that remove anything. */
export function withUnread<T extends LaneReview>(review: T, [problem]: readonly Problem[]): T {
  if (!problem) return review;
  const advice = say`Mend ${{ code: `${problem.file}:${problem.line}` }} and check again, before you change anything.`;
  const revised = (finding: Finding): Finding => {
    const { code, severity, object, fixes } = finding;
    if (restsOnAbsence(finding, review.context))
      return findingOn(object, 'missing-reference', {
        severity: severity === 'note' ? 'note' : 'warning',
        cause: 'unread',
        title: say`Objects cannot be checked until the input is read whole`,
        message: say`${object} depends on something that may be in the part of the input that could not be read.`,
        advice,
      });
    if (code === 'half-moved')
      return {
        ...finding,
        title: say`A move seems to have been interrupted`,
        message: say`Where the move of ${object} stopped cannot be told until the input is read whole. Unpause nothing yet.`,
        advice,
        fixes: undefined,
      };
    // Keep the fix for a Cluster that runs twice, since pausing it is urgent.
    if (code === 'managed-twice' || !(fixes || code === 'paused')) return finding;
    return {
      ...finding,
      advice,
      fixes: (objects) => (fixes?.(objects) ?? []).filter((fix) => fix.order || fix.onlyAdds),
    };
  };
  const findings = sortFindings(review.findings.map(revised));
  return { ...review, findings, groups: groupFindings(findings) };
}
