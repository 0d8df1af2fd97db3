import { longest } from '../canvas/names';
import { measure } from '../canvas/ruler';

/** Fonts of similar width. Outside a browser, `system-ui` can be much wider. */
export const FONT_FAMILY = "Inter, 'Segoe UI', 'Helvetica Neue', Arial, sans-serif";

export interface Font {
  size: number;
  isBold?: boolean;
}

/** Characters that XML forbids, and those that reverse the direction of text. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\uFFFE\uFFFF]/gu;

export function xmlSafe(text: string): string {
  return text.replace(UNPRINTABLE, '\uFFFD');
}

/** Small text is hinted to whole pixels, and would measure differently from how a picture scales it. */
const RULER_SIZE = 100;

export function widthOf(text: string, { size, isBold }: Font): number {
  const width = measure(xmlSafe(text), `${isBold ? 600 : 400} ${RULER_SIZE}px ${FONT_FAMILY}`);
  return Math.round((width * size * 4) / RULER_SIZE) / 4;
}

/** As much of the text as fits, and all of the tail. */
export function shorten(text: string, font: Font, room: number, tail = ''): string {
  if (widthOf(text + tail, font) <= room) return text + tail;
  const letters = [...text];
  const cutAt = (length: number): string => `${letters.slice(0, length).join('').trimEnd()}…${tail}`;
  return cutAt(longest(letters.length - 1, (length) => widthOf(cutAt(length), font) <= room));
}
