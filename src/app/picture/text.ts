/** Named fonts of much the same width. Outside a browser, `system-ui` can be a far wider one. */
export const FONT_FAMILY = "Inter, 'Segoe UI', 'Helvetica Neue', Arial, sans-serif";

export interface Font {
  size: number;
  isBold?: boolean;
}

/** What XML forbids, and what would turn the text around it backwards. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\uFFFE\uFFFF]/gu;

export function xmlSafe(text: string): string {
  return text.replace(UNPRINTABLE, '\uFFFD');
}

/** Small text is hinted to whole pixels, and would measure differently from how a picture scales it. */
const RULER_SIZE = 100;
const ruler = document.createElement('canvas').getContext('2d');

export function widthOf(text: string, { size, isBold }: Font): number {
  if (!ruler) throw new Error('This browser cannot measure text.');
  ruler.font = `${isBold ? 600 : 400} ${RULER_SIZE}px ${FONT_FAMILY}`;
  return Math.round((ruler.measureText(xmlSafe(text)).width * size * 4) / RULER_SIZE) / 4;
}

/** As much of the text as fits, and all of the tail. */
export function shorten(text: string, font: Font, room: number, tail = ''): string {
  if (widthOf(text + tail, font) <= room) return text + tail;
  const letters = [...text];
  const cutAt = (length: number): string => `${letters.slice(0, length).join('').trimEnd()}…${tail}`;
  let fitting = 0;
  for (let most = letters.length - 1; fitting < most; ) {
    const middle = (fitting + most + 1) >> 1;
    if (widthOf(cutAt(middle), font) <= room) fitting = middle;
    else most = middle - 1;
  }
  return cutAt(fitting);
}

/** Breaks at spaces, into two lines at most. */
export function wrap(text: string, font: Font, room: number): string[] {
  const words = text.split(' ');
  let length = words.length;
  while (length > 1 && widthOf(words.slice(0, length).join(' '), font) > room) length--;
  return [words.slice(0, length), words.slice(length)]
    .filter((line) => line.length > 0)
    .map((line) => shorten(line.join(' '), font, room));
}
