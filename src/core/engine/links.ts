import type { Link } from '../graph/link';
import type { Assignment } from '../lanes/assignment';
import { append } from '../manifest/collections';
import type { KubeObject } from '../manifest/object';
import type { Board } from './board';
import type { CardView, EdgeView } from './types';

/** For each object, the links that lead to it, turned round: `to` is the object that needs it. */
export type Dependents = ReadonlyMap<KubeObject, readonly Link[]>;

export function dependentsIn(assignment: Assignment): Dependents {
  const dependents = new Map<KubeObject, Link[]>();
  for (const object of assignment.graph.inventory.objects) {
    for (const link of assignment.linksOf(object)) append(dependents, link.to, { ...link, to: object });
  }
  return dependents;
}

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
  board: Board,
  objects: readonly KubeObject[],
  dependents: Dependents,
  own?: CardView,
): EdgeView[] {
  const edges = new EdgeSet();
  for (const object of objects) {
    const card = own ?? board.cardOf(object);
    for (const { to, type } of board.plan.assignment.linksOf(object)) edges.add(board.cardOf(to), card, type);
    for (const { to, type } of dependents.get(object) ?? []) edges.add(card, board.cardOf(to), type);
  }
  return edges.all();
}
