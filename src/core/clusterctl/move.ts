import { Graph } from '../graph/graph';
import type { Inventory } from '../graph/inventory';
import type { Reference } from '../graph/reference';
import { CLUSTER } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { ObjectMap } from '../kube/objectSet';
import type { MoveOptions } from './assumed';
import { type Blockage, traceBlockages } from './blockage';
import { Discovery } from './discovery';
import { groupByOwners } from './groups';
import { type Kept, keptInSource } from './kept';
import { type NamespaceChoice, rankNamespaces } from './namespace';
import { Ownership } from './ownership';
import { isExtra, type SelectionReason, select } from './selection';
import { subsetFor } from './subset';
import { wavesOf } from './waves';

/** Everything that `clusterctl move` would work out about the input. */
export interface Move {
  graph: Graph;
  namespaces: readonly NamespaceChoice[];
  discovery: Discovery;
  ownership: Ownership;
  selected: ObjectMap<SelectionReason>;
  /** The objects that move, with their groups from 0. */
  groups: ObjectMap<number>;
  /** The objects that are copied but not deleted. Ask only about objects that move. */
  kept: ReadonlyMap<KubeObject, Kept>;
  /** The objects that clusterctl selects and then skips, since they never get a group. */
  blocked: ReadonlyMap<KubeObject, Blockage>;
  /** The class or template that clusterctl fails to fetch. If this is set, nothing moves. */
  abort: Reference | undefined;
  isBackup: boolean;
  /** The names of the Clusters of each wave. Empty without a batch size. */
  waves: readonly (readonly string[])[];
}

export function simulateMove(
  inventory: Inventory,
  { namespace: chosen, clusters, batchSize, assumed }: MoveOptions,
): Move {
  const namespaces = rankNamespaces(inventory);
  const likeliest = namespaces[0]?.name;
  const graph = new Graph(inventory, {
    home: chosen || likeliest,
    generates: true,
    predictOwners: assumed.predictOwners ?? true,
  });
  const discovery = new Discovery(graph, chosen ?? likeliest ?? '', assumed);
  const whole = new Ownership(discovery);
  const subset = clusters && subsetFor(clusters, select(discovery, whole).reasons, whole, discovery);
  if (subset) discovery.spare(subset.spared);
  const ownership = subset ? new Ownership(discovery) : whole;
  const { roots, reasons: selected } = select(discovery, ownership, subset?.shared);
  const extras = selected.objects.filter((object) => isExtra(object, discovery, ownership));
  const groups = groupByOwners(selected.objects, ownership, extras);
  const skipped = selected.objects.filter((object) => !groups.has(object));
  // A template or a backup cannot show that the cluster lacks something.
  const abort = discovery.unfetched.find(({ from }) => from.uid !== '' && !discovery.inBackup(from));
  const moving = discovery.seenOfKind(CLUSTER).flatMap((one) => (groups.has(one) ? one.name : []));
  return {
    graph,
    namespaces,
    discovery,
    ownership,
    selected,
    groups: abort ? new ObjectMap(0) : groups,
    kept: keptInSource(discovery, ownership, roots, subset?.shared),
    blocked: traceBlockages(skipped, ownership, (object) => groups.has(object)),
    abort,
    isBackup: discovery.seen.objects.some((object) => discovery.inBackup(object)),
    waves: batchSize ? wavesOf(clusters ?? moving.sort(), batchSize) : [],
  };
}
