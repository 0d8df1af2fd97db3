import type { ReactElement } from 'react';
import type { Point } from '../canvas/layout';
import { type Font, shorten, widthOf, xmlSafe } from './text';

/** Something to be put in a row. It is drawn from its left edge, around y = 0. */
export interface Drawn {
  width: number;
  shape: ReactElement;
}

export interface Ink extends Font {
  colour: string;
}

/** Half the height of a capital. `dominant-baseline` would do it, but not every viewer knows that. */
const BASELINE = 0.36;
const ICON_GAP = 3;

/** `textLength` keeps the measured width even if the viewer has another font. */
export function Text({ x, y, ink, children }: Point & { ink: Ink; children: string }): ReactElement {
  return (
    <text
      x={x}
      y={y + Math.round(ink.size * BASELINE * 2) / 2}
      fill={ink.colour}
      fontSize={ink.size}
      fontWeight={ink.isBold ? 600 : undefined}
      textLength={widthOf(children, ink)}
      lengthAdjust="spacingAndGlyphs"
    >
      {xmlSafe(children)}
    </text>
  );
}

export interface LabelLook extends Ink {
  /** Draws an icon of that size, to go before the text. */
  icon?: (size: number) => ReactElement;
  pill?: { fill: string; height: number; radius: number; padding: number };
}

export function label(text: string, look: LabelLook, room = Number.POSITIVE_INFINITY): Drawn {
  const { icon, pill, size, colour } = look;
  const padding = pill?.padding ?? 0;
  const start = padding + (icon ? size + (text ? ICON_GAP * (pill ? 1 : 2) : 0) : 0);
  const shown = shorten(text, look, room - start - padding);
  const width = start + widthOf(shown, look) + padding;
  const shape = (
    <>
      {pill && <rect y={-pill.height / 2} width={width} height={pill.height} rx={pill.radius} fill={pill.fill} />}
      {icon && (
        <g transform={`translate(${padding} ${-size / 2})`} color={colour}>
          {icon(size)}
        </g>
      )}
      {shown && (
        <Text x={start} y={0} ink={look}>
          {shown}
        </Text>
      )}
    </>
  );
  return { width, shape };
}

export function row(pieces: readonly (Drawn | false | undefined)[], gap: number): Drawn {
  let x = 0;
  const shapes = pieces.map((piece) => {
    if (!piece) return null;
    const left = x;
    x += piece.width + gap;
    return <At key={left} x={left} y={0} piece={piece} />;
  });
  return { width: Math.max(0, x - gap), shape: <>{shapes}</> };
}

/** The pieces in as many rows as they need. */
export function rows(pieces: readonly (Drawn | false | undefined)[], gap: number, room: number): Drawn[] {
  const lines: Drawn[][] = [];
  for (const piece of pieces) {
    if (!piece) continue;
    const last = lines.at(-1);
    if (last && row([...last, piece], gap).width <= room) last.push(piece);
    else lines.push([piece]);
  }
  return lines.map((line) => row(line, gap));
}

export function At({ x, y, piece: { shape } }: Point & { piece: Drawn }): ReactElement {
  return x === 0 && y === 0 ? shape : <g transform={`translate(${x} ${y})`}>{shape}</g>;
}
