import { Graph } from '../graph/graph';
import type { Inventory } from '../graph/inventory';
import type { KubeObject } from '../kube/object';
import type { Assignment, Exclusion } from './assignment';
import type { LaneOptions } from './options';

/** The common part of the strategies that apply manifests. */
export function appliedBase(
  inventory: Inventory,
  { namespace }: LaneOptions,
): Pick<Assignment, 'graph' | 'linksOf' | 'excluded' | 'assumptions'> {
  // Controllers set owners after the apply, so none is predicted.
  const graph = new Graph(inventory, { home: namespace || undefined, predictOwners: false });
  return { graph, linksOf: (object) => graph.linksOf(object), excluded: [], assumptions: [] };
}

/** An object that the tool leaves alone on purpose. */
export function spared(object: KubeObject, label: string, reason: Exclusion['reason']): Exclusion {
  return { object, label, unexpected: false, reason };
}

/** An object that the tool never creates, or that it removes outside the lanes. */
export function absent(object: KubeObject, label: string, reason: Exclusion['reason']): Exclusion {
  return { ...spared(object, label, reason), isAbsent: true };
}

/** Splits the objects into those that the tool takes and those that it leaves out. */
export function divided(
  objects: readonly KubeObject[],
  exclusionOf: (object: KubeObject) => Exclusion | undefined,
): { members: KubeObject[]; excluded: Exclusion[] } {
  const members: KubeObject[] = [];
  const excluded: Exclusion[] = [];
  for (const object of objects) {
    const exclusion = exclusionOf(object);
    if (exclusion) excluded.push(exclusion);
    else members.push(object);
  }
  return { members, excluded };
}
