import type { Finding } from '../findings/finding';
import { groupFindings } from '../findings/groups';
import type { Review } from '../findings/review';
import { counted, say } from '../util/prose';

const isPassing = ({ code }: Finding): boolean => code === 'unwell' || code === 'not-at-rest';

/** No Cluster is healthy just after a move, so health findings become an assumption: no alarm, but no all clear. */
export function whileSettling(review: Review): Review {
  const passing = review.findings.filter(isPassing);
  if (review.moment !== 'after' || passing.length === 0) return review;
  const findings = review.findings.filter((one) => !isPassing(one));
  const objects = counted(new Set(passing.map(({ object }) => object)).size, 'object');
  const text = say`The target's controllers are still taking over. They have ${objects} to go: ${passing[0]?.message ?? []} In a few minutes, that counts as a problem.`;
  return { ...review, findings, groups: groupFindings(findings), assumptions: [{ text }, ...review.assumptions] };
}
