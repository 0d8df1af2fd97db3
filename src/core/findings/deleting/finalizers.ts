import { stepsOfRule } from '../../kube/fieldPath';
import { isBuiltInGroup } from '../../kube/knownKinds';
import { type KubeObject, OMITTED } from '../../kube/object';
import { cached } from '../../util/collections';
import { listAt, valueAt } from '../../util/json';
import { type Condition, FINALIZER_ROWS, type FinalizerRow } from './knownFinalizers';

/** Kubernetes removes these itself. */
const OWN = /^(kubernetes|orphan|foregroundDeletion|customresourcecleanup\..*|((batch|service)\.)?kubernetes\.io\/.*)$/;

const ROWS = new Map<string, FinalizerRow | null>();

export function rowOf({ groupKind, group, kind }: KubeObject): FinalizerRow | undefined {
  const find = (): FinalizerRow | null =>
    FINALIZER_ROWS.find((row) => row.group.test(group) && (row.kind?.test(kind) ?? true)) ?? null;
  return cached(ROWS, groupKind, find) ?? undefined;
}

export const meetsCondition = ({ body }: KubeObject, condition: Condition): boolean =>
  Object.entries(condition).some(([path, values]) =>
    values.includes(String(valueAt(body, ...stepsOfRule(path)) ?? '')),
  );

/** The manifest's finalizers that a workload has to remove. Older shared links have placeholders for their names. */
export function writtenFinalizers({ body, group }: KubeObject): string[] {
  return listAt(body, 'metadata', 'finalizers')
    .map(String)
    .filter((one) => !OWN.test(one) && !(one === OMITTED && isBuiltInGroup(group)));
}

/** How a finalizer is known: from the manifest, from the kind, or (`unknown`) only from a controller's rights. */
export type Finalizer = 'written' | 'known' | 'unknown';

/** Undefined if the object has no finalizer. */
export function finalizerOf(object: KubeObject): Finalizer | undefined {
  if (writtenFinalizers(object).length > 0) return 'written';
  // A live object already lists all of its finalizers.
  if (object.uid) return undefined;
  const gets = rowOf(object)?.gets;
  if (gets === undefined) return isBuiltInGroup(object.group) ? undefined : 'unknown';
  return gets === true || (gets && meetsCondition(object, gets)) ? 'known' : undefined;
}

export const isSure = (finalizer: Finalizer | undefined): boolean => finalizer === 'written' || finalizer === 'known';
