import type { KubeObject } from '../core/kube/object';
import { forEachLink, isReference } from './links';
import type { Swimlanes } from './swimlanes';
import type { CardView, EdgeView } from './types';

/** All the links from the objects of one card to those of another. */
export interface CardEdge extends Pick<EdgeView, 'type' | 'count'> {
  from: CardView;
  to: CardView;
}

export const edgeViewOf = ({ from, to, type, count }: CardEdge): EdgeView => ({
  from: from.id,
  to: to.id,
  type,
  count,
});

/** Sums up links between objects into edges between cards. */
export class EdgeSet {
  private readonly byTarget = new Map<CardView, Map<CardView, CardEdge>>();

  add(from: CardView | undefined, to: CardView | undefined, type: EdgeView['type']): void {
    if (!from || !to || from === to) return;
    let incoming = this.byTarget.get(to);
    if (!incoming) {
      incoming = new Map();
      this.byTarget.set(to, incoming);
    }
    const edge = incoming.get(from);
    if (!edge) incoming.set(from, { from, to, type, count: 1 });
    else {
      edge.count++;
      // The edge takes the type of its strongest link.
      if (type === 'ownerReference' || isReference(edge.type)) edge.type = type;
    }
  }

  between(from: CardView, to: CardView): CardEdge | undefined {
    return this.byTarget.get(to)?.get(from);
  }

  into(card: CardView): CardEdge[] {
    return [...(this.byTarget.get(card)?.values() ?? [])];
  }

  all(): CardEdge[] {
    return [...this.byTarget.values()].flatMap((incoming) => [...incoming.values()]);
  }
}

export function allEdgesOf(swimlanes: Swimlanes): EdgeSet {
  const edges = new EdgeSet();
  const cards = swimlanes.cardsByObject();
  forEachLink(swimlanes.plan.assignment, (from, to, type) => edges.add(cards[from], cards[to], type));
  return edges;
}

/** The links of some objects on one card, in both directions. */
export function edgesOf(swimlanes: Swimlanes, objects: readonly KubeObject[], card: CardView): EdgeView[] {
  const edges = new EdgeSet();
  const cards = swimlanes.cardsByObject();
  const own = new Set(objects.map(({ index }) => index));
  forEachLink(swimlanes.plan.assignment, (from, to, type) => {
    if (own.has(to)) edges.add(cards[from], card, type);
    else if (own.has(from)) edges.add(card, cards[to], type);
  });
  return edges.all().map(edgeViewOf);
}
