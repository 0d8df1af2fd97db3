// A KindOrder holds the rules for creating and for deleting. This file picks one direction's rules.

import { type FullOrder, type Lists, liveRulesOf, sameLists } from './kindOrder';

export function reversed(order: Lists): Lists {
  const rules = liveRulesOf(order).reverse();
  return {
    first: rules.filter(({ weight }) => weight > 0).map(({ selector }) => selector),
    last: rules.filter(({ weight }) => weight < 0).map(({ selector }) => selector),
  };
}

/** The rules that sort a plan of this direction. */
export function rulesFor(order: FullOrder, deletes: boolean | undefined): FullOrder {
  if (!deletes || order.delete === 'same') return order;
  const { first, last, tieBreak } = order.delete ?? reversed(order);
  return { ...order, first, last, ...(tieBreak ? { tieBreak } : { reversesTies: true }) };
}

/** Writes edited rules from `rulesFor` back into the order, with the shortest `delete` that means the same. */
export function withRules(order: FullOrder, rules: FullOrder, deletes: boolean | undefined): FullOrder {
  if (!deletes) return rules;
  const { delete: _, ...creation } = order;
  const own = { first: rules.first, last: rules.last, ...(!rules.reversesTies && { tieBreak: rules.tieBreak }) };
  if (sameLists(own, reversed(order))) return creation;
  return { ...creation, delete: sameLists(own, order) ? 'same' : own };
}
