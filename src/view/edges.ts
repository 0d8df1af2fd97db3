import type { Dependents } from '../core/analysis/dependents';
import type { KubeObject } from '../core/kube/object';
import type { Swimlanes } from './swimlanes';
import type { CardView, EdgeView } from './types';

/** Sums up links between objects into edges between cards. */
export class EdgeSet {
  private readonly edges = new Map<CardView, Map<CardView, EdgeView>>();

  add(from: CardView | undefined, to: CardView | undefined, type: EdgeView['type']): void {
    if (!from || !to || from === to) return;
    const outgoing = this.edges.get(from) ?? new Map<CardView, EdgeView>();
    const edge = outgoing.get(to) ?? { from: from.id, to: to.id, type, count: 0 };
    edge.count++;
    if (type === 'ownerReference') edge.type = type;
    this.edges.set(from, outgoing.set(to, edge));
  }

  all(): EdgeView[] {
    return [...this.edges.values()].flatMap((outgoing) => [...outgoing.values()]);
  }
}

/** The links of these objects, in both directions. `own` is their card, where they share one. */
export function edgesOf(
  swimlanes: Swimlanes,
  objects: readonly KubeObject[],
  dependents: Dependents,
  own?: CardView,
): EdgeView[] {
  const edges = new EdgeSet();
  for (const object of objects) {
    const card = own ?? swimlanes.cardOf(object);
    for (const { to, type } of swimlanes.plan.assignment.linksOf(object)) edges.add(swimlanes.cardOf(to), card, type);
    for (const { to, type } of dependents.get(object) ?? []) edges.add(card, swimlanes.cardOf(to), type);
  }
  return edges.all();
}
