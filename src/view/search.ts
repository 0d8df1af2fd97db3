import { matcherOf, wordsOf } from './query';
import type { RowPosition } from './rows';
import type { Swimlanes } from './swimlanes';
import type { SearchSummary } from './types';

export interface SearchResult {
  summary: SearchSummary;
  /** First the object with that id, then those with exactly that name, then the others, each in plan order. */
  places: RowPosition[];
}

export function searchIn(swimlanes: Swimlanes, query: string): SearchResult {
  const matches = matcherOf(query) ?? (() => false);
  const words = wordsOf(query);
  const id = words.join('/');
  const [exact, named, others]: [RowPosition[], RowPosition[], RowPosition[]] = [[], [], []];
  const cards = new Map<string, number>();
  let hidden = 0;
  for (const [lane, view] of swimlanes.lanes.entries()) {
    let at = 0;
    for (const [offset, object] of swimlanes.objectsIn(lane).entries()) {
      if (!matches(object)) continue;
      if (!swimlanes.shows(object)) {
        hidden++;
        continue;
      }
      const isNamed = words.includes(object.name.toLowerCase());
      (!isNamed ? others : wordsOf(object.id).join('/') === id ? exact : named).push({ lane, offset });
      while ((view.cards[at]?.end ?? Number.POSITIVE_INFINITY) <= offset) at++;
      const card = view.cards[at]?.id;
      if (card) cards.set(card, (cards.get(card) ?? 0) + 1);
    }
  }
  const places = exact.concat(named, others);
  return { places, summary: { total: places.length, hidden, cards } };
}
