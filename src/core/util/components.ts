interface Visit<T> {
  node: T;
  order: number;
  lowest: number;
  isOpen: boolean;
  remaining: Iterator<T>;
}

/**
 * Strongly connected components (Tarjan), each listed after every one that it leads to.
 * Edges that leave `nodes` are ignored. A loop rather than recursion, since owner chains can be very deep.
 */
export function components<T>(nodes: readonly T[], next: (node: T) => Iterable<T>): T[][] {
  const members = new Set(nodes);
  const visits = new Map<T, Visit<T>>();
  const open: Visit<T>[] = [];
  const trail: Visit<T>[] = [];
  const found: T[][] = [];
  const enter = (node: T): void => {
    const visit = {
      node,
      order: visits.size,
      lowest: visits.size,
      isOpen: true,
      remaining: next(node)[Symbol.iterator](),
    };
    visits.set(node, visit);
    open.push(visit);
    trail.push(visit);
  };
  for (const root of nodes) {
    if (!visits.has(root)) enter(root);
    for (let visit = trail.at(-1); visit; visit = trail.at(-1)) {
      const step = visit.remaining.next();
      if (!step.done) {
        const seen = visits.get(step.value);
        if (seen?.isOpen) visit.lowest = Math.min(visit.lowest, seen.order);
        else if (!seen && members.has(step.value)) enter(step.value);
        continue;
      }
      trail.pop();
      const parent = trail.at(-1);
      if (parent) parent.lowest = Math.min(parent.lowest, visit.lowest);
      if (visit.lowest !== visit.order) continue;
      const closed = open.splice(open.lastIndexOf(visit));
      for (const member of closed) member.isOpen = false;
      found.push(closed.map(({ node }) => node));
    }
  }
  return found;
}
