import { isCertificate } from '../clusterctl/softOwners';
import { isBeingDeleted, isCluster } from '../kube/object';
import type { MoveItem } from './items';
import type { Round } from './round';
import { movedClustersIn } from './round';

/** Updates the run's memory from a round that is about to go ahead. */
export function remember(round: Round): void {
  const { memory, items, copies, phase, isCommitted, reading, request } = round;
  memory.doomed ??= new Set(Array.from(reading.review.context.lost(), ({ uid }) => uid));
  memory.adopts = round.adopts;
  // A Cluster's certificates are remembered before they are copied, in case somebody deletes them first.
  const isSpare = ({ source, state }: MoveItem): boolean =>
    request.kind === 'move' && state === 'missing' && isCertificate(source);
  const current = items.filter(
    (one) => one.state === 'copied' || one.state === 'reused' || one.fate === 'deleted' || isSpare(one),
  );
  memory.sent = new Map(current.map((item) => [item.source.uid, item]));
  if (!isCommitted) for (const known of [memory.arrived, memory.cleared]) known.clear();
  if (!isCommitted && phase !== 'delete' && phase !== 'unpause') return;
  const planned = new Set(items.flatMap(({ copy }) => copy ?? []));
  for (const copy of new Set([...copies, ...planned])) {
    // The move itself may have updated a planned copy.
    const isNews = !memory.arrived.has(copy.id) || (planned.has(copy) && !isCluster(copy));
    if (isNews && !isBeingDeleted(copy.body)) memory.arrived.set(copy.id, copy);
  }
  for (const id of movedClustersIn(round)) if (!memory.cleared.has(id)) memory.cleared.set(id, '');
  for (const { source, fate } of items)
    if (request.kind === 'move' && fate !== 'kept') memory.cleared.set(source.id, source.uid);
}
