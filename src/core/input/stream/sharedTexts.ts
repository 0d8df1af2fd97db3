import type { Json } from '../../util/json';

/** The engine shares shorter strings by itself, and longer ones seldom repeat. */
const SHORTEST = 11;
const LONGEST = 80;
const SLOTS = 1024;

/** Hashing the whole text would cost more than a miss does. */
function slotOf(text: string): number {
  const { length } = text;
  return (
    (length * 961 + text.charCodeAt(length - 1) * 31 + text.charCodeAt(0) * 7 + text.charCodeAt(length >> 1) * 131) %
    SLOTS
  );
}

/**
 * Makes equal strings in freshly parsed objects one string. A dump repeats its versions, kinds, names and reasons so
 * often that this saves a third of its memory, and the collector's time for those.
 */
export class SharedTexts {
  private readonly recent = new Array<string>(SLOTS).fill('');

  shareIn(items: readonly Json[]): void {
    for (const item of items) this.visit(item);
  }

  private visit(value: Json | undefined): void {
    if (typeof value !== 'object' || value === null) return;
    if (Array.isArray(value)) {
      for (const item of value) this.visit(item);
      return;
    }
    for (const key in value) {
      const inner = value[key];
      if (typeof inner !== 'string') this.visit(inner);
      else if (inner.length >= SHORTEST && inner.length <= LONGEST) {
        const slot = slotOf(inner);
        const known = this.recent[slot];
        if (known === inner) value[key] = known;
        else this.recent[slot] = inner;
      }
    }
  }
}
