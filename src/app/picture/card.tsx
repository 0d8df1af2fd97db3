import type { ReactElement } from 'react';
import { counted, formatNumber } from '../../core/util/prose';
import type { CardView } from '../../view/types';
import { describeCard } from '../canvas/Card';
import { CARD_HEIGHT, type Point } from '../canvas/layout';
import { keptOf, splitNames, stepsOf } from '../canvas/wording';
import { hueOf } from '../ui/hue';
import { alarmOf, changedBadge, countBadge, keptBadge, noteBadge, stepBadge, weightBadge } from './badges';
import type { Palette } from './palette';
import { At, type Ink, row, Text } from './shapes';
import { shorten, widthOf, xmlSafe } from './text';

const [LEFT, RIGHT] = [10, 6];
const [KIND_Y, NAME_Y] = [18, 36];
const [KIND_SIZE, MIN_KIND_SIZE] = [12.5, 9.5];
const TAB_GAP = 3;

interface Props {
  card: CardView;
  width: number;
  palette: Palette;
}

function Frame({ card, width, palette }: Props): ReactElement {
  const alarm = alarmOf(card);
  const edge = palette[alarm ?? 'line-strong'];
  const face = palette[card.exclusion && !card.exclusion.unexpected ? 'lane' : 'raised'];
  const box = { width: width - 1, height: CARD_HEIGHT - 1, rx: 7.5, fill: face, stroke: edge };
  return (
    <>
      {card.type === 'stack' && <rect x={3.5} y={4.5} {...box} />}
      <rect x={0.5} y={0.5} {...box} strokeDasharray={card.type === 'more' ? '3 3' : undefined} />
      {card.type === 'member' && (
        <path d={`M8,0a8,8 0 0 0 -8,8V${CARD_HEIGHT - 8}a8,8 0 0 0 8,8q-4,-1 -4,-8V8q0,-7 4,-8`} fill={edge} />
      )}
    </>
  );
}

function Tabs({ card, width, palette }: Props): ReactElement {
  const { changed, count, type } = card;
  const steps = stepsOf(card);
  const first = [
    !!steps && stepBadge(steps, palette),
    changed > 0 && changedBadge(changed < count ? formatNumber(changed) : '', palette),
  ];
  const last = row([type === 'stack' && countBadge(count, palette)], 0);
  const end = width - RIGHT - last.width;
  const note = noteBadge(card, palette, end - 8 - row(first, TAB_GAP).width - 2 * TAB_GAP);
  return (
    <>
      <At x={8} y={0} piece={row([...first, note], TAB_GAP)} />
      {type === 'stack' && <At x={end} y={0} piece={last} />}
    </>
  );
}

/** Kinds differ at the end, so a long one shrinks before it is cut. */
function Kind({ card: { kind, group }, width, palette }: Props): ReactElement {
  const room = width - LEFT - RIGHT;
  const fitting = Math.floor((10 * KIND_SIZE * (room - 1)) / widthOf(kind, { size: KIND_SIZE, isBold: true })) / 10;
  const size = Math.max(MIN_KIND_SIZE, Math.min(KIND_SIZE, fitting));
  const ink = { size, isBold: true, colour: palette.hues.get(hueOf(group)) ?? palette.muted };
  return (
    <Text x={LEFT} y={KIND_Y} ink={ink}>
      {shorten(kind, ink, room)}
    </Text>
  );
}

function Names({ card, width, palette }: Props): ReactElement {
  const tags = row(
    [card.kept > 0 && keptBadge(keptOf(card), palette), !card.exclusion && weightBadge(card.weight, palette)],
    4,
  );
  const end = width - RIGHT - tags.width;
  const ink: Ink = { size: 12, colour: palette.muted };
  const [head, tail] = splitNames(card);
  return (
    <>
      <Text x={LEFT} y={NAME_Y} ink={ink}>
        {shorten(head, ink, end - LEFT - 3, tail)}
      </Text>
      <At x={end} y={NAME_Y} piece={tags} />
    </>
  );
}

function Rest({ card, palette }: Props): ReactElement {
  return (
    <Text x={LEFT} y={(KIND_Y + NAME_Y) / 2} ink={{ size: KIND_SIZE, isBold: true, colour: palette.text }}>
      {counted(card.count, 'more object')}
    </Text>
  );
}

export function CardShape({ at, laneName, ...props }: Props & { at: Point; laneName: string }): ReactElement {
  const { card } = props;
  return (
    <g className="card" transform={`translate(${at.x} ${at.y})`}>
      <title>{xmlSafe(describeCard(card, laneName))}</title>
      <Frame {...props} />
      <Tabs {...props} />
      {card.type === 'more' ? (
        <Rest {...props} />
      ) : (
        <>
          <Kind {...props} />
          <Names {...props} />
        </>
      )}
    </g>
  );
}
