import { matcherOf } from './query';
import type { Swimlanes } from './swimlanes';
import { placeOf } from './targetView';
import type { RowView, Selection } from './types';

/** An object's place in the whole plan. */
export interface RowPosition {
  lane: number;
  offset: number;
}

export function rowsAt(swimlanes: Swimlanes, places: readonly RowPosition[], query: string): RowView[] {
  const matches = matcherOf(query);
  return places.flatMap(({ lane, offset }) => {
    const object = swimlanes.objectsIn(lane)[offset];
    if (!object) return [];
    const { id: objectId, kind, group, namespace, name } = object;
    const exclusion = swimlanes.excluded.exclusions.get(object);
    return {
      ...{ objectId, kind, group, namespace, name },
      lane: swimlanes.lanes[lane]?.name ?? '',
      step: swimlanes.stepAt(lane, offset),
      weight: exclusion ? undefined : swimlanes.plan.weightOf(object),
      exclusion: exclusion?.label,
      place: placeOf(object, swimlanes.analysis),
      finding: swimlanes.worstAmong([object]),
      foldKey: swimlanes.foldKeyOf(object, swimlanes.lanes[lane]?.name ?? ''),
      isMatch: matches?.(object) ?? false,
    };
  });
}

/** A range of the shown objects, counted through all lanes in turn. */
export function positionsFrom(swimlanes: Swimlanes, start: number, count: number): RowPosition[] {
  const places: RowPosition[] = [];
  let skip = start;
  for (const [lane, view] of swimlanes.lanes.entries()) {
    const shown = view.count - view.hidden;
    for (let at = skip; at < shown && places.length < count; at++) {
      places.push({ lane, offset: swimlanes.shownOffsets(lane)?.[at] ?? at });
    }
    if (places.length === count) break;
    skip = Math.max(0, skip - shown);
  }
  return places;
}

/** The selection's index among the shown objects. */
export function rowIndexOf(swimlanes: Swimlanes, { objectId, lane: laneName }: Selection): number | undefined {
  const object = swimlanes.plan.assignment.graph.inventory.withId(objectId);
  const card = object && swimlanes.cardOf(object, laneName);
  if (!object || !card) return undefined;
  const offset = swimlanes.objectsIn(card.lane).indexOf(object, card.offset);
  const before = swimlanes.lanes.slice(0, card.lane).reduce((sum, { count, hidden }) => sum + count - hidden, 0);
  return before + (swimlanes.shownOffsets(card.lane)?.indexOf(offset) ?? offset);
}
