import type { ReactElement } from 'react';
import type { LaneView, Wiring } from '../../view/types';
import { alarmOf, laneHeadingOf } from '../canvas/laneHeading';
import { type CanvasLayout, MARGIN } from '../canvas/layout';
import { CardShape } from './card';
import type { Palette } from './palette';
import { At, type Drawn, type Ink, label, row } from './shapes';
import { widthOf, xmlSafe } from './text';
import { wrap } from './wrap';

const [INSET, LINE_HEIGHT] = [12, 14.5];

interface Props {
  lane: LaneView;
  index: number;
  layout: CanvasLayout;
  palette: Palette;
}

function faceOf(lane: LaneView, palette: Palette): string {
  const alarm = alarmOf(lane);
  return palette[alarm ? (`${alarm}-wash` as const) : lane.isExcluded ? 'canvas' : 'lane'];
}

/** The lane's background, which is drawn under the edges. */
export function LaneGround({ lane, index, layout, palette }: Props): ReactElement {
  const { top = 0, bottom = 0 } = layout.lanes[index] ?? {};
  return (
    <rect
      x={MARGIN + 0.5}
      y={top + 0.5}
      width={layout.width - 2 * MARGIN - 1}
      height={bottom - top - 1}
      rx={9.5}
      fill={faceOf(lane, palette)}
      stroke={palette[alarmOf(lane) ?? (lane.isExcluded ? 'line-strong' : 'line')]}
      strokeDasharray={lane.isExcluded ? '3 3' : undefined}
    />
  );
}

/** The lane's heading and cards, which are drawn over the edges. */
export function LaneShape({ lane, index, layout, palette, reasons }: Props & Pick<Wiring, 'reasons'>): ReactElement {
  const { top = 0, bottom = 0 } = layout.lanes[index] ?? {};
  const { size, reason } = laneHeadingOf(lane, reasons);
  const [title, plain] = [
    { size: 13, isBold: true, colour: palette[alarmOf(lane) ?? 'text'] },
    { size: 11, colour: palette.muted },
  ];
  const linesOf = (text: string, ink: Ink): Drawn[] =>
    wrap(text.split(' '), (one) => widthOf(one, ink), layout.gutter - INSET).map((line) => label(line, ink));
  const lines =
    lane.cards.length > 0
      ? [...linesOf(lane.name, title), ...linesOf(size, plain), ...linesOf(reason, plain)]
      : [row([label(lane.name, { ...plain, isBold: true }), label(size, plain)], 6)];
  return (
    <g className="lane">
      <title>{xmlSafe(lane.name)}</title>
      {lines.map((piece, at) => {
        const y = top + (lane.cards.length > 0 ? 18 : 13) + at * LINE_HEIGHT;
        return y < bottom - LINE_HEIGHT / 2 && <At key={y} x={MARGIN + INSET} y={y} piece={piece} />;
      })}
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
