import type { Json } from '../../util/json';

/** The engine shares shorter strings by itself, and longer ones seldom repeat. */
const SHORTEST = 11;
const LONGEST = 80;
/** Few enough to stay in the processor's cache. */
const REMEMBERED = 4000;

/**
 * Makes equal strings in freshly parsed objects one string. A dump repeats its versions, kinds, names and reasons so
 * often that this saves a third of its memory, and the collector's time for those.
 */
export class SharedTexts {
  private readonly recent = new Map<string, string>();

  shareIn(items: readonly Json[]): void {
    if (this.recent.size > REMEMBERED) this.recent.clear();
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
        const known = this.recent.get(inner);
        if (known === undefined) this.recent.set(inner, inner);
        else value[key] = known;
      }
    }
  }
}
