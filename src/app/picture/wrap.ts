import { longest } from '../canvas/names';

/** Fills lines with whole items, and loses nothing. An item is broken only if no line could hold it. */
export function wrap(items: readonly string[], widthOf: (text: string) => number, room: number): string[] {
  const lines: string[] = [];
  const space = widthOf(' ');
  let left = 0;
  for (const item of items) {
    const width = widthOf(item);
    if (lines.length > 0 && space + width <= left) {
      lines.push(`${lines.pop()} ${item}`);
      left -= space + width;
      continue;
    }
    const letters = [...item];
    while (width > room && letters.length > 0) {
      const fitting = longest(
        Math.min(letters.length, room),
        (length) => widthOf(letters.slice(0, length).join('')) <= room,
      );
      lines.push(letters.splice(0, Math.max(1, fitting)).join(''));
    }
    if (width <= room) lines.push(item);
    left = room - widthOf(lines.at(-1) ?? '');
  }
  return lines;
}
