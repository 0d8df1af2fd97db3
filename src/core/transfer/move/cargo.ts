import { isDeletedForMove } from '../../clusterctl/marks';
import type { Move } from '../../clusterctl/move';
import type { Finding } from '../../findings/finding';
import { withBody } from '../../kube/identify';
import { CLUSTER } from '../../kube/kinds';
import type { KubeObject } from '../../kube/object';
import { isBeingDeleted } from '../../kube/object';
import type { Plan } from '../../plan/plan';
import { sequenceOf } from '../../plan/plan';
import type { TargetReview } from '../../target/comparison';
import { differs } from '../../target/difference';
import { canGoBack, isRunning } from '../../target/interruption';
import type { Json } from '../../util/json';
import { listAt, merged, sameData, textAt } from '../../util/json';
import type { TransferItem } from '../items';
import { itemsOf } from '../items';
import { contentOf, isOutdated, lacksManagers } from './content';

/**
 * `ending`: a rollback had begun to remove the copy. `outdated`: the source's object has changed since. `unfinished`: the
 * copy lacks its field managers. `reused`: the target has its own.
 */
export type CargoState = 'missing' | 'ending' | 'outdated' | 'unfinished' | 'copied' | 'reused';

/** One planned object on its way. */
export interface Cargo {
  source: KubeObject;
  /** As it is sent. */
  item: TransferItem;
  copy: KubeObject | undefined;
  state: CargoState;
  isKept: boolean;
  lane: number;
  /** Equal for neighbours that the order does not tell apart, which may go together. */
  batch: string;
}

/** By the uid in the source, the content of each object when this run sent it. */
export type Sent = ReadonlyMap<string, Json>;

/** With `--cluster`, what is shared can have owners that stay. */
function withoutStayingOwners(object: KubeObject, sent: KubeObject, { discovery, graph }: Move): KubeObject {
  const stays = (uid: string): boolean => discovery.spared.has(graph.inventory.withUid(uid) ?? object);
  if (!sent.ownerReferences.some(({ uid }) => stays(uid))) return sent;
  const ownerReferences = listAt(sent.body, 'metadata', 'ownerReferences').filter(
    (owner) => !stays(textAt(owner, 'uid')),
  );
  const result = withBody(sent, merged(sent.body, { metadata: { ownerReferences } }));
  return typeof result === 'string' ? sent : result;
}

/** Every planned object in plan order, and the reasons that no target could take them. */
export function cargoOf(
  plan: Plan,
  move: Move,
  { sides, interruption }: TargetReview,
  sent: Sent,
): { cargo: Cargo[]; findings: Finding[] } {
  const objects = sequenceOf(plan);
  const { items, findings } = itemsOf(
    objects.map((one) => withoutStayingOwners(one, sides.sent(one), move)),
    move.graph.inventory,
  );
  const isCommitted = interruption !== undefined && !canGoBack(interruption.stage);
  const isTargetRunning = [...(interruption?.copies ?? [])].some((one) => one.groupKind === CLUSTER && isRunning(one));
  const stateOf = (source: KubeObject, item: TransferItem, copy: KubeObject | undefined): CargoState => {
    if (!copy) return 'missing';
    if (!interruption?.copies.has(copy)) return 'reused';
    if (isTargetRunning || (isCommitted && move.kept.has(source))) return 'copied';
    if (isBeingDeleted(copy.body) || isDeletedForMove(copy)) return 'ending';
    const remembered = sent.get(source.uid);
    if (remembered) return sameData(remembered, contentOf(source)) ? 'copied' : 'outdated';
    return isOutdated(item.object, copy) ? 'outdated' : lacksManagers(item.object, copy) ? 'unfinished' : 'copied';
  };
  const cargo = objects.flatMap((source, at): Cargo[] => {
    const [item, copy, lane = 0] = [items[at], sides.copyOf(source), move.groups.get(source)];
    if (!item) return [];
    const state = stateOf(source, item, copy);
    // If the target's own differs and is used all the same, the source's is the only one of its content.
    const isKept = move.kept.has(source) || (state === 'reused' && copy !== undefined && differs(item.object, copy));
    return [{ source, item, copy, state, isKept, lane, batch: `${lane} ${plan.weightOf(source)} ${source.groupKind}` }];
  });
  return { cargo, findings };
}

/** Runs of neighbours with the same key. */
export function runsOf<T>(items: readonly T[], keyOf: (item: T) => string | number): T[][] {
  const runs: T[][] = [];
  let latest: string | number | undefined;
  for (const item of items) {
    const key = keyOf(item);
    if (key !== latest) runs.push([]);
    runs.at(-1)?.push(item);
    latest = key;
  }
  return runs;
}
