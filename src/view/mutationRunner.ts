import type { Analysis } from '../core/analysis/analysis';
import { changedIn, isSound, mutate, transformsFor, withMutation } from '../core/analysis/mutation';
import { restoreCaveats } from '../core/export/backup';
import type { Mutation } from '../core/findings/afterMutators';
import type { Assignment } from '../core/lanes/assignment';
import { writePipeline } from '../core/mutate/document';
import type { JqHost } from '../core/mutate/jqHost';
import { Memo } from '../core/util/memo';
import { say } from '../core/util/prose';
import type { MutationView } from './types';

/** Long enough for any batch that ends, and short enough to wait for in front of a screen. */
const JQ_LIMIT_MS = 5000;

const CUT_DOWN = say`The objects are cut down, so the steps see only a few of their fields. Load the manifests themselves to get a result.`;

const NO_VALUES = say`The dump has no Secret values, so the result cannot be saved. Load a backup for that.`;

interface Job {
  assignment: Assignment;
  steps: string;
  jq: JqHost;
  finished: Promise<void>;
  mutation?: Mutation;
}

/** Runs the mutators beside the plan, so that a slow filter holds nothing up. A change of order needs no new run. */
export class MutationRunner {
  private job: Job | undefined;
  private readonly mutated = new Memo<Analysis>();

  /** The stage after the mutators, if their run is over. A run that is no longer wanted is stopped. */
  applyTo(analysis: Analysis): Analysis {
    if (
      this.job &&
      (this.job.assignment !== analysis.assignment ||
        this.job.steps !== writePipeline(analysis.settings.mutators ?? []))
    ) {
      this.job.jq.close();
      this.job = undefined;
    }
    const mutation = this.job?.mutation;
    if (!mutation) return analysis;
    const { review } = this.mutated.get([analysis.review, mutation], () => withMutation(analysis, mutation));
    return { ...analysis, mutation, review };
  }

  /** Resolves when the run for this stage is over, or has been given up for another. */
  run(analysis: Analysis, newJq: () => JqHost): Promise<void> {
    if (this.job) return this.job.finished;
    const { mutators = [] } = analysis.settings;
    const jq = newJq();
    const transforms = transformsFor(mutators, analysis, jq.run, JQ_LIMIT_MS);
    const finished = mutate(analysis, transforms)
      .then((mutation) => {
        job.mutation = mutation;
      })
      .catch((error: unknown) => {
        // Closing jq makes a run that was given up throw.
        if (this.job === job) throw error;
      })
      .finally(() => jq.close());
    const job: Job = { assignment: analysis.assignment, steps: writePipeline(mutators), jq, finished };
    this.job = job;
    return finished;
  }
}

export function mutationView({ settings, mutation, planned, input }: Analysis): MutationView | undefined {
  if (!settings.mutators?.length || planned.length === 0) return undefined;
  if (!mutation) return { isPending: true };
  const { changes, failure, results } = mutation;
  return {
    isPending: false,
    changes,
    failure,
    changed: changedIn(mutation).length,
    total: results.size,
    isSound: isSound(mutation),
    canBeSaved: isSound(mutation) && !input.isCutDown && !input.lacksValues,
    caveats: input.isCutDown ? [CUT_DOWN] : input.lacksValues ? [NO_VALUES] : restoreCaveats([...results.values()]),
  };
}
