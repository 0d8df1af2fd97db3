import type { KubeObject } from '../kube/object';
import type { Plan } from '../plan/plan';
import type { RestorePlan } from './restore';
import type { TransferStep } from './steps';

/**
 * A restore's steps, in runs that may go together: creates that the order does not tell apart, and patches of one kind.
 * `results` are those of the mutators.
 */
export function restoreBatches(
  { steps, entries }: RestorePlan,
  plan: Plan,
  results: ReadonlyMap<KubeObject, KubeObject>,
): TransferStep[][] {
  const tiers = new Map(
    plan.lanes.flatMap((objects, lane) =>
      objects.map((one) => [(results.get(one) ?? one).id, `${lane} ${plan.weightOf(one)}`] as const),
    ),
  );
  const items = new Map(entries.map(({ item }) => [item.object.id, item]));
  // It has to be the last to lose its mark.
  const witness = steps.flatMap((step) => (step.action === 'mark' ? step.id : []));
  const keyOf = (step: TransferStep): string | undefined => {
    if (step.action === 'create') return `create ${tiers.get(step.id)} ${items.get(step.id)?.object.groupKind}`;
    const isFree = step.action === 'finish' && !witness.includes(step.id);
    return isFree ? `finish ${items.get(step.id)?.object.groupKind}` : undefined;
  };
  const batches: TransferStep[][] = [];
  let open: { key: string | undefined; ids: Set<string> } | undefined;
  for (const step of steps) {
    const [key, id] = [keyOf(step), 'id' in step ? step.id : ''];
    // Outside move lanes, an owner can stand right before its dependent.
    const needsOpen = step.action === 'create' && items.get(id)?.owners.some(({ object }) => open?.ids.has(object.id));
    if (!open || key === undefined || key !== open.key || needsOpen) {
      open = { key, ids: new Set() };
      batches.push([]);
    }
    open.ids.add(id);
    batches.at(-1)?.push(step);
  }
  return batches;
}
