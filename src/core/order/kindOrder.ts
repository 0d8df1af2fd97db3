import type { StrategyName } from '../lanes/options';
import { keyOf, type Selector } from './selector';

export const TIE_BREAK_NAMES = ['clusterctl', 'flux', 'kustomize', 'tilt', 'helm', 'argocd', 'velero'] as const;
export type TieBreakName = (typeof TIE_BREAK_NAMES)[number];

/** The rules of one direction. */
export interface Lists {
  first: readonly Selector[];
  last: readonly Selector[];
  tieBreak?: TieBreakName;
}

export interface KindOrder extends Lists {
  name?: string;
  /** Absent means the exact reverse of creating, and `same` means as created. Without a tie-break, ties go in reverse. */
  delete?: Lists | 'same';
  /** The kinds of Flux's custom stage. */
  stage?: readonly Selector[];
}

/** All that a KindOrder file can say. */
export interface OrderFile extends KindOrder {
  title?: string;
  description?: string;
  lanes?: StrategyName;
}

/** An order whose tie-break is known. */
export interface FullOrder extends KindOrder {
  tieBreak: TieBreakName;
  /** Only `rulesFor` sets this, and no file holds it. */
  reversesTies?: true;
}

export interface Rule {
  selector: Selector;
  key: string;
  /** Also the rule's position: weights are unique, and never 0. */
  weight: number;
}

/** All entries, repeats included, lightest first. */
export function rulesOf({ first, last }: KindOrder): Rule[] {
  const rule = (selector: Selector, weight: number): Rule => ({ selector, key: keyOf(selector), weight });
  return [
    ...first.map((selector, index) => rule(selector, index - first.length)),
    ...last.map((selector, index) => rule(selector, index + 1)),
  ];
}

/** The rules in effect. Of a repeated entry, the later one counts, as in Flux. */
export function liveRulesOf(order: KindOrder): Rule[] {
  return [...new Map(rulesOf(order).map((rule) => [rule.key, rule])).values()].sort((a, b) => a.weight - b.weight);
}

/** Undefined for weight 0, which is everything else. */
export function selectorAt({ first, last }: KindOrder, weight: number): Selector | undefined {
  return weight < 0 ? first[first.length + weight] : last[weight - 1];
}

/** The order as one list, `first…, *, last…`, with undefined for the `*`. */
export type Slots = readonly (Selector | undefined)[];

export function slotsOf({ first, last }: KindOrder): Slots {
  return [...first, undefined, ...last];
}

export function withSlots<T extends KindOrder>(order: T, slots: Slots): T {
  const middle = slots.indexOf(undefined);
  const listed = (some: Slots): Selector[] => some.filter((slot) => slot !== undefined);
  return { ...order, first: listed(slots.slice(0, middle)), last: listed(slots.slice(middle)) };
}

/** Puts entries next to the slot of that weight. One that is already listed is moved, never repeated. */
export function withEntries<T extends KindOrder>(
  order: T,
  entries: readonly Selector[],
  side: 'before' | 'after',
  weight: number,
): T {
  const keys = new Set(entries.map(keyOf));
  const others = (some: Slots): Slots => some.filter((slot) => !slot || !keys.has(keyOf(slot)));
  const slots = slotsOf(order);
  const at = weight + order.first.length + (side === 'after' ? 1 : 0);
  return withSlots(order, [...others(slots.slice(0, at)), ...entries, ...others(slots.slice(at))]);
}

export function withoutRules<T extends KindOrder>(order: T, weights: readonly number[]): T {
  return withSlots(
    order,
    slotsOf(order).filter((_, slot) => !weights.includes(slot - order.first.length)),
  );
}

/** Puts a kind into Flux's custom stage, or takes it out. */
export function withStageToggled<T extends KindOrder>(order: T, kind: Selector): T {
  const { stage = [] } = order;
  const others = stage.filter((one) => keyOf(one) !== keyOf(kind));
  return { ...order, stage: others.length < stage.length ? others : [...stage, kind] };
}

export function sameLists(a: Lists, b: Lists): boolean {
  const text = (order: Lists): string =>
    slotsOf(order)
      .map((slot) => (slot ? keyOf(slot) : '*'))
      .join();
  return a.tieBreak === b.tieBreak && text(a) === text(b);
}

/** Compares the rules of both directions. */
export function sameRules(a: KindOrder, b: KindOrder): boolean {
  const stageOf = ({ stage = [] }: KindOrder): string => stage.map(keyOf).join();
  const deleteAlike =
    typeof a.delete === 'object' && typeof b.delete === 'object'
      ? sameLists(a.delete, b.delete)
      : a.delete === b.delete;
  return sameLists(a, b) && deleteAlike && stageOf(a) === stageOf(b);
}

export function formatWeight(weight: number): string {
  return weight < 0 ? `−${-weight}` : weight > 0 ? `+${weight}` : '0';
}
