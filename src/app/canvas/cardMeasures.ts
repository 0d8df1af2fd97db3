import type { CSSProperties } from 'react';

/** In pixels. A tab sits on the card's top edge, and a tag on its bottom edge. */
export const CARD = {
  radius: 8,
  /** Measured inside the border of one pixel. */
  paddingLeft: 8,
  paddingRight: 3,
  /** How far the card behind a stack shows below it. */
  stackDepth: 4,
  titleSize: 11.5,
  nameSize: 11.5,
  tabSize: 10,
  tabHeight: 14,
  tabGap: 3,
  tagSize: 10,
  tagHeight: 14,
  tagRadius: 4,
  tagGap: 3,
  /** At each end of a tab or a tag. */
  badgePadding: 5,
};

/** The same measures as variables for card.css, such as `--card-radius`. Set them on an ancestor of the cards. */
export const CARD_VARIABLES: CSSProperties = Object.fromEntries(
  Object.entries(CARD).map(([name, pixels]) => [
    `--card-${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`,
    `${pixels}px`,
  ]),
);
