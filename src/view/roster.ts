import type { Swimlanes } from './swimlanes';
import type { Roster } from './types';

/** Maps the planned objects to their cards, so that the page can follow a live move. */
export function rosterOf(swimlanes: Swimlanes): Roster {
  const { planned } = swimlanes.analysis;
  const { move } = swimlanes.plan.assignment;
  return planned.map((object) => ({
    id: object.id,
    cardId: swimlanes.cardOf(object)?.id,
    isKept: move?.kept.has(object) ?? false,
  }));
}
