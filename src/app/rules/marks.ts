import { type KindOrder, liveRulesOf, type Rule, rulesOf } from '../../core/order/kindOrder';
import { mistakeIn } from '../../core/order/mistakes';
import { selectorText } from '../../core/order/selector';
import type { RuleUsage } from '../../core/order/usage';

export interface MarkedRule extends Rule {
  /** Unique even among repeats, and the same wherever the rule is dragged. */
  id: string;
  /** Undefined while there is nothing to count. */
  wins: number | undefined;
  /** Removing the rule would not change the plan. */
  isIdle: boolean;
  warning: string | undefined;
}

/** `usage` is undefined when no objects are planned. */
export function markRules(order: KindOrder, usage: readonly RuleUsage[] | undefined): MarkedRule[] {
  const live = new Map(liveRulesOf(order).map((rule) => [rule.key, rule]));
  const usages = new Map(usage?.map((one) => [one.key, one]));
  return rulesOf(order).map((rule) => {
    if (live.get(rule.key)?.weight !== rule.weight) {
      return {
        ...rule,
        id: rule.key + rule.weight,
        wins: usage && 0,
        isIdle: true,
        warning: 'Repeated below. The later one counts.',
      };
    }
    const { wins, losses = 0, overlaps = [] } = usages.get(rule.key) ?? {};
    const rivals = overlaps.flatMap((key) => live.get(key) ?? []).map(({ selector }) => selectorText(selector));
    const mistake = mistakeIn(rule.selector);
    if (mistake && !wins)
      return { ...rule, id: rule.key, wins, isIdle: wins === 0, warning: `It can match nothing. ${mistake}` };
    const warning =
      rivals.length > 0
        ? `Overlaps ${rivals.join(' and ')}, which is as specific. ${losses > 0 ? 'This one loses, by alphabet.' : 'This one wins, by alphabet.'}`
        : wins === 0 && losses > 0
          ? 'More specific rules take all that it matches.'
          : undefined;
    return { ...rule, id: rule.key, wins, isIdle: wins === 0, warning };
  });
}
