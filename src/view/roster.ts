import type { Swimlanes } from './swimlanes';
import type { Roster } from './types';

/** What a page needs to put each sighting on its card. */
export function rosterOf(swimlanes: Swimlanes): Roster {
  const { planned } = swimlanes.analysis;
  const { move } = swimlanes.plan.assignment;
  return planned.map((object) => ({
    id: object.id,
    cardId: swimlanes.cardOf(object)?.id,
    isKept: move?.kept.has(object) ?? false,
  }));
}
