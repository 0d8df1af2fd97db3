import type { Owner } from '../graph/link';
import { CLUSTER } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { ObjectMap } from '../kube/objectSet';
import { withItem } from '../util/collections';
import type { Discovery } from './discovery';
import { softOwnerOf } from './softOwners';

/** Who owns whom as clusterctl sees it, soft owners included. */
export class Ownership {
  /** Counts all objects in the input, seen or not. */
  readonly count: number;
  private readonly owners: (readonly Owner[])[];
  private readonly dependents: (KubeObject[] | undefined)[];

  constructor(discovery: Discovery) {
    const { graph, seen, spared } = discovery;
    this.count = graph.inventory.objects.length;
    this.dependents = new Array(this.count);
    this.owners = graph.inventory.objects.map((object) => {
      const stated = graph.ownersOf(object);
      if (!seen.has(object)) return stated;
      const soft = softOwnerOf(object, discovery);
      const own = spared.size > 0 ? stated.filter(({ to }) => !to || !spared.has(to)) : stated;
      const owners = soft ? [...own, soft] : own;
      for (const { to } of owners) if (to) this.dependents[to.index] = withItem(this.dependents[to.index], object);
      return owners;
    });
  }

  ownersOf(object: KubeObject): readonly Owner[] {
    return this.owners[object.index] ?? [];
  }

  /** The objects that clusterctl sees below this owner, once for each link. */
  dependentsOf(object: KubeObject): readonly KubeObject[] {
    return this.dependents[object.index] ?? [];
  }

  /** Maps the roots and everything below them to the nearest root, the earlier one on a tie. */
  below(roots: readonly KubeObject[], links: 'all' | 'not-soft' | 'not-to-clusters' = 'all'): ObjectMap<KubeObject> {
    const nearest = new ObjectMap<KubeObject>(roots.length > 0 ? this.count : 0);
    for (const root of roots) nearest.set(root, root);
    for (const owner of nearest.objects) {
      for (const dependent of this.dependentsOf(owner)) {
        if (nearest.has(dependent) || (links === 'not-to-clusters' && dependent.groupKind === CLUSTER)) continue;
        const counts =
          links !== 'not-soft' || this.ownersOf(dependent).some((link) => link.to === owner && link.type !== 'soft');
        if (counts) nearest.set(dependent, nearest.get(owner) ?? owner);
      }
    }
    return nearest;
  }
}
