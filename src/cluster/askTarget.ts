import type { Analysis } from '../core/analysis/analysis';
import type { Finding } from '../core/findings/finding';
import { joinAlike } from '../core/findings/groups';
import { NAMESPACE } from '../core/kube/kinds';
import { refusals } from '../core/transfer/finding';
import { withIgnored } from '../core/transfer/move/obstacles';
import type { RestorePlan } from '../core/transfer/restore';
import { inState } from '../core/transfer/states';
import type { Target } from '../core/transfer/target';
import { type ApiClient, ApiError } from './client';
import { deniedIn, namespaceNeed, refusedCreates, standsAlone } from './preflight';

/** Asks the target whether it would allow a restore's writes, and lets it dry-run the creates. Nothing is stored. */
export async function askTarget(
  { entries, steps }: RestorePlan,
  { resources }: Target,
  { assignment: { graph } }: Analysis,
  client: ApiClient,
): Promise<Finding[]> {
  const missing = inState(entries, 'missing').map(({ item }) => item);
  const absent = new Set([
    ...steps.flatMap((step) => ('name' in step ? step.name : [])),
    ...missing.filter(({ object }) => object.groupKind === NAMESPACE).map(({ object }) => object.name),
  ]);
  const needs = missing.flatMap(({ object }) => [
    { verbs: ['create', 'patch'], object },
    ...(absent.has(object.namespace) ? [namespaceNeed(object)] : []),
  ]);
  const trials = missing.map((item) => ({
    item,
    source: item.object,
    standsAlone: standsAlone(graph.inventory.objects[item.object.index] ?? item.object, graph),
  }));
  try {
    const denied = await deniedIn('target', needs, { client, resources });
    // A restore deletes nothing, so a field that the target drops is still in the backup.
    return denied.length > 0
      ? joinAlike(denied)
      : withIgnored(await refusedCreates(trials, absent, { client, resources }, () => {}), ['changed']);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return refusals(
      'target-refuses',
      'The target could not be checked',
      missing.slice(0, 1).map(({ object }) => [object, error.message]),
    );
  }
}
