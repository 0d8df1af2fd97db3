// Going back is safe only if both dumps were made after the move stopped.

import type { Move } from '../clusterctl/move';
import { deletionIn } from '../findings/checks/paused';
import { dumpedAt } from '../graph/inventory';
import { CLUSTER } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { textAt } from '../util/json';
import { type Prose, say } from '../util/prose';
import type { Interruption } from './interruption';
import type { Sides } from './sides';

/** The target got this object after the source had been dumped. */
export function isNewerThanSource(copy: KubeObject, { context }: Sides): boolean {
  const created = Date.parse(textAt(copy.body, 'metadata', 'creationTimestamp'));
  return created > (dumpedAt(context.graph.inventory) ?? Number.POSITIVE_INFINITY);
}

/** Why one of the dumps seems older than the last thing that the move did, as a clause. */
export function stalenessOf({ copies, stage }: Interruption, sides: Sides, move: Move): Prose | undefined {
  const newer = [...copies].find((one) => one.groupKind === CLUSTER && isNewerThanSource(one, sides));
  if (newer) return say`the source was dumped before the move created ${newer.kind} ${newer.name} in the target`;
  const [source = Number.POSITIVE_INFINITY, target = 0] = [move.graph.inventory, sides.target].map(dumpedAt);
  const deletion = target < source && stage !== 'copy-left' ? deletionIn(move, sides.context) : undefined;
  return deletion && say`the source looks half deleted, since ${deletion}, and the target's dump does not show that`;
}
