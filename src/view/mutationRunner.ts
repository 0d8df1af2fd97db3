import type { Analysis } from '../core/analysis/analysis';
import {
  changedIn,
  isSound,
  isUndecided,
  mutate,
  refusalOfResult,
  transformsFor,
  withMutation,
} from '../core/analysis/mutation';
import { restoreCaveats } from '../core/export/backup';
import type { Mutation } from '../core/findings/afterMutators';
import { groupFindings } from '../core/findings/groups';
import type { Assignment } from '../core/lanes/assignment';
import { writePipeline } from '../core/mutate/document';
import type { JqHost } from '../core/mutate/jqHost';
import { Memo } from '../core/util/memo';
import { say } from '../core/util/prose';
import { headlineOf } from './findings';
import type { MutationView, Prose, Severity } from './types';

/** Long enough for any filter that terminates, and short enough to wait for. */
const JQ_LIMIT_MS = 5000;

const TRIED = say`It holds the labels and patches of the tried fixes, which no cluster has yet. It lacks what a fix copies by hand.`;

interface Job {
  assignment: Assignment;
  steps: string;
  jq: JqHost;
  finished: Promise<void>;
  mutation?: Mutation;
}

/** Runs the mutators in the background, so that a slow filter does not delay the plan. */
export class MutationRunner {
  private job: Job | undefined;
  private readonly mutated = new Memo<Analysis>();

  /** The analysis with the mutators' result, if their run has finished. Stops a run that is out of date. */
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

  /** Resolves when the run has finished, or has been replaced by another. */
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
        // A replaced run throws because its jq was closed.
        if (this.job === job) throw error;
      })
      .finally(() => jq.close());
    const job: Job = { assignment: analysis.assignment, steps: writePipeline(mutators), jq, finished };
    this.job = job;
    return finished;
  }
}

export function mutationView(analysis: Analysis): MutationView | undefined {
  const { settings, mutation, planned } = analysis;
  if (!settings.mutators?.length || settings.delete || planned.length === 0) return undefined;
  if (!mutation) return { isPending: true };
  const { changes, failure, results, findings } = mutation;
  const undecided = failure && isUndecided(analysis, failure) ? failure.index : undefined;
  const refusal = refusalOfResult(analysis);
  const headlines = (severity: Severity): Prose[] =>
    groupFindings(findings.filter((finding) => finding.severity === severity)).map(headlineOf);
  const caveats = [
    ...(settings.tried?.length ? [TRIED] : []),
    ...headlines('warning').map((headline) => say`${headline}.`),
    ...restoreCaveats([...results.values()]),
  ];
  return {
    isPending: false,
    changes,
    failure: undecided === undefined ? failure : undefined,
    undecided,
    changed: changedIn(mutation).length,
    total: results.size,
    damage: headlines('error'),
    refusal,
    canBeSaved: isSound(mutation) && !refusal,
    caveats: refusal || failure ? [] : caveats,
  };
}
