import { type KindOrder, liveRulesOf, selectorAt } from '../../order/kindOrder';
import { keyOf, selectorText } from '../../order/selector';
import { type Prose, say } from '../../util/prose';
import type { Cure } from './suggest';

/** One sentence for each rule that changes, exact enough to make the edit by hand. */
export function describeCure({ plan: { order }, entries }: Cure, before: KindOrder): Prose[] {
  const existing = new Set(liveRulesOf(before).map(({ key }) => key));
  const changed = new Set(entries.map(keyOf));
  return liveRulesOf(order)
    .filter(({ key }) => changed.has(key))
    .map(({ selector, key, weight }) => {
      const previous = weight === 1 ? undefined : selectorAt(order, weight - 1);
      const list = weight < 0 ? 'First' : 'Last';
      const place = previous ? say`${list}, after ${selectorText(previous)}` : say`the start of ${list}`;
      return say`${existing.has(key) ? 'Move' : 'Add'} the rule ${{ strong: selectorText(selector) }} to ${place}.`;
    });
}
