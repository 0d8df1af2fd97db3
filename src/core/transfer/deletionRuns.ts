import { rulesFor } from '../order/deletion';
import { arrange, type Plan } from '../plan/plan';
import type { MoveItem } from './items';
import { runsOf } from './steps';

/** Batches for deleting: from the last lane to the first, and inside each lane by the order's delete rules. */
export function deletionRuns(items: readonly MoveItem[], { assignment, order }: Plan): MoveItem[][] {
  if (!order.delete || !assignment.move) return runsOf(items.toReversed(), ({ batch }) => batch);
  const { lanes, weightOf } = arrange(assignment, rulesFor(order, true));
  const bySource = new Map(items.map((item) => [item.source, item]));
  const sorted = lanes.toReversed().flatMap((lane) => lane.flatMap((object) => bySource.get(object) ?? []));
  return runsOf(sorted, ({ lane, source }) => `${lane} ${weightOf(source)} ${source.groupKind}`);
}
