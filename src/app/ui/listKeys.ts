const PAGE = 10;
const STEPS: Partial<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE, PageUp: -PAGE };

/** Where an arrow or page key goes in a list. Undefined for other keys. */
export function indexAfter(key: string, index: number, count: number): number | undefined {
  const step = STEPS[key];
  return step && Math.max(0, Math.min(index + step, count - 1));
}
