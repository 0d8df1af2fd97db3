import type { MutatorStep } from '../mutate/step';
import type { Occasion } from '../target/comparison';
import { compareSides } from '../target/comparison';
import { departedFrom } from '../target/departed';
import { Sides } from '../target/sides';
import { Memo } from '../util/memo';
import type { Settings } from '../workspace/settings';
import type { Analysis, Compared } from './analysis';
import { excludedLane } from './excludedLane';
import type { Input } from './input';
import { combine } from './input';

/** The id under which an input holds what has left the source already. */
const DEPARTED = 'departed';

/** The namespaces that mutators are known to rename, and their new names. */
type Renamed = ReadonlyMap<string, string>;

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
export function withDeparted(source: Input, target: Input, renamed: Renamed): Input {
  const manifests = departedFrom(source.inventory, target.inventory, renamed);
  if (manifests.length === 0) return source;
  const whole = combine(new Map([...source.readings, [DEPARTED, [{ manifests, problems: [], skipped: [] }]]]));
  return { ...whole, inputs: source.inputs };
}

function compared({ review, mutation }: Analysis, target: Input, moment: Occasion, renamed: Renamed): Compared {
  const sides = new Sides(review.context, mutation?.results ?? new Map(), renamed, target.inventory);
  return { ...compareSides(sides, moment, target.problems.length === 0), input: target };
}

/** What could not be read of the target counts as unread input. */
function revisedBy(
  target: Compared,
  { input, review, excluded }: Analysis,
): Pick<Analysis, 'input' | 'review' | 'excluded'> {
  const revised = target.revise(review);
  return {
    input: { ...input, problems: [...input.problems, ...target.input.problems] },
    review: revised,
    excluded: excludedLane(excluded.name, revised),
  };
}

/** Takes the analysis after its mutators. */
export function withTarget(
  analysis: Analysis,
  input: Input,
  moment: Occasion,
  renamed: Renamed,
): Analysis & { target: Compared } {
  const target = compared(analysis, input, moment, renamed);
  return { ...analysis, ...revisedBy(target, analysis), target };
}

/** Compares with a target again and again, as the settings say, redoing only the steps whose inputs changed. */
export class TargetCheck {
  private readonly whole = new Memo<Input>();
  private readonly compared = new Memo<Compared>();
  private readonly revised = new Memo<ReturnType<typeof revisedBy>>();

  /** What there is to plan. */
  inputFor(source: Input, target: Input | undefined, { moment, mutators }: Settings): Input {
    if (!target || moment === 'after') return source;
    const renamed = renamesIn(mutators);
    return this.whole.get([source, target, JSON.stringify([...renamed])], () => withDeparted(source, target, renamed));
  }

  applyTo(analysis: Analysis, input: Input | undefined): Analysis {
    if (!input) return analysis;
    const { review, mutation, settings } = analysis;
    const [moment, renamed] = [settings.moment ?? 'before', renamesIn(settings.mutators)] as const;
    const target = this.compared.get([review.context, mutation, input, moment, JSON.stringify([...renamed])], () =>
      compared(analysis, input, moment, renamed),
    );
    return { ...analysis, ...this.revised.get([target, review], () => revisedBy(target, analysis)), target };
  }
}
