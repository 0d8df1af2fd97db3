import type { MutatorStep } from '../mutate/step';
import type { Moment, TargetReview } from '../target/comparison';
import { reviewTarget } from '../target/comparison';
import { departedFrom } from '../target/departed';
import { Sides } from '../target/sides';
import type { Analysis } from './analysis';
import { excludedLane } from './excludedLane';
import type { Input } from './input';
import { combine } from './input';

/** The id under which an input holds what has left the source already. */
const DEPARTED = 'departed';

export function renamesIn(steps: readonly MutatorStep[] = []): Map<string, string> {
  const renamed = new Map<string, string>();
  for (const step of steps) {
    if (step.type !== 'renameNamespace' || !step.enabled) continue;
    const { from, to } = step.with;
    for (const [origin, landing] of renamed) if (landing === from) renamed.set(origin, to);
    if (!renamed.has(from)) renamed.set(from, to);
  }
  return renamed;
}

/** The source with what an interrupted move has deleted from it already, so that the lanes are those of the whole move. */
export function withDeparted(source: Input, target: Input, renamed: ReadonlyMap<string, string>): Input {
  const manifests = departedFrom(source.inventory, target.inventory, renamed);
  if (manifests.length === 0) return source;
  const whole = combine(new Map([...source.readings, [DEPARTED, [{ manifests, problems: [], skipped: [] }]]]));
  return { ...whole, inputs: source.inputs };
}

/** Takes the analysis after its mutators. What could not be read of the target counts as unread input. */
export function withTarget(
  analysis: Analysis,
  target: Input,
  moment: Moment,
  renamed: ReadonlyMap<string, string>,
): Analysis & { target: TargetReview } {
  const sides = new Sides(analysis.review.context, analysis.mutation?.results ?? new Map(), renamed, target.inventory);
  const reviewed = reviewTarget(analysis.review, sides, moment);
  return {
    ...analysis,
    ...reviewed,
    input: { ...analysis.input, problems: [...analysis.input.problems, ...target.problems] },
    excluded: excludedLane(analysis.excluded.name, reviewed.review),
  };
}
