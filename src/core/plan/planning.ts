import type { Inventory } from '../graph/inventory';
import type { Assignment, Strategy } from '../lanes/assignment';
import type { LaneOptions, StrategyName } from '../lanes/options';
import { strategyOf } from '../lanes/strategies';
import { toolOf } from '../lanes/tools';
import { rulesFor } from '../order/deletion';
import type { FullOrder } from '../order/kindOrder';
import { arrange, type Plan } from './plan';

export const strategyFor = (lanes: StrategyName, { tieBreak }: FullOrder, options: LaneOptions): Strategy =>
  strategyOf(lanes, toolOf(lanes, tieBreak), options.delete);

/** Only the order's tie-break and stage affect the lanes. */
export function assignLanes(
  inventory: Inventory,
  lanes: StrategyName,
  order: FullOrder,
  options: LaneOptions,
): Assignment {
  const strategy = strategyFor(lanes, order, options);
  return strategy.assign(inventory, { ...options, stage: order.stage }, toolOf(lanes, order.tieBreak));
}

/** Plans once, in the direction of the options, and without findings. */
export const planOf = (inventory: Inventory, lanes: StrategyName, order: FullOrder, options: LaneOptions): Plan =>
  arrange(assignLanes(inventory, lanes, order, options), rulesFor(order, options.delete));
