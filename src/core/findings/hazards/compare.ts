import type { Finding } from '../finding';
import { type FindingGroup, groupFindings } from '../groups';

/** The order hazards that `one` has and `other` does not. */
export function hazardsOnlyIn(one: readonly Finding[], other: readonly Finding[]): FindingGroup[] {
  const early = (findings: readonly Finding[]): Finding[] => findings.filter(({ hazard }) => hazard === 'early');
  const pairOf = ({ object, related }: Finding): string => `${object.id} ${related[0]?.id}`;
  const shared = new Set(early(other).map(pairOf));
  return groupFindings(early(one).filter((finding) => !shared.has(pairOf(finding))));
}
