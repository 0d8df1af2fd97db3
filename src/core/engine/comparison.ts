import { compareLists, comparePlans } from '../plan/compare';
import type { Stage } from './stage';
import type { ComparisonView } from './types';

const MAX_ROWS = 400;

export function comparisonView(left: Stage, right: Stage): ComparisonView {
  const of = left.input.inventory.objects.length > 0 ? 'objects' : 'rules';
  const whole =
    of === 'objects' ? comparePlans(left.plan, right.plan) : compareLists(left.plan.order, right.plan.order);
  return {
    of,
    left: whole.left.slice(0, MAX_ROWS),
    right: whole.right.slice(0, MAX_ROWS),
    connections: whole.connections.filter((connection) => Math.max(connection.left, connection.right) < MAX_ROWS),
    displaced: whole.displaced,
    hiddenRows: Math.max(0, whole.left.length - MAX_ROWS, whole.right.length - MAX_ROWS),
  };
}
