import { findingsOfMutators, type Mutation, reviewAfter } from '../findings/afterMutators';
import type { Finding } from '../findings/finding';
import type { Assignment } from '../lanes/assignment';
import { SECRET } from '../manifest/kinds';
import type { KubeObject } from '../manifest/object';
import { HOST_STATUS_ANNOTATION } from '../mutate/builtIn';
import type { Surroundings } from '../mutate/renameNamespace';
import { runTransforms } from '../mutate/run';
import type { Transform } from '../mutate/transform';
import { sequenceOf } from '../plan/plan';
import type { Stage } from './stage';

/** What the target gets, in plan order. A backup goes through whole, even what its plan would skip. */
export function objectsForTarget({ plan, review: { context } }: Stage): KubeObject[] {
  const backedUp = context.graph.inventory.objects.filter((object) => context.inBackup(object));
  return [...new Set([...sequenceOf(plan), ...backedUp])];
}

export function surroundingsOf({ graph, move }: Assignment): Surroundings {
  const isProviderSecret = (object: KubeObject): boolean => {
    if (object.groupKind !== SECRET || !move?.discovery.providerNamespaces.includes(object.namespace)) return false;
    // Clusters can live in a provider's namespace too, and their Secrets go with them.
    const selection = move.selected.get(object);
    return selection?.by !== 'root' || graph.inventory.isClusterScoped(selection.root);
  };
  return { graph, isProviderSecret };
}

export async function mutate(stage: Stage, transforms: readonly Transform[]): Promise<Mutation> {
  const run = await runTransforms(objectsForTarget(stage), transforms);
  return { ...run, findings: findingsOfMutators(run.results, stage.review.context) };
}

export function withMutation(stage: Stage, mutation: Mutation): Stage {
  const isSettled = ({ code, object }: Finding): boolean =>
    code === 'status-lost' && HOST_STATUS_ANNOTATION in (mutation.results.get(object) ?? object).annotations;
  return { ...stage, mutation, review: reviewAfter(stage.review, mutation.findings, isSettled) };
}

/** The results, in the order of this stage's plan. */
export function resultsOf(stage: Stage, { results }: Mutation): KubeObject[] {
  return objectsForTarget(stage).flatMap((object) => results.get(object) ?? []);
}

/** No step failed, and the steps broke nothing that a restore needs. */
export function isSound({ failure, findings }: Mutation): boolean {
  return !failure && !findings.some(({ severity }) => severity === 'error');
}

export function changedIn({ results }: Mutation): [before: KubeObject, after: KubeObject][] {
  return [...results].filter(([before, after]) => before !== after);
}
