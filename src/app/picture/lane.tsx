import type { ReactElement } from 'react';
import type { LaneView, Wiring } from '../../view/types';
import { alarmOf, subtitleOf } from '../canvas/laneHeading';
import { LANE_PADDING, type Layout, MARGIN } from '../canvas/layout';
import { CardShape } from './card';
import type { Palette } from './palette';
import { At, label, row } from './shapes';
import { xmlSafe } from './text';

interface Props {
  lane: LaneView;
  index: number;
  layout: Layout;
  palette: Palette;
}

function faceOf(lane: LaneView, palette: Palette): string {
  const alarm = alarmOf(lane);
  return palette[alarm ? (`${alarm}-wash` as const) : lane.isExcluded ? 'canvas' : 'lane'];
}

/** What lies under the edges. */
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

/** What lies over them: the heading and the cards. */
export function LaneShape({ lane, index, layout, palette, reasons }: Props & Pick<Wiring, 'reasons'>): ReactElement {
  const pill = { fill: faceOf(lane, palette), height: 16, radius: 0, padding: 4 };
  const room = layout.width - 2 * (MARGIN + LANE_PADDING);
  const title = label(
    lane.name,
    { size: 13, isBold: true, colour: palette[alarmOf(lane) ?? 'text'], pill },
    room * 0.7,
  );
  const subtitle = label(subtitleOf(lane, reasons), { size: 11.5, colour: palette.muted, pill }, room - title.width);
  return (
    <g className="lane">
      <title>{xmlSafe(lane.name)}</title>
      <At
        x={MARGIN + LANE_PADDING - pill.padding}
        y={(layout.lanes[index]?.top ?? 0) + 15}
        piece={row([title, subtitle], 0)}
      />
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
