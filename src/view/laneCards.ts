import type { ExcludedLane } from '../core/analysis/excludedLane';
import type { KubeObject } from '../core/kube/object';
import { selectorAt } from '../core/order/kindOrder';
import type { Sequence } from '../core/order/pins';
import { describeSelector, keyOf, type Selector } from '../core/order/selector';
import type { Plan } from '../core/plan/plan';
import type { Stack } from '../core/plan/stacks';
import { groupBy } from '../core/util/collections';
import type { CardView } from './types';

const MAX_OPEN_MEMBERS = 50;
/** A tie-break that interleaves kinds can make a stack of every object. */
const MAX_STACKS_PER_LANE = 300;

/** A stack under the filter. `from` and `shown` count shown objects only. */
interface ShownStack extends Stack {
  from: number;
  shown: number;
}

/** What is needed to fold one lane into cards. */
export interface LaneToFold {
  index: number;
  name: string;
  plan: Plan;
  exclusions: ExcludedLane['exclusions'];
  stacks: readonly Stack[];
  /** Where the shown objects are. Undefined without a filter. */
  offsets: readonly number[] | undefined;
  unfolded: ReadonlySet<string>;
  openAt: KubeObject | undefined;
  shownBetween(start: number, end: number): Sequence;
  stepAt(offset: number): number | undefined;
  foldKeyOf(object: KubeObject): string;
  marksOf(
    members: Sequence,
    isExcluded: boolean,
  ): Pick<CardView, 'kept' | 'lost' | 'changed' | 'places' | 'usualPlace' | 'finding'>;
}

function shownStacks({ stacks, offsets }: LaneToFold): ShownStack[] {
  const shown: ShownStack[] = [];
  let next = 0;
  for (const { head, offset, count } of stacks) {
    const from = next;
    if (offsets) while ((offsets[next] ?? Number.POSITIVE_INFINITY) < offset + count) next++;
    else next += count;
    if (next > from) shown.push({ head, offset, count, from, shown: next - from });
  }
  return shown;
}

function qualifierOf({ group }: KubeObject, selector: Selector | undefined, sameNamed: readonly Stack[]): string {
  if (sameNamed.some(({ head }) => head.group !== group)) return group || 'core';
  if (sameNamed.length < 2 || !selector?.kind) return '';
  return selector.name === undefined ? describeSelector(selector).detail : 'pinned by name';
}

/** Makes the card for `count` of the stack's shown objects, starting at `at`. */
type CardMaker = (type: CardView['type'], at: number, count: number) => CardView;

function cardMaker(lane: LaneToFold, stack: ShownStack, sameNamed: readonly Stack[]): CardMaker {
  const { head } = stack;
  const exclusion = lane.exclusions.get(head);
  const weight = exclusion ? 0 : lane.plan.weightOf(head);
  const selector = selectorAt(lane.plan.order, weight);
  const qualifier = qualifierOf(head, selector, exclusion ? [] : sameNamed) || undefined;
  const offsetOf = (at: number): number => lane.offsets?.[stack.from + at] ?? stack.from + at;
  return (type, at, count) => {
    const [offset, last] = [offsetOf(at), offsetOf(at + count - 1)];
    const start = at === 0 ? stack.offset : offset;
    const end = at + count === stack.shown ? stack.offset + stack.count : last + 1;
    const members = lane.shownBetween(start, end);
    const first = members[0] ?? head;
    return {
      id: `${lane.name}|${first.id}`,
      type,
      lane: lane.index,
      offset,
      count,
      start,
      end,
      step: lane.stepAt(offset),
      lastStep: lane.stepAt(last),
      objectId: first.id,
      kind: first.kind,
      group: first.group,
      names: members
        .slice(0, 4)
        .map(({ name }) => name)
        .join(', '),
      weight,
      rule: selector && keyOf(selector),
      qualifier,
      foldKey: lane.foldKeyOf(head),
      stackOffset: stack.offset,
      hasFoldButton: type === 'stack' || (type === 'member' && at % MAX_OPEN_MEMBERS === 0),
      exclusion: exclusion && { label: exclusion.label, unexpected: exclusion.unexpected },
      ...lane.marksOf(members, exclusion !== undefined),
    };
  };
}

function stackCards(lane: LaneToFold, { head, offset, count, shown }: ShownStack, card: CardMaker): CardView[] {
  if (shown === 1) return [card('object', 0, 1)];
  if (!lane.unfolded.has(lane.foldKeyOf(head))) return [card('stack', 0, shown)];
  const wanted = lane.openAt ? lane.shownBetween(offset, offset + count).indexOf(lane.openAt) : 0;
  const first = Math.max(0, wanted - (wanted % MAX_OPEN_MEMBERS));
  const after = Math.min(shown, first + MAX_OPEN_MEMBERS);
  return [
    ...(first > 0 ? [card('more', 0, first)] : []),
    ...Array.from({ length: after - first }, (_, at) => card('member', first + at, 1)),
    ...(after < shown ? [card('more', after, shown - after)] : []),
  ];
}

export function cardsOf(lane: LaneToFold): CardView[] {
  const stacks = shownStacks(lane);
  const drawn = stacks.slice(0, MAX_STACKS_PER_LANE);
  const byKind = groupBy(drawn, ({ head }) => head.kind);
  const makerFor = (stack: ShownStack): CardMaker => cardMaker(lane, stack, byKind.get(stack.head.kind) ?? []);
  const cards = drawn.flatMap((stack) => stackCards(lane, stack, makerFor(stack)));
  const [beyond, lastShown, last] = [stacks[MAX_STACKS_PER_LANE], stacks.at(-1), lane.stacks.at(-1)];
  if (!beyond || !lastShown || !last) return cards;
  const shown = lastShown.from + lastShown.shown - beyond.from;
  const rest = { ...beyond, count: last.offset + last.count - beyond.offset, shown };
  return [...cards, makerFor(rest)('more', 0, shown)];
}
