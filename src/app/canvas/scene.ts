import { Position } from '@xyflow/react';
import type { CardView, Frame, LaneView } from '../../view/types';
import type { CardNode } from './Card';
import { describeCard } from './cardContent';
import { findCard } from './gaps';
import type { LinkEdge } from './LinkEdge';
import { CARD_HEIGHT, type CanvasLayout, type Point, type Span } from './layout';
import type { Stroke } from './strokes';
import type { Hold } from './useHold';
import { whereaboutsOf } from './whereabouts';

export interface SceneInput {
  swimlanes: readonly LaneView[];
  layout: CanvasLayout;
  window: Span;
  hold: Hold | undefined;
  standing: readonly Stroke[];
  active: readonly Stroke[];
  /** This card stays mounted outside the window, or the keyboard would lose its place. */
  focusedCard: string | undefined;
  /** The canvas is one stop for Tab: this card if it is mounted, or else the first in the window. */
  lastCard: string | undefined;
  /** `all`, or the one card that a pointer may drag. */
  draggable: string | undefined;
  /** Set while the lanes show both sides of a move. */
  frame: Frame | undefined;
}

export interface Scene {
  nodes: CardNode[];
  edges: LinkEdge[];
}

/** React Flow is given only the cards in the window, and those that its edges or the keyboard need. */
export function buildScene({
  swimlanes,
  layout,
  window,
  hold,
  standing,
  active,
  focusedCard,
  lastCard,
  draggable,
  frame,
}: SceneInput): Scene {
  const held = findCard(swimlanes, hold?.cardId);
  // The other cards make way for a held one.
  const shownIndex = (card: CardView, index: number): number => {
    if (!hold || !held || card.lane !== held.card.lane || hold.gap.lane !== card.lane) return index;
    if (index === held.index) return hold.gap.index;
    const without = index > held.index ? index - 1 : index;
    return without >= hold.gap.index ? without + 1 : without;
  };
  const positionOf = (card: CardView, index: number): Point => {
    const { x, y } = layout.positionOf(card.lane, shownIndex(card, index));
    return { x: frame && whereaboutsOf(card, frame).hasCrossed ? x + layout.crossing : x, y };
  };

  const mounted = new Map<CardView, number>();
  for (const { lane, start, end } of layout.windowOf(window)) {
    for (const [at, card] of (swimlanes[lane]?.cards.slice(start, end) ?? []).entries()) mounted.set(card, start + at);
  }
  for (const found of [held, findCard(swimlanes, focusedCard)]) if (found) mounted.set(found.card, found.index);

  const inReach = [...mounted.keys()];
  const tabStop = inReach.find(({ id }) => id === (focusedCard ?? lastCard)) ?? inReach[0];

  const edgeFor = (stroke: Stroke, isActive: boolean): LinkEdge | [] => {
    const { key } = stroke.edge;
    // Strokes are deferred, so their cards may be gone.
    const [from, to] = [stroke.edge.from, stroke.edge.to].map(({ card }) => findCard(swimlanes, card.id));
    if (!from || !to) return [];
    mounted.set(from.card, from.index).set(to.card, to.index);
    const ariaLabel = `From ${from.card.kind} to ${to.card.kind}`;
    const data = { stroke, isActive };
    return { id: `${key}\n${isActive}`, type: 'link', source: from.card.id, target: to.card.id, data, ariaLabel };
  };
  // The most important edges come first, and go on top. None is drawn while a held card shifts the others.
  const edges =
    hold || frame
      ? []
      : [...standing.flatMap((one) => edgeFor(one, false)).reverse(), ...active.flatMap((one) => edgeFor(one, true))];

  const nodes = [...mounted]
    .sort(([a], [b]) => a.lane - b.lane || a.offset - b.offset)
    .map(([card, index]): CardNode => {
      const isHeld = card === held?.card;
      const isDimmed = held && !hold?.releasedOn && card.lane !== held.card.lane;
      return {
        id: card.id,
        type: 'card',
        data: card,
        position: positionOf(card, index),
        // With its size and handles given, a node is never measured, and keeps the focus when it moves.
        width: layout.cardWidth,
        height: CARD_HEIGHT,
        measured: { width: layout.cardWidth, height: CARD_HEIGHT },
        handles: HANDLES,
        draggable: !frame && card.type !== 'more' && (draggable === 'all' || draggable === card.id),
        zIndex: isHeld ? 10 : 1,
        className: isHeld && !hold?.releasedOn ? 'held' : isDimmed ? 'dimmed' : undefined,
        ariaLabel: describeCard(card, swimlanes[card.lane]?.name ?? ''),
        domAttributes: {
          'aria-roledescription': 'card',
          'aria-describedby': 'canvas-keys',
          tabIndex: card === tabStop ? 0 : -1,
        },
      };
    });
  return { nodes, edges };
}

const HANDLES: CardNode['handles'] = [
  { type: 'source', position: Position.Bottom, x: 0, y: CARD_HEIGHT, width: 1, height: 1 },
  { type: 'target', position: Position.Top, x: 0, y: 0, width: 1, height: 1 },
];
