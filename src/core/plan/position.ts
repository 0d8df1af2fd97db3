import type { KubeObject } from '../kube/object';
import { formatWeight, selectorAt } from '../order/kindOrder';
import { selectorText } from '../order/selector';
import { TIE_BREAKS } from '../order/tieBreaks';
import { ordinal, type Prose, say } from '../util/prose';
import type { Plan } from './plan';

/** Explains the position of the object at this offset in its lane. */
export function explainPosition(plan: Plan, laneIndex: number, offset: number): Prose {
  const lane = plan.assignment.lanes[laneIndex];
  const objects = plan.lanes[laneIndex] ?? [];
  const [previous, object, next] = [offset - 1, offset, offset + 1].map((at) => objects[at]);
  if (!lane || !object) return [];
  const weight = plan.weightOf(object);
  const selector = selectorAt(plan.order, weight);
  const byRule = selector
    ? say`the rule ${{ strong: selectorText(selector) }} gives it weight ${formatWeight(weight)}`
    : say`no rule matches (weight 0)`;
  if (objects.length === 1) return say`It is alone there; ${byRule}.`;

  const start = say`It is ${{ strong: ordinal(offset + 1) }} there`;
  if (lane.fixed) return say`${start}. ${lane.fixed.why}`;
  const { tieBreak, reversesTies } = plan.order;
  const { alwaysFirst } = TIE_BREAKS[tieBreak];
  if (object.groupKind === alwaysFirst) {
    return say`${start}: under this tie-break every ${object.kind} comes ${reversesTies ? 'last' : 'first'}, whatever its weight.`;
  }
  if (previous && previous.groupKind === alwaysFirst) {
    return say`${start}: ${byRule}, and under this tie-break every ${previous.kind} comes first.`;
  }
  const pull = next && lane.pulls?.find(({ neededBy }) => neededBy(next) === object);
  if (next && pull && (pull.arrivals.has(object) || sortsBefore(plan, next, object))) {
    return say`${start}: it is pulled forward to just before ${next}, the first object that needs it.`;
  }
  const neighbour = previous ?? next;
  if (!neighbour) return start;
  if (previous && (sortsBefore(plan, object, previous) || lane.pulls?.some(({ arrivals }) => arrivals.has(previous))))
    return say`${start}: ${byRule}, and ${previous} is pulled ahead of it.`;
  if (plan.weightOf(neighbour) !== weight) {
    const other = formatWeight(plan.weightOf(neighbour));
    return say`${start}: ${byRule}, and ${neighbour}, which is ${previous ? 'before' : 'after'} it, weighs ${other}.`;
  }
  const side = previous ? 'after' : 'before';
  const key = plan.tieKeys.find(({ of }) => of(object) !== of(neighbour));
  if (reversesTies)
    return say`${start}: ${byRule}, and it is ${side} ${neighbour} because ties go backwards, by ${key?.label ?? 'the input'}.`;
  return key
    ? say`${start}: ${byRule}, and by ${key.label} it sorts ${side} ${neighbour}.`
    : say`${start}: ${byRule}, and it comes ${side} ${neighbour} in the input.`;
}

function sortsBefore(plan: Plan, a: KubeObject, b: KubeObject): boolean {
  return (plan.weightOf(a) - plan.weightOf(b) || plan.rankOf(a) - plan.rankOf(b)) < 0;
}
