import { findingsOfMutators, type Mutation, reviewAfter } from '../findings/afterMutators';
import type { Finding } from '../findings/finding';
import { SECRET } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { transformsOf } from '../mutate/builtIn';
import type { RunJq } from '../mutate/jq';
import type { RenameContext } from '../mutate/renameNamespace';
import { type MutatorFailure, runTransforms } from '../mutate/run';
import type { MutatorStep } from '../mutate/step';
import type { Transform } from '../mutate/transform';
import { sequenceOf } from '../plan/plan';
import { say } from '../util/prose';
import type { Analysis } from './analysis';
import { refusalToWrite } from './refusals';

/**
 * The objects for the target, in plan order. Without `--cluster`, that includes all of a backup, even what its plan
 * skips.
 */
export function objectsForTarget({ plan, review: { context } }: Analysis): KubeObject[] {
  const { move } = plan.assignment;
  const isChosen = (object: KubeObject): boolean => !move?.discovery.spared.size || move.selected.has(object);
  const backedUp = context.graph.inventory.objects.filter((object) => context.inBackup(object) && isChosen(object));
  return [...new Set([...sequenceOf(plan), ...backedUp])];
}

export const refusalOfResult = (analysis: Analysis): string | undefined =>
  refusalToWrite(analysis.input, objectsForTarget(analysis));

export function renameContextOf({ assignment: { graph, move } }: Analysis): RenameContext {
  const isProviderSecret = (object: KubeObject): boolean => {
    if (object.groupKind !== SECRET || !move?.discovery.providerNamespaces.includes(object.namespace)) return false;
    // Clusters can live in a provider's namespace too, and their Secrets go with them.
    const selection = move.selected.get(object);
    return selection?.by !== 'root' || graph.inventory.isClusterScoped(selection.root);
  };
  return { graph, isProviderSecret };
}

export function transformsFor(
  steps: readonly MutatorStep[],
  analysis: Analysis,
  runJq: RunJq,
  jqLimitMs: number,
): Transform[] {
  return transformsOf(steps, { ...renameContextOf(analysis), runJq, jqLimitMs });
}

export async function mutate(analysis: Analysis, transforms: readonly Transform[]): Promise<Mutation> {
  const run = await runTransforms(objectsForTarget(analysis), transforms);
  return { ...run, findings: findingsOfMutators(run.results, analysis.review.context) };
}

export function withMutation(analysis: Analysis, mutation: Mutation): Analysis {
  const isSettled = ({ code, object }: Finding): boolean => {
    const host =
      code === 'status-lost' && analysis.assignment.graph.inventory.catalogue.of(object.groupKind).hostStatus;
    return host ? host.savedIn in (mutation.results.get(object) ?? object).annotations : false;
  };
  const review = reviewAfter(analysis.review, mutation.findings, isSettled);
  const { failure } = mutation;
  if (!failure) return { ...analysis, mutation, review };
  const text = isUndecided(analysis, failure)
    ? say`Mutator step ${failure.index + 1} cannot be run on a cut-down copy of the objects, so the findings are those without the mutators. Load the manifests themselves.`
    : say`Mutator step ${failure.index + 1} failed, so the findings are those without the mutators.`;
  return { ...analysis, mutation, review: { ...review, assumptions: [...review.assumptions, { text }] } };
}

/** On cut-down objects a failed step proves nothing, since it may need a field that was cut away. */
export const isUndecided = ({ input }: Analysis, failure: MutatorFailure): boolean =>
  input.isCutDown && failure.isAboutObject;

export function resultsOf(analysis: Analysis, { results }: Mutation): KubeObject[] {
  return objectsForTarget(analysis).flatMap((object) => results.get(object) ?? []);
}

/** No step failed, and the steps broke nothing that a restore needs. */
export function isSound({ failure, findings }: Mutation): boolean {
  return !failure && !findings.some(({ severity }) => severity === 'error');
}

export function changedIn({ results }: Mutation): [before: KubeObject, after: KubeObject][] {
  return [...results].filter(([before, after]) => before !== after);
}
