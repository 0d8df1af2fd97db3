import type { Analysis } from '../core/analysis/analysis';
import type { Finding } from '../core/findings/finding';
import { groupFindings } from '../core/findings/groups';
import { compareLists, comparePlans } from '../core/plan/compare';
import type { Prose } from '../core/util/prose';
import { headlineOf } from './findings';
import type { ComparisonView } from './types';

const MAX_ROWS = 400;

function hazardsOnlyIn(one: Analysis, other: Analysis): Prose[] {
  const early = ({ review }: Analysis): Finding[] => review.findings.filter(({ hazard }) => hazard === 'early');
  const pairOf = ({ object, related }: Finding): string => `${object.id} ${related[0]?.id}`;
  const shared = new Set(early(other).map(pairOf));
  return groupFindings(early(one).filter((finding) => !shared.has(pairOf(finding)))).map(headlineOf);
}

export function comparisonView(left: Analysis, right: Analysis): ComparisonView {
  const of = left.input.inventory.objects.length > 0 ? 'objects' : 'rules';
  const whole =
    of === 'objects' ? comparePlans(left.plan, right.plan) : compareLists(left.plan.order, right.plan.order);
  return {
    of,
    left: whole.left.slice(0, MAX_ROWS),
    right: whole.right.slice(0, MAX_ROWS),
    connections: whole.connections.filter((connection) => Math.max(connection.left, connection.right) < MAX_ROWS),
    displaced: whole.displaced,
    hazards: { gone: hazardsOnlyIn(left, right), come: hazardsOnlyIn(right, left) },
    hiddenRows: Math.max(0, whole.left.length - MAX_ROWS, whole.right.length - MAX_ROWS),
  };
}
