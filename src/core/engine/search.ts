import type { Board } from './board';
import { matcherOf, wordsOf } from './query';
import type { Place } from './rows';
import type { SearchSummary } from './types';

export interface Search {
  summary: SearchSummary;
  /** Objects with just that name, then the others, each in the order of the plan. */
  places: Place[];
}

export function searchIn(board: Board, query: string): Search {
  const matches = matcherOf(query) ?? (() => false);
  const words = wordsOf(query);
  const [named, others]: [Place[], Place[]] = [[], []];
  const cards = new Map<string, number>();
  let hidden = 0;
  for (const [lane, view] of board.lanes.entries()) {
    let at = 0;
    for (const [offset, object] of board.objectsIn(lane).entries()) {
      if (!matches(object)) continue;
      if (!board.shows(object)) {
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
