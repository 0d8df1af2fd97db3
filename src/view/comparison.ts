import type { Analysis } from '../core/analysis/analysis';
import { hazardsOnlyIn } from '../core/findings/hazards/compare';
import { compareLists, comparePlans } from '../core/plan/compare';
import type { Prose } from '../core/util/prose';
import { headlineOf } from './findings';
import type { ComparisonView } from './types';

const MAX_ROWS = 400;

const headlinesOnlyIn = (one: Analysis, other: Analysis): Prose[] =>
  hazardsOnlyIn(one.review.findings, other.review.findings).map(headlineOf);

export function comparisonView(left: Analysis, right: Analysis): ComparisonView {
  const of = left.input.inventory.objects.length > 0 ? 'objects' : 'rules';
  const whole =
    of === 'objects' ? comparePlans(left.plan, right.plan) : compareLists(left.plan.order, right.plan.order);
  return {
    of,
    tieBreaks: { left: left.plan.order.tieBreak, right: right.plan.order.tieBreak },
    left: whole.left.slice(0, MAX_ROWS),
    right: whole.right.slice(0, MAX_ROWS),
    connections: whole.connections.filter((connection) => Math.max(connection.left, connection.right) < MAX_ROWS),
    displaced: whole.displaced,
    hazards: { gone: headlinesOnlyIn(left, right), come: headlinesOnlyIn(right, left) },
    hiddenRows: Math.max(0, whole.left.length - MAX_ROWS, whole.right.length - MAX_ROWS),
  };
}
