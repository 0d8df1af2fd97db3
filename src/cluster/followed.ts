import { CLUSTER, NAMESPACE } from '../core/kube/kinds';
import type { Manifest } from '../core/kube/object';
import { cached } from '../core/util/collections';
import type { ListRequest } from './listing';

/** Beyond this many namespaces, one watch of them all is cheaper. */
const MAX_NAMESPACES = 3;

/** What to watch while a page follows a move: each kind that the source's dumps have held, where they held it. */
export class Followed {
  private readonly namespacesByKind = new Map([[CLUSTER, new Set<string>()]]);

  /** Returns true if these objects add a kind or a namespace. */
  add(manifests: readonly Manifest[]): boolean {
    let hasGrown = false;
    // Namespaces are not watched, since a role may be allowed to read only its own.
    for (const { groupKind, namespace } of manifests.filter((one) => one.groupKind !== NAMESPACE)) {
      const namespaces = cached(this.namespacesByKind, groupKind, () => new Set());
      hasGrown ||= !namespaces.has(namespace);
      namespaces.add(namespace);
    }
    return hasGrown;
  }

  inSource(home: string): ListRequest[] {
    return [...this.namespacesByKind].flatMap(([groupKind, namespaces]) => {
      const own = groupKind === CLUSTER ? [home] : [...new Set([home, ...namespaces])];
      const watched = own.includes('') || own.length > MAX_NAMESPACES ? [''] : own;
      return watched.map((namespace) => ({ groupKind, namespace }));
    });
  }

  /** All namespaces are watched, since the move may rename its own. */
  inTarget(): ListRequest[] {
    return Array.from(this.namespacesByKind.keys(), (groupKind) => ({ groupKind, namespace: '' }));
  }
}
