import { type FullOrder, liveRulesOf, withEntries, withoutRules } from '../../order/kindOrder';
import { kindEntry, nameEntry } from '../../order/pins';
import { keyOf, type Selector } from '../../order/selector';
import { displaced } from '../../plan/displaced';
import { type Plan, sequenceOf } from '../../plan/plan';
import { groupBy } from '../../util/collections';
import { deletionHazardsIn, hazardsIn, type Risk } from './hazard';
import { type Misorder, yieldsToRule } from './places';

const MAX_ROUNDS = 40;
const MAX_NAMED = 20;

export interface Cure {
  plan: Plan;
  /** The rules that were added or moved. */
  entries: Selector[];
}

/** The hazards that another order could remove. */
function curableIn(plan: Plan, risks: readonly Risk[]): Misorder[] {
  return [...hazardsIn(plan, risks), ...deletionHazardsIn(plan, risks)].filter(yieldsToRule);
}

/** Move the needed objects earlier, or their users later. Rules by kind are tried before rules by name. */
function candidatesFor(hazards: readonly Misorder[], plan: Plan): Cure[] {
  const distinct = (entries: Selector[]): Selector[] => [
    ...new Map(entries.map((entry) => [keyOf(entry), entry])).values(),
  ];
  const earliest = hazards.reduce(
    (weight, { from }) => Math.min(weight, plan.weightOf(from)),
    Number.POSITIVE_INFINITY,
  );
  const latest = hazards.reduce((weight, { to }) => Math.max(weight, plan.weightOf(to)), Number.NEGATIVE_INFINITY);
  return [(object: Misorder['to']) => kindEntry(object, plan), nameEntry].flatMap((entryOf) => {
    const needed = distinct(hazards.map(({ to }) => entryOf(to)));
    const needing = distinct(hazards.map(({ from }) => entryOf(from)));
    const edits: [Selector[], () => FullOrder][] = [
      [needed, () => withEntries(plan.order, needed, 'before', earliest)],
      [needing, () => withEntries(plan.order, needing, 'after', latest)],
    ];
    return edits
      .filter(([entries]) => entries.length <= MAX_NAMED)
      .map(([entries, order]) => ({ plan: plan.rearrange(order()), entries }));
  });
}

type Attempt = Cure & { left: Misorder[] };

const pairOf = ({ from, to }: Misorder): string => `${from.index} ${to.index}`;

/** The number of rules, plus one for each kind that still comes too late. */
function costOf({ entries, left }: Attempt): number {
  return entries.length + new Set(left.map(({ to }) => to.groupKind)).size;
}

const byCost = (a: Attempt, b: Attempt): number => costOf(a) - costOf(b) || a.left.length - b.left.length;

/** The edits that remove these hazards, cheapest first, and then by how few objects they move. */
function attemptsAt(hazards: readonly Misorder[], plan: Plan, risks: readonly Risk[]): Attempt[] {
  const wanted = new Set(hazards.map(pairOf));
  const before = sequenceOf(plan);
  return candidatesFor(hazards, plan)
    .map((cure) => ({ ...cure, left: curableIn(cure.plan, risks) }))
    .filter(({ left }) => !left.some((hazard) => wanted.has(pairOf(hazard))))
    .map((cure) => ({ ...cure, moved: displaced(before, sequenceOf(cure.plan)).size }))
    .sort((a, b) => byCost(a, b) || a.moved - b.moved);
}

/** One edit that removes these hazards, if possible without causing another. */
export function cureFor(hazards: readonly Misorder[], plan: Plan, risks: readonly Risk[]): Cure | undefined {
  const known = new Set(curableIn(plan, risks).map(pairOf));
  const caused = ({ left }: Attempt): number => left.filter((hazard) => !known.has(pairOf(hazard))).length;
  return attemptsAt(hazards, plan, risks).sort((a, b) => caused(a) - caused(b))[0];
}

/** Fixes one kind at a time, keeps the best order found, and then drops the added rules that are not needed. */
export function suggestOrder(start: Plan, risks: readonly Risk[]): Cure {
  let best = { plan: start, entries: [] as Selector[], left: curableIn(start, risks) };
  let current = best;
  const met = new Set([JSON.stringify(start.order)]);
  for (let round = 0; round < MAX_ROUNDS && current.left.length > 0; round++) {
    const { plan, entries, left } = current;
    // A fix may uncover the next link of a chain, so one that gains nothing is still tried once.
    const [next] = [...groupBy(left, ({ to }) => to.groupKind).values()]
      .flatMap((hazards) => attemptsAt(hazards, plan, risks)[0] ?? attemptsAt([hazards[0]], plan, risks)[0] ?? [])
      .filter((cure) => !met.has(JSON.stringify(cure.plan.order)))
      .sort(byCost);
    if (!next) break;
    met.add(JSON.stringify(next.plan.order));
    current = { ...next, entries: [...entries, ...next.entries] };
    if (current.left.length < best.left.length) best = current;
  }

  let { plan } = best;
  const original = new Set(liveRulesOf(start.order).map(({ key }) => key));
  const touched = new Set(best.entries.map(keyOf));
  for (const key of [...touched].filter((one) => !original.has(one))) {
    const weights = liveRulesOf(plan.order)
      .filter((rule) => rule.key === key)
      .map(({ weight }) => weight);
    const without = plan.rearrange(withoutRules(plan.order, weights));
    if (curableIn(without, risks).length <= best.left.length) plan = without;
  }
  return {
    plan,
    entries: liveRulesOf(plan.order)
      .filter(({ key }) => touched.has(key))
      .map(({ selector }) => selector),
  };
}
