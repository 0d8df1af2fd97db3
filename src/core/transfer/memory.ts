import { isBeingDeleted } from '../kube/object';
import type { Round } from './round';
import { movedClustersIn } from './round';

/** Takes in what a round's reading has shown, once the round is known to go ahead. */
export function remember(round: Round): void {
  const { memory, items, copies, phase, isCommitted, reading, request } = round;
  memory.doomed ??= new Set(Array.from(reading.review.context.lost(), ({ uid }) => uid));
  const current = items.filter(({ state, fate }) => state === 'copied' || state === 'reused' || fate === 'deleted');
  memory.sent = new Map(current.map((item) => [item.source.uid, item]));
  if (!isCommitted) for (const known of [memory.arrived, memory.cleared]) known.clear();
  if (!isCommitted && phase !== 'delete' && phase !== 'unpause') return;
  for (const copy of [...copies, ...items.flatMap(({ copy }) => copy ?? [])])
    if (!memory.arrived.has(copy.id) && !isBeingDeleted(copy.body)) memory.arrived.set(copy.id, copy);
  const going = items.filter(({ fate }) => request.kind === 'move' && fate !== 'kept').map(({ source }) => source.id);
  for (const id of [...going, ...movedClustersIn(round)]) memory.cleared.add(id);
}
