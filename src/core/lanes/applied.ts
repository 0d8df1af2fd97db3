import { Graph } from '../graph/graph';
import type { Inventory } from '../graph/inventory';
import type { Assignment } from './assignment';
import type { LaneOptions } from './options';

/** What the strategies share that apply manifests rather than move them. */
export function appliedBase(
  inventory: Inventory,
  { namespace }: LaneOptions,
): Pick<Assignment, 'graph' | 'linksOf' | 'excluded' | 'assumptions'> {
  // Controllers set owners after the apply, so none is predicted.
  const graph = new Graph(inventory, { home: namespace || undefined, predictOwners: false });
  return { graph, linksOf: (object) => graph.linksOf(object), excluded: [], assumptions: [] };
}
