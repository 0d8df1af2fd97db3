import type { ReactElement } from 'react';
import type { LaneView } from '../../view/types';
import { countsOf } from '../canvas/laneCounts';
import { COLUMN_GAP, type Layout, MARGIN } from '../canvas/layout';
import { CardShape } from './card';
import type { Palette } from './palette';
import { type Ink, Text } from './shapes';
import { wrap, xmlSafe } from './text';

const TITLE_LEFT = MARGIN + 12;
const LINE_HEIGHT = 16;

/** The fill of the lane that is left out. */
export function Hatching({ palette }: { palette: Palette }): ReactElement {
  return (
    <pattern id="hatching" width={18} height={18} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
      <rect width={18} height={18} fill={palette.lane} />
      <rect width={9} height={18} fill={palette.canvas} />
    </pattern>
  );
}

interface Props {
  lane: LaneView;
  index: number;
  layout: Layout;
  palette: Palette;
}

export function LaneShape({ lane, index, layout, palette }: Props): ReactElement {
  const { top = 0, bottom = 0 } = layout.lanes[index] ?? {};
  // Edges to the first column run in the gutter on its left.
  const room = layout.positionOf(index, 0).x - TITLE_LEFT - COLUMN_GAP / 2 - 3;
  const linesOf = (text: string, ink: Ink): { text: string; ink: Ink }[] =>
    wrap(text, ink, room).map((line) => ({ text: line, ink }));
  const lines = [
    ...linesOf(lane.name, { size: 13, isBold: true, colour: palette.text }),
    ...countsOf(lane).flatMap((count) => linesOf(count, { size: 11.5, colour: palette.muted })),
  ];
  const firstLine = Math.min(top + 23, (top + bottom - (lines.length - 1) * LINE_HEIGHT) / 2);
  return (
    <g className="lane">
      <title>{xmlSafe(lane.name)}</title>
      <rect
        x={MARGIN + 0.5}
        y={top + 0.5}
        width={layout.width - 2 * MARGIN - 1}
        height={bottom - top - 1}
        rx={9.5}
        fill={lane.isExcluded ? 'url(#hatching)' : palette.lane}
        stroke={palette[lane.isExcluded ? 'line-strong' : 'line']}
        strokeDasharray={lane.isExcluded ? '3 3' : undefined}
      />
      {lines.map(({ text, ink }, at) => (
        <Text key={text} x={TITLE_LEFT} y={firstLine + at * LINE_HEIGHT} ink={ink}>
          {text}
        </Text>
      ))}
      {lane.cards.map((card, at) => (
        <CardShape
          key={card.id}
          card={card}
          laneName={lane.name}
          at={layout.positionOf(index, at)}
          width={layout.cardWidth}
          palette={palette}
        />
      ))}
    </g>
  );
}
