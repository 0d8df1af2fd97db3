import type { ReactElement } from 'react';
import type { CardView } from '../../view/types';
import { type CardContent, contentOf, describeCard } from '../canvas/cardContent';
import { CARD } from '../canvas/cardMeasures';
import { CARD_HEIGHT, type Point } from '../canvas/layout';
import { fitNames, splitKind } from '../canvas/names';
import { hueOf } from '../ui/hue';
import { changedBadge, countBadge, noteBadge, stepBadge, tagBadge, weightBadge } from './badges';
import type { Palette } from './palette';
import { At, row, Text } from './shapes';
import { shorten, widthOf, xmlSafe } from './text';

const [LEFT, RIGHT] = [CARD.paddingLeft + 1, CARD.paddingRight + 1];
const [TITLE_Y, NAME_Y] = [15.5, 30.5];
const TABS_LEFT = 8;

interface Props {
  card: CardView;
  content: CardContent;
  width: number;
  palette: Palette;
}

function Frame({ card: { type }, content: { alarm, isGreyed }, width, palette }: Props): ReactElement {
  const edge = palette[alarm ?? 'line-strong'];
  const fill = palette[isGreyed ? 'lane' : 'raised'];
  const box = { width: width - 1, height: CARD_HEIGHT - 1, rx: CARD.radius - 0.5, fill, stroke: edge };
  return (
    <>
      {type === 'stack' && <rect x={3.5} y={CARD.stackDepth + 0.5} {...box} />}
      <rect x={0.5} y={0.5} {...box} strokeDasharray={type === 'more' ? '3 3' : undefined} />
      {type === 'member' && (
        <path d={`M8,0a8,8 0 0 0 -8,8V${CARD_HEIGHT - 8}a8,8 0 0 0 8,8q-4,-1 -4,-8V8q0,-7 4,-8`} fill={edge} />
      )}
    </>
  );
}

function Tabs({ card, content, width, palette }: Props): ReactElement {
  const { tags, changed } = content;
  const first = [
    changed !== undefined && changedBadge(changed, palette),
    ...tags.map(({ text }) => tagBadge(text, palette)),
  ];
  const last = card.type === 'stack' ? countBadge(card.count, palette) : undefined;
  const end = width - RIGHT - (last?.width ?? 0);
  const note = noteBadge(card, content, palette, end - TABS_LEFT - row(first, CARD.tabGap).width - 2 * CARD.tabGap);
  return (
    <>
      <At x={TABS_LEFT} y={0} piece={row([...first, note], CARD.tabGap)} />
      {last && <At x={end} y={0} piece={last} />}
    </>
  );
}

function Body({ card, content: { title, names, steps, weight }, width, palette }: Props): ReactElement {
  const font = { size: CARD.titleSize, isBold: true };
  const place = steps && <At x={TABS_LEFT} y={CARD_HEIGHT} piece={stepBadge(steps, palette)} />;
  if (card.type === 'more')
    return (
      <>
        <Text x={LEFT} y={(TITLE_Y + NAME_Y) / 2} ink={{ ...font, colour: palette.text }}>
          {title}
        </Text>
        {place}
      </>
    );
  const room = width - LEFT - RIGHT;
  const titleInk = { ...font, colour: palette.hues.get(hueOf(card.group)) ?? palette.muted };
  const nameInk = { size: CARD.nameSize, colour: palette.muted };
  const [head, tail] = splitKind(title);
  const weighing = weight && weightBadge(weight, palette);
  return (
    <>
      <Text x={LEFT} y={TITLE_Y} ink={titleInk}>
        {shorten(head, titleInk, room, tail)}
      </Text>
      <Text x={LEFT} y={NAME_Y} ink={nameInk}>
        {fitNames(names, card.count, (text) => widthOf(text, nameInk) <= room)}
      </Text>
      {place}
      {weighing && <At x={width - RIGHT - weighing.width} y={CARD_HEIGHT} piece={weighing} />}
    </>
  );
}

export function CardShape({
  at,
  laneName,
  ...rest
}: Omit<Props, 'content'> & { at: Point; laneName: string }): ReactElement {
  const props = { ...rest, content: contentOf(rest.card) };
  return (
    <g className="card" transform={`translate(${at.x} ${at.y})`}>
      <title>{xmlSafe(describeCard(rest.card, laneName))}</title>
      <Frame {...props} />
      <Tabs {...props} />
      <Body {...props} />
    </g>
  );
}
