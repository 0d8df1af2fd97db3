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

/** The links of these objects, in both directions, summed up between cards. */
export function edgesOf(
  board: Board,
  objects: readonly KubeObject[],
  dependents: Dependents,
  own?: CardView,
): EdgeView[] {
  const edges = new Map<CardView, Map<CardView, EdgeView>>();
  const add = (from: CardView | undefined, to: CardView | undefined, type: Link['type']): void => {
    if (!from || !to || from === to) return;
    const outgoing = edges.get(from) ?? new Map<CardView, EdgeView>();
    const edge = outgoing.get(to) ?? { from: from.id, to: to.id, type, count: 0 };
    edge.count++;
    if (type === 'ownerReference') edge.type = type;
    edges.set(from, outgoing.set(to, edge));
  };
  for (const object of objects) {
    const card = own ?? board.cardOf(object);
    for (const { to, type } of board.plan.assignment.linksOf(object)) add(board.cardOf(to), card, type);
    for (const { to, type } of dependents.get(object) ?? []) add(card, board.cardOf(to), type);
  }
  return [...edges.values()].flatMap((outgoing) => [...outgoing.values()]);
}
