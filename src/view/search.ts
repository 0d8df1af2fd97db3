import { matcherOf, wordsOf } from './query';
import type { RowPosition } from './rows';
import type { Swimlanes } from './swimlanes';
import type { SearchSummary } from './types';

export interface SearchResult {
  summary: SearchSummary;
  /** Objects with just that name, then the others, each in the order of the plan. */
  places: RowPosition[];
}

export function searchIn(swimlanes: Swimlanes, query: string): SearchResult {
  const matches = matcherOf(query) ?? (() => false);
  const words = wordsOf(query);
  const [named, others]: [RowPosition[], RowPosition[]] = [[], []];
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
      (words.includes(object.name.toLowerCase()) ? named : others).push({ lane, offset });
      while ((view.cards[at]?.end ?? Number.POSITIVE_INFINITY) <= offset) at++;
      const id = view.cards[at]?.id;
      if (id) cards.set(id, (cards.get(id) ?? 0) + 1);
    }
  }
  return { places: named.concat(others), summary: { total: named.length + others.length, hidden, cards } };
}
