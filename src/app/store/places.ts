import { formatNumber } from '../../core/util/prose';
import type { Place, Places } from '../../view/types';

/** In the order in which a move takes an object through them. */
export const PLACES: Record<Place, string> = {
  source: 'in the source',
  both: 'in both',
  target: 'in the target',
  missing: 'missing from the target',
};

export const countsOf = (places: Places): [Place, number][] =>
  (Object.keys(PLACES) as Place[]).flatMap((place) => (places[place] ? [[place, places[place]]] : []));

export const describePlaces = (places: Places): string =>
  countsOf(places)
    .map(([place, count]) => `${formatNumber(count)} ${PLACES[place]}`)
    .join(', ');
