// Two dumps show how far a move got only if they are of the right places, and were made after it stopped.

import { moveMarkOn } from '../clusterctl/marks';
import type { Move } from '../clusterctl/move';
import { deletionIn, unshownIn } from '../findings/checks/paused';
import { dumpedAt, type Inventory, wasListed } from '../graph/inventory';
import { CLUSTER } from '../kube/kinds';
import { createdAt, type KubeObject } from '../kube/object';
import { listed, type Prose, say } from '../util/prose';
import { canGoBack, type Interruption, isRunning, isSameCluster } from './interruption';
import { identityOf, mayBeSame, type Sides, showsNamespace } from './sides';

/** Whether the target's object was created after the source was dumped. */
export function isNewerThanSource(copy: KubeObject, { context }: Sides): boolean {
  const created = Date.parse(createdAt(copy));
  return created > (dumpedAt(context.graph.inventory) ?? Number.POSITIVE_INFINITY);
}

/** Why one of the dumps seems older than the last thing that the move did, as a clause. */
function stalenessOf({ copies, stage }: Interruption, sides: Sides, move: Move): Prose | undefined {
  const newer = [...copies].find((one) => one.groupKind === CLUSTER && isNewerThanSource(one, sides));
  if (newer) return say`the source was dumped before the move created ${newer.kind} ${newer.name} in the target`;
  const [source = Number.POSITIVE_INFINITY, target = 0] = [move.graph.inventory, sides.target].map(dumpedAt);
  const deletion = target < source && stage !== 'copy-left' ? deletionIn(move, sides.context) : undefined;
  return deletion && say`the source looks half deleted, since ${deletion}, and the target's dump does not show that`;
}

/** Why the stage of a move is not known, and what would show it. */
export interface Doubt {
  because: Prose;
  remedy: 'source' | 'target' | 'both' | 'mutators' | 'namespace';
}

const dumpedIn = (inventory: Inventory): Prose => listed(inventory.records().map(({ namespace }) => namespace));

/** A doubt if the dumps are not of the clusters and namespaces that the move used. */
export function blindSpotOf({ mark }: Interruption, sides: Sides, { discovery, graph }: Move): Doubt | undefined {
  const { target } = sides;
  const { namespace } = discovery;
  if (namespace && !showsNamespace(graph.inventory, namespace))
    return {
      because: say`the source's dump is of namespace ${dumpedIn(graph.inventory)}, and the move is from ${namespace}`,
      remedy: 'source',
    };
  if (mark && !mayBeSame(mark.to, identityOf(target)))
    return {
      because: say`the move went to another cluster than the one that was dumped as the target`,
      remedy: 'target',
    };
  const elsewhere = sides.planned.find(
    (one) => ![undefined, sides.landingIdOf(one)].includes(moveMarkOn(one)?.landsAs),
  );
  if (elsewhere)
    return {
      because: say`its mutators sent ${elsewhere} as ${{ code: moveMarkOn(elsewhere)?.landsAs ?? '' }}`,
      remedy: 'mutators',
    };
  const unshown = sides.unshownLandings();
  if (unshown.length > 0)
    return {
      because: say`the target's dump is of namespace ${dumpedIn(target)}, and the move goes to ${listed(unshown, 3)}`,
      remedy: 'target',
    };
  return target.records().length > 0 && !wasListed(target, CLUSTER)
    ? { because: say`the target's Clusters could not be listed`, remedy: 'target' }
    : undefined;
}

/** Without marks, a rollback is advised only if the dumps show an intact source, and no copy in another namespace. */
function unprovenReturn({ stage, clusters }: Interruption, sides: Sides, move: Move): Doubt | undefined {
  const uncopied = new Map(clusters.filter((one) => !sides.copyOf(one)).map((one) => [one.name, one]));
  const sameNamed = sides.target.ofKind(CLUSTER).find((one) => {
    const original = uncopied.get(one.name);
    return original && !isRunning(one) && !sides.originals().has(one) && isSameCluster(original, one);
  });
  if (sameNamed)
    return {
      because: say`the target has a paused Cluster ${sameNamed.name} in namespace ${sameNamed.namespace}, which may be its copy or its original`,
      remedy: 'namespace',
    };
  const because = stage === 'copy-left' ? undefined : unshownIn(move, sides.context);
  return because && { because, remedy: 'source' };
}

export function doubtAbout(interruption: Interruption, sides: Sides, move: Move): Doubt | undefined {
  const { stage, mark } = interruption;
  const blindSpot = blindSpotOf(interruption, sides, move);
  if (blindSpot || !canGoBack(stage)) return blindSpot;
  const because = stalenessOf(interruption, sides, move);
  if (because) return { because, remedy: 'both' };
  return mark ? undefined : unprovenReturn(interruption, sides, move);
}
