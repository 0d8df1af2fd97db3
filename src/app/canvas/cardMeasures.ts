import type { CSSProperties } from 'react';

/** In pixels. A tab sits on the card's top edge, and a tag on its bottom edge. */
export const CARD = {
  radius: 8,
  /** Inside its border of one pixel. */
  paddingLeft: 9,
  paddingRight: 5,
  /** How far the card behind a stack shows below it. */
  stackDepth: 4,
  titleSize: 12.5,
  /** Kinds differ at the end, so a long one shrinks to this before it is cut. */
  minTitleSize: 9.5,
  nameSize: 12,
  tabSize: 10,
  tabHeight: 14,
  tabGap: 3,
  tagSize: 10.5,
  tagHeight: 14,
  tagRadius: 4,
  tagGap: 3,
  /** At each end of a tab or a tag. */
  badgePadding: 5,
};

/** The same for card.css, as `--card-radius` and so on. They go on an element around the cards. */
export const CARD_VARIABLES: CSSProperties = Object.fromEntries(
  Object.entries(CARD).map(([name, pixels]) => [
    `--card-${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`,
    `${pixels}px`,
  ]),
);
