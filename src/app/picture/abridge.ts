import { counted } from '../../core/util/prose';
import type { LaneView } from '../../view/types';

/** Beyond these limits a PNG would have to be scaled down, or drawing would stall the page. */
export const MAX_LANES = 60;
const MAX_CARDS = 800;

export interface Abridged {
  lanes: readonly LaneView[];
  /** An empty lane that stands for the omitted ones. */
  gap: LaneView | undefined;
}

/** Keeps the first lanes and the last, and counts those between. */
export function abridge(swimlanes: readonly LaneView[]): Abridged {
  const last = swimlanes.at(-1);
  let cards = last?.cards.length ?? 0;
  const kept = swimlanes.slice(0, -1).findIndex((lane, index) => {
    cards += lane.cards.length;
    return index + 1 >= MAX_LANES || (index > 1 && cards > MAX_CARDS);
  });
  if (kept < 0 || !last) return { lanes: swimlanes, gap: undefined };
  const skipped = swimlanes.slice(kept, -1);
  const names = new Set([skipped[0]?.name, skipped.at(-1)?.name]);
  const sum = (field: 'count' | 'hidden'): number => skipped.reduce((total, lane) => total + lane[field], 0);
  const gap = {
    name: `Not drawn: ${[...names].join(' to ')} (${counted(skipped.length, 'lane')})`,
    ...{ count: sum('count'), hidden: sum('hidden'), isExcluded: true, isAtRisk: false, cards: [] },
  };
  return { lanes: [...swimlanes.slice(0, kept), gap, last], gap };
}
