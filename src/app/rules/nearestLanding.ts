import type { CollisionDetection } from '@dnd-kit/core';

/**
 * Picks the row whose place is nearest to the dragged rule. Comparing centres would not do: Everything else is so
 * tall that a rule coming up from Last would skip the end of First.
 */
export const nearestLanding: CollisionDetection = ({ active, collisionRect, droppableRects }) => {
  const home = droppableRects.get(active.id)?.top ?? 0;
  return Array.from(droppableRects, ([id, { top, bottom }]) => ({
    id,
    data: { value: Math.abs(top > home ? collisionRect.bottom - bottom : collisionRect.top - top) },
  })).sort((a, b) => a.data.value - b.data.value);
};
