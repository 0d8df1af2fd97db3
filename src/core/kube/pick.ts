import { isMapping, type Json } from '../util/json';
import type { Steps } from './fieldPath';
import { isNameLike, OMITTED } from './object';

/** Which parts of a value to keep. Whatever no shape names is dropped. */
export interface Shape {
  /**
   * `value` keeps a scalar that could be a name, `text` any string, and `presence` only the fact that a value is set.
   * Each keeps a mapping or a list, emptied if need be.
   */
  keeps?: 'value' | 'text' | 'presence';
  /** The shapes for this key's value, or for a list's items if the key is `[]`. */
  below(key: string, index?: number): readonly Shape[];
}

interface Branch extends Shape {
  children: Map<string | number, Branch>;
}

function branch(): Branch {
  const children = new Map<string | number, Branch>();
  const below = (key: string, index?: number): Shape[] =>
    [children.get(key), children.get(index ?? '*')].filter((child) => child !== undefined);
  return { children, below };
}

/** The shape that keeps what is at these paths. The step `[]` is every item, `*` every key, and a number one item. */
export function shapeOf(paths: readonly Steps[], keeps: Shape['keeps']): Shape {
  const root = branch();
  for (const path of paths) {
    let node = root;
    for (const step of path) {
      const child = node.children.get(step) ?? branch();
      node.children.set(step, child);
      node = child;
    }
    node.keeps = keeps;
  }
  return root;
}

/** A copy with only what the shapes keep. Items stay at their indexes, since evidence names them. */
export function picked(value: Json, shapes: readonly Shape[]): Json | undefined {
  if (shapes.length === 0) return undefined;
  const isWanted = shapes.some(({ keeps }) => keeps);
  const below = (key: string, index?: number): Shape[] => shapes.flatMap((shape) => shape.below(key, index));
  if (Array.isArray(value)) {
    const items = value.map((item, index) => picked(item, below('[]', index)));
    const kept = items.slice(0, items.findLastIndex((item) => item !== undefined) + 1);
    return kept.length > 0 || isWanted ? kept.map((item) => item ?? {}) : undefined;
  }
  if (isMapping(value)) {
    const entries = Object.entries(value).flatMap(([key, item]) => {
      const kept = picked(item, below(key));
      return kept === undefined ? [] : [[key, kept] as const];
    });
    return entries.length > 0 || isWanted ? Object.fromEntries(entries) : undefined;
  }
  if (typeof value === 'string' && shapes.some(({ keeps }) => keeps === 'text')) return value;
  if (!shapes.some(({ keeps }) => keeps === 'value')) return isWanted ? value && OMITTED : undefined;
  if (typeof value === 'bigint') return String(value);
  return typeof value === 'string' && !isNameLike(value) ? undefined : value;
}
