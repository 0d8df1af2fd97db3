import type { Board } from './board';
import { matcherOf } from './query';
import type { RowView, Selection } from './types';

/** An object's place in the whole plan. */
export interface Place {
  lane: number;
  offset: number;
}

export function rowsAt(board: Board, places: readonly Place[], query: string): RowView[] {
  const matches = matcherOf(query);
  return places.flatMap(({ lane, offset }) => {
    const object = board.objectsIn(lane)[offset];
    if (!object) return [];
    const { id: objectId, kind, group, namespace, name } = object;
    const exclusion = board.excluded.exclusions.get(object);
    return {
      ...{ objectId, kind, group, namespace, name },
      lane: board.lanes[lane]?.name ?? '',
      step: board.stepAt(lane, offset),
      weight: exclusion ? undefined : board.plan.weightOf(object),
      exclusion: exclusion?.label,
      finding: board.worstAmong([object]),
      foldKey: board.foldKeyOf(object, board.lanes[lane]?.name ?? ''),
      isMatch: matches?.(object) ?? false,
    };
  });
}

/** A stretch of the sequence that the filter shows: every lane in turn, then what is left out. */
export function placesFrom(board: Board, start: number, count: number): Place[] {
  const places: Place[] = [];
  let skip = start;
  for (const [lane, view] of board.lanes.entries()) {
    const shown = view.count - view.hidden;
    for (let at = skip; at < shown && places.length < count; at++) {
      places.push({ lane, offset: board.shownOffsets(lane)?.[at] ?? at });
    }
    if (places.length === count) break;
    skip = Math.max(0, skip - shown);
  }
  return places;
}

/** The selection's index in that sequence. */
export function rowIndexOf(board: Board, { objectId, lane: laneName }: Selection): number | undefined {
  const object = board.plan.assignment.graph.inventory.withId(objectId);
  const card = object && board.cardOf(object, laneName);
  if (!object || !card) return undefined;
  const offset = board.objectsIn(card.lane).indexOf(object, card.offset);
  const before = board.lanes.slice(0, card.lane).reduce((sum, { count, hidden }) => sum + count - hidden, 0);
  return before + (board.shownOffsets(card.lane)?.indexOf(offset) ?? offset);
}
