import type { StrategyName } from '../lanes/options';
import type { FullOrder } from '../order/kindOrder';
import { TIE_BREAKS } from '../order/tieBreaks';
import type { Plan } from '../plan/plan';
import { planOf } from '../plan/planning';
import { type Prose, say } from '../util/prose';
import type { ConsumerPlan, ExportInput } from './format';

/** Plans the objects with the tool's own lanes and tie-break, and says how those differ from the plan's. */
export function outcomeIn(
  tool: string,
  lanes: StrategyName,
  order: FullOrder,
  { plan, options }: ExportInput,
  inventory = plan.assignment.graph.inventory,
): { outcome: ConsumerPlan; differences: Prose[] } {
  const outcome = planOf(inventory, lanes, order, options);
  const names = ({ assignment }: Plan): string => assignment.lanes.map(({ name }) => name).join();
  const differences: Prose[] = [];
  if (plan.lanes.length > 1 && names(plan) !== names(outcome)) {
    differences.push(say`The ${plan.lanes.length} lanes of this plan are not exported, only the rules.`);
  }
  if (plan.order.tieBreak !== order.tieBreak) {
    const [theirs, ours] = [order, plan.order].map(({ tieBreak }) => TIE_BREAKS[tieBreak].summary);
    differences.push(say`${tool} breaks ties its own way (${theirs ?? ''}), not this order's (${ours ?? ''}).`);
  }
  return { outcome: { plan: outcome, lanes }, differences };
}
