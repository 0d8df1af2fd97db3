import { counted } from '../../core/util/prose';
import type { ProblemText, ProblemTexts } from '../../view/types';
import { SeverityIcon } from '../ui/Severity';
import type { Line } from './heading';
import type { Palette } from './palette';
import { At, type Ink, label } from './shapes';
import { widthOf } from './text';
import { wrap } from './wrap';

const INDENT = 20;
const LINE_HEIGHT = 18;
/** A longer line of prose is hard to read. A list of names may take the whole width. */
const MAX_MEASURE = 980;

const gap = (height: number): Line => ({ piece: { width: 0, shape: <g /> }, height });

function paragraph(items: readonly string[], ink: Ink, room: number): Line[] {
  return wrap(items, (text) => widthOf(text, ink), room - INDENT).map((text) => {
    const piece = label(text, ink);
    return {
      piece: { width: INDENT + piece.width, shape: <At x={INDENT} y={0} piece={piece} /> },
      height: LINE_HEIGHT,
    };
  });
}

function linesOf({ severity, title, entries }: ProblemText, palette: Palette, room: number): Line[] {
  const colour = palette[severity === 'note' ? 'muted' : severity];
  const prose = (text: string, ink: Ink): Line[] => paragraph(text.split(' '), ink, Math.min(room, MAX_MEASURE));
  const [plain, muted] = [palette.text, palette.muted].map((colour) => ({ size: 12, colour })) as [Ink, Ink];
  const icon = label('', { size: 13, colour, icon: (size) => <SeverityIcon severity={severity} size={size} /> });
  const heading = prose(title, { size: 13, isBold: true, colour }).map(({ piece, height }, at) => ({
    height,
    piece: {
      ...piece,
      shape: (
        <>
          {at === 0 && icon.shape}
          {piece.shape}
        </>
      ),
    },
  }));
  const list = (names: readonly string[]): string[] =>
    names.map((name, at) => (at + 1 < names.length ? `${name},` : name));
  const told = entries.flatMap(({ sentence, objects }) => {
    const [first = '', ...others] = objects;
    if (sentence === undefined) return paragraph(list(objects), muted, room);
    return [
      gap(4),
      ...paragraph([first], { ...plain, isBold: true }, room),
      ...prose(sentence, plain),
      ...(others.length > 0 ? paragraph(['Likewise:', ...list(others)], muted, room) : []),
    ];
  });
  return [gap(12), ...heading, ...told];
}

/** The findings in words, since the reader of a picture cannot click a card. */
export function problemLines({ problems, omitted }: ProblemTexts, palette: Palette, room: number): Line[] {
  if (problems.length === 0) return [];
  const rest = `And ${counted(omitted, 'more finding')}, which moveorder check lists.`;
  return [
    { piece: label('Findings', { size: 14, isBold: true, colour: palette.text }), height: 20 },
    ...problems.flatMap((problem) => linesOf(problem, palette, room)),
    ...(omitted > 0 ? [gap(12), ...paragraph([rest], { size: 12, colour: palette.text }, room)] : []),
  ];
}
