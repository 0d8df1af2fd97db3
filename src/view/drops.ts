import type { Analysis } from '../core/analysis/analysis';
import type { KubeObject } from '../core/kube/object';
import type { Strategy } from '../core/lanes/assignment';
import { type Edit, editForDrop, MAX_NAME_PINS } from '../core/order/drop';
import { type FullOrder, formatWeight, liveRulesOf, withStageToggled } from '../core/order/kindOrder';
import { Matcher } from '../core/order/matching';
import { keyOf, type Selector, selectorText } from '../core/order/selector';
import { TIE_BREAKS } from '../core/order/tieBreaks';
import type { Plan } from '../core/plan/plan';
import { assignLanes } from '../core/plan/planning';
import { counted, listed, type Prose, say } from '../core/util/prose';
import type { Swimlanes } from './swimlanes';
import type { DropAnswer, DropRequest, Shortcut } from './types';

const MAX_UNASKED_PINS = 3;

/** What dropping a card would do, as rules and in words. */
export function answerDrop(swimlanes: Swimlanes, drop: DropRequest, strategy: Strategy): DropAnswer {
  const { plan } = swimlanes;
  const shown = swimlanes.objectsOn({ lane: drop.lane, start: drop.from, end: drop.from + drop.count });
  const [head] = shown;
  const done = plan.assignment.deletes ? 'deleted' : 'created';
  const refused = (caption: Prose[], alternatives: Shortcut[] = []): DropAnswer => ({
    outcome: 'refused',
    caption,
    alternatives,
  });
  if (!head || (drop.toLane === drop.lane && drop.to === drop.from)) return { outcome: 'unchanged' };

  const exclusion = swimlanes.excluded.exclusions.get(head);
  const sample = shown.length > 1 ? [say`Take ${head}, the first of these ${shown.length}.`] : [];
  if (exclusion && swimlanes.planLaneOf(drop.toLane) === undefined)
    return refused([say`These objects are not ${done}, so they have no order.`]);
  if (exclusion) return refused([...sample, exclusion.reason(), ...(exclusion.remedy ? [exclusion.remedy()] : [])]);
  const [lane, toLane] = [drop.lane, drop.toLane].map((shownLane) => swimlanes.planLaneOf(shownLane));
  if (lane === undefined || toLane === undefined)
    return refused([say`An order sets when an object is ${done}, never whether it is.`]);
  if (toLane !== lane)
    return (
      restaged(swimlanes.analysis, head, toLane) ?? refused([...sample, ...plan.assignment.refuse(head, lane, toLane)])
    );
  const fixed = plan.assignment.lanes[lane]?.fixed;
  if (fixed) return refused([fixed.why]);

  const result = editForDrop({ ...drop, lane }, plan, (order) => plan.rearrange(order).lanes);
  switch (result.outcome) {
    case 'unchanged':
      return result;
    case 'too-many-pins': {
      const advice =
        drop.count > MAX_NAME_PINS
          ? 'Add a rule for its kind instead.'
          : 'Put it first or last in its stack, or add a rule with a label selector.';
      const caption = say`That place would take more than ${MAX_NAME_PINS} rules that each name one object. ${advice}`;
      return refused([caption], drop.count === 1 ? stackShortcuts(swimlanes, drop.lane, drop.from) : []);
    }
    case 'broken':
      return refused([whyBroken(plan, result.tried, result.misplaced, head)]);
    case 'edit': {
      const confirm = result.pins.length > MAX_UNASKED_PINS ? result.pins.map(selectorText) : undefined;
      const caption = describeEdit(result, plan, lane, head, strategy);
      const hidden = drop.count - shown.length;
      if (hidden > 0) caption.push(say`It takes along ${counted(hidden, 'object')} that the filter hides.`);
      return { outcome: 'edit', order: result.order, caption, confirm };
    }
  }
}

/** Dragging a kind into or out of Flux's custom stage edits the stage, if the kind then lands in that lane. */
function restaged(
  { input, resolved, settings, plan }: Analysis,
  head: KubeObject,
  toLane: number,
): DropAnswer | undefined {
  if (resolved.lanes !== 'flux' || settings.delete || !plan.order.stage?.length) return undefined;
  const order = withStageToggled(plan.order, { group: head.group, kind: head.kind });
  const { name } =
    assignLanes(input.inventory, 'flux', order, settings).lanes.find(({ members }) => members.includes(head)) ?? {};
  if (!name || name !== plan.assignment.lanes[toLane]?.name) return undefined;
  const caption = [say`Moves every ${{ strong: head.kind }} to ${name}. The rules place it there.`];
  return { outcome: 'edit', order, caption, confirm: undefined };
}

/** The moves of one object within its stack that need no pins. */
export function stackShortcuts(swimlanes: Swimlanes, lane: number, from: number): Shortcut[] {
  const stack = swimlanes.stacksIn(lane).findLast(({ offset }) => offset <= from);
  const planLane = swimlanes.planLaneOf(lane);
  if (!stack || planLane === undefined || swimlanes.plan.assignment.lanes[planLane]?.fixed) return [];
  const places = [
    { label: 'Put first in its stack', to: stack.offset },
    { label: 'Put last in its stack', to: stack.offset + stack.count - 1 },
  ];
  return places
    .filter(({ to }) => to !== from)
    .map(({ label, to }) => ({ label, drop: { lane, toLane: lane, from, count: 1, to, as: 'object' } }));
}

function strongRule(selector: Selector): Prose {
  const { kind, name } = selector;
  return [{ strong: kind && name ? `${kind} ${name}` : selectorText(selector) }];
}

function describeEdit(
  { order, moved, pins }: Edit<FullOrder>,
  plan: Plan,
  ownLane: number,
  head: KubeObject,
  { laneWord }: Strategy,
): Prose[] {
  const keys = moved.map(keyOf);
  const weight = liveRulesOf(order).find(({ key }) => key === keys[0])?.weight ?? 0;
  const exists = liveRulesOf(plan.order).some(({ key }) => keys.includes(key));
  const what = listed(moved.map(strongRule), 3);
  const caption = [
    say`${exists ? 'Moves' : 'Adds'} ${what} to ${weight < 0 ? 'First' : 'Last'}${plan.assignment.deletes ? ' for deleting' : ''}, at weight ${formatWeight(weight)}.`,
  ];
  if (pins.length > 0) caption.push(say`Pins ${listed(pins.map(strongRule))} so that nothing else moves.`);
  if (moved.some(({ name }) => name !== undefined)) return caption;

  let elsewhere = 0;
  let pinned = 0;
  for (const [lane, objects] of plan.lanes.entries()) {
    for (const object of objects) {
      if (object.groupKind !== head.groupKind) continue;
      const goesAlong = plan.weightOf(object) === plan.weightOf(head);
      if (goesAlong && lane !== ownLane) elsewhere++;
      if (!goesAlong && lane === ownLane) pinned++;
    }
  }
  if (elsewhere > 0) caption.push(say`The rule also covers ${counted(elsewhere, 'object')} in other ${laneWord}s.`);
  if (pinned > 0) caption.push(say`It leaves behind ${counted(pinned, `${head.kind} object`)} that other rules place.`);
  return caption;
}

function whyBroken(plan: Plan, tried: FullOrder, misplaced: KubeObject, head: KubeObject): Prose {
  const start = 'No rule can put it just there';
  const { alwaysFirst } = TIE_BREAKS[tried.tieBreak];
  const forced = [misplaced, head].find(({ groupKind }) => groupKind === alwaysFirst);
  if (forced)
    return say`${start}: under this tie-break every ${forced.kind} comes ${tried.reversesTies ? 'last' : 'first'}.`;
  const isInvolved = (user: KubeObject, needed: KubeObject | undefined): boolean =>
    needed !== undefined && (needed === misplaced || needed === head || user === misplaced);
  const isPulled = plan.assignment.lanes.some(({ members, pulls = [] }) =>
    pulls.some(({ neededBy }) => members.some((user) => isInvolved(user, neededBy(user)))),
  );
  if (isPulled) {
    return say`${start}: Argo CD pulls each Namespace and CRD ahead of its first user, so ${misplaced} would land elsewhere.`;
  }
  const rivals = new Matcher(tried).rulesFor(misplaced);
  // Objects with one generateName fall under the same rules, however narrow.
  if (rivals.length > 1 && misplaced !== head && !misplaced.generated) {
    return say`${start}: ${listed(rivals.map(({ selector }) => strongRule(selector)))} overlap, and ${misplaced} would move too.`;
  }
  return say`${start}: ${misplaced} would land elsewhere, since the rules that match it cannot tell it apart.`;
}
