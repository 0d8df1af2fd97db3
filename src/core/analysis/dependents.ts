import type { Link } from '../graph/link';
import type { KubeObject } from '../kube/object';
import type { Assignment } from '../lanes/assignment';
import { append } from '../util/collections';

/** The links to each object, reversed: `to` is the object that depends on it. */
export type Dependents = ReadonlyMap<KubeObject, readonly Link[]>;

export function dependentsIn(assignment: Assignment): Dependents {
  const dependents = new Map<KubeObject, Link[]>();
  for (const object of assignment.graph.inventory.objects) {
    for (const link of assignment.linksOf(object)) append(dependents, link.to, { ...link, to: object });
  }
  return dependents;
}
