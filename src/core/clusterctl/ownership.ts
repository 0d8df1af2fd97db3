import type { Owner } from '../graph/link';
import { CLUSTER } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import type { Discovery } from './discovery';
import { softOwnerOf } from './softOwners';

/** Who owns whom as clusterctl sees it, soft owners included. */
export class Ownership {
  private readonly owners: (readonly Owner[])[];
  private readonly dependents: KubeObject[][];

  constructor(discovery: Discovery) {
    const { graph, seen, spared } = discovery;
    this.dependents = graph.inventory.objects.map(() => []);
    this.owners = graph.inventory.objects.map((object) => {
      const stated = graph.ownersOf(object);
      if (!seen.has(object)) return stated;
      const soft = softOwnerOf(object, discovery);
      const own = spared.size > 0 ? stated.filter(({ to }) => !to || !spared.has(to)) : stated;
      const owners = soft ? [...own, soft] : own;
      for (const { to } of owners) if (to) this.dependents[to.index]?.push(object);
      return owners;
    });
  }

  ownersOf(object: KubeObject): readonly Owner[] {
    return this.owners[object.index] ?? [];
  }

  /** The seen objects that it owns, once for each link. */
  dependentsOf(object: KubeObject): readonly KubeObject[] {
    return this.dependents[object.index] ?? [];
  }

  /** Maps the roots and everything below them to the nearest root, the earlier one on a tie. */
  below(
    roots: readonly KubeObject[],
    links: 'all' | 'not-soft' | 'not-to-clusters' = 'all',
  ): Map<KubeObject, KubeObject> {
    const nearest = new Map(roots.map((root) => [root, root]));
    for (const [owner, root] of nearest) {
      for (const dependent of this.dependentsOf(owner)) {
        if (nearest.has(dependent) || (links === 'not-to-clusters' && dependent.groupKind === CLUSTER)) continue;
        const counts =
          links !== 'not-soft' || this.ownersOf(dependent).some((link) => link.to === owner && link.type !== 'soft');
        if (counts) nearest.set(dependent, root);
      }
    }
    return nearest;
  }
}
