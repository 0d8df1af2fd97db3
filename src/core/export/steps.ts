// An authored order as a series of steps, for a tool that waits between them but has rules of its own.

import type { KubeObject } from '../kube/object';
import type { Wait } from '../lanes/waiting/wait';
import { WaitGraph } from '../lanes/waiting/waitGraph';
import type { Plan } from '../plan/plan';
import { cached, groupBy } from '../util/collections';

/** Numbers each lane and weight as a step, by id. An object's first place counts, and deletion hooks do not. */
export function orderStepsOf({ lanes, assignment, weightOf }: Plan): Map<string, number> {
  const steps = new Map<string, number>();
  let step = 0;
  for (const [at, objects] of lanes.entries()) {
    const { fixed, creates } = assignment.lanes[at] ?? {};
    let weight: number | undefined;
    for (const object of creates ? [] : objects) {
      const own = fixed ? 0 : weightOf(object);
      if (own !== weight) step++;
      weight = own;
      if (!steps.has(object.id)) steps.set(object.id, step);
    }
  }
  return steps;
}

export interface Settled {
  /** None is empty. */
  steps: KubeObject[][];
  /** The objects that a fixed wait brings into an earlier step. */
  pulled: KubeObject[];
  /** The waits that hold beside the steps. */
  kept: Wait[];
  /** The user's waits that contradict the steps or the fixed waits. */
  dropped: Wait[];
}

/** Fits the steps and the mandatory waits to each other, so that together they make no cycle. */
export function settledSteps(
  { objects, waits }: WaitGraph,
  authored: ReadonlyMap<string, number>,
  isFixed: (wait: Wait) => boolean,
): Settled {
  const mandatory = waits.filter(({ ground }) => ground.priority === undefined);
  const least = new WaitGraph(objects, mandatory.filter(isFixed)).leastAbove(
    ({ id }) => authored.get(id) ?? Number.POSITIVE_INFINITY,
  );
  const ranked = objects.filter(({ id }) => authored.has(id));
  const steps = [...groupBy(ranked, least)].sort(([a], [b]) => a - b).map(([, members]) => members);

  const spans = new Map<Wait['others'], number[]>();
  const spanOf = (group: Wait['others']): number[] =>
    [...new Set(group.filter(({ id }) => authored.has(id)).map(least))].sort((a, b) => a - b);
  const isAgainstSteps = ({ object, order, others }: Wait): boolean => {
    const span = cached(spans, others, spanOf);
    const bound = order === 'after' ? span.at(-1) : span[0];
    if (bound === undefined || !authored.has(object.id)) return false;
    return order === 'after' ? bound > least(object) : bound < least(object);
  };
  const inStep = mandatory.filter((wait) => isFixed(wait) || !isAgainstSteps(wait));

  // A wait can also contradict a fixed one inside a step, or the steps by way of an object that is in none.
  const ground: Wait['ground'] = { evidence: 'the order', because: [], source: 'tool' };
  const chain = steps.flatMap((members, at) =>
    members.map((object): Wait => ({ object, order: 'after', others: steps[at - 1] ?? [], ground })),
  );
  const { cycles } = new WaitGraph(objects, inStep.concat(chain));
  const cycleOf = new Map(cycles.flatMap((cycle) => cycle.map((object) => [object, cycle] as const)));
  const isInCycle = ({ object, others }: Wait): boolean =>
    cycleOf.has(object) && others.some((other) => cycleOf.get(other) === cycleOf.get(object));
  const kept = new Set(inStep.filter((wait) => isFixed(wait) || !isInCycle(wait)));
  return {
    steps,
    pulled: ranked.filter((object) => least(object) !== authored.get(object.id)),
    kept: [...kept],
    dropped: mandatory.filter((wait) => !kept.has(wait)),
  };
}
