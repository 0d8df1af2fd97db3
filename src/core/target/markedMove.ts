// Reads an interrupted move's flags from its marks, so that the user need not remember them.

import type { MoveMark } from '../clusterctl/marks';
import { moveMarkOn } from '../clusterctl/marks';
import { rankNamespaces } from '../clusterctl/namespace';
import type { Inventory } from '../graph/inventory';
import { CLUSTER } from '../kube/kinds';
import type { Manifest } from '../kube/object';
import { groupBy, sortedBy } from '../util/collections';
import { identityOf, mayBeSame, showsNamespace } from './sides';

export interface MarkedMove extends Pick<MoveMark, 'namespace' | 'clusters'> {
  /** The namespace in the target. */
  landing: string;
  /** The move is known to have run without mutators. A version 1 mark does not say. */
  isUnmutated: boolean;
}

/** The object's mark, if that is of a move out of this source. */
export function markFrom(source: Inventory, object: Manifest): MoveMark | undefined {
  const mark = object.inBackup ? undefined : moveMarkOn(object);
  return mark && !mark.kind && mayBeSame(mark.from, identityOf(source)) ? mark : undefined;
}

function markedMoves(source: Inventory, target: Inventory): MarkedMove[] {
  const marked = [source, target].flatMap((side) =>
    side.objects.flatMap((object) => {
      const mark = markFrom(source, object);
      if (!mark) return [];
      // If a mutator renamed the namespace, only a copy's location shows the new name.
      const place = side === target ? object.namespace : (mark.landsAs?.split('/')[1] ?? '');
      // A class may be in another namespace than its Clusters.
      const rank = object.groupKind === CLUSTER ? 0 : side === source && object.namespace !== mark.namespace ? 2 : 1;
      return [{ mark, rank, place: rank === 2 ? '' : place }];
    }),
  );
  return Array.from(
    groupBy(marked, ({ mark }) => mark.namespace),
    ([namespace, own]) => {
      const [{ mark }] = own;
      const placed = own.toSorted((a, b) => a.rank - b.rank).find(({ place }) => place);
      const landing = mark.toNamespace ?? placed?.place ?? namespace;
      return { namespace, clusters: mark.clusters, landing, isUnmutated: mark.version !== undefined && !mark.mutators };
    },
  );
}

/** The unfinished move out of the namespace that was asked for, or else the likeliest one that the input is about. */
export function markedMove(source: Inventory, target: Inventory, asked: string | undefined): MarkedMove | undefined {
  const moves = sortedBy(markedMoves(source, target), ({ namespace }) => namespace);
  if (asked || moves.length === 0) return moves.find(({ namespace }) => namespace === asked);
  const [likeliest] = rankNamespaces(source);
  return (
    moves.find(({ namespace }) => namespace === likeliest?.name) ??
    moves.find(({ namespace }) => showsNamespace(source, namespace)) ??
    // Both clusters may have been dumped under the new name.
    moves.find(({ landing }) => landing === likeliest?.name && likeliest.clusters === 0)
  );
}
