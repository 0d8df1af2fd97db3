import { MAX_DEPTH } from '../kube/yaml';
import { cutAt, type TextSpan } from './split';

export interface JsonValue extends TextSpan {
  /** The objects in its `items`, or in the value itself if it is an array. */
  items: TextSpan[];
  /** The text without the items. */
  envelope: string;
  isTooDeep: boolean;
}

/** Cuts concatenated JSON into values, or gives up on anything else. The last value may be unfinished. */
export function splitJson(document: TextSpan): JsonValue[] | undefined {
  const { text } = document;
  const starts: number[] = [];
  /** For each value, the start and end of each of its items. */
  const itemEdges: number[][] = [];
  const tooDeep = new Set<number>();
  let depth = 0;
  let itemDepth = -1;
  let itemStart = 0;
  let lastString = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '{' || char === '[') {
      if (depth === 0) {
        starts.push(at);
        itemEdges.push([]);
      }
      if (depth === itemDepth) itemStart = at;
      if (char === '[' && (depth === 0 || (depth === 1 && text.startsWith('"items"', lastString)))) {
        itemDepth = depth + 1;
      }
      if (++depth > MAX_DEPTH) tooDeep.add(starts.length - 1);
    } else if (char === '}' || char === ']') {
      if (--depth < 0) return undefined;
      if (depth === itemDepth) itemEdges.at(-1)?.push(itemStart, at + 1);
      if (depth < itemDepth) itemDepth = -1;
    } else if (depth === 0) {
      if (char !== ' ' && char !== '\n' && char !== '\t') return undefined;
    } else if (char === '"') {
      lastString = at;
      at = endOfString(text, at);
    }
  }
  return cutAt(document, starts).map((value, index) => {
    const edges = (itemEdges[index] ?? []).map((offset) => offset - (starts[index] ?? 0));
    const envelope = value.text.slice(0, edges[0]) + value.text.slice(edges.at(-1) ?? value.text.length);
    const items = cutAt(value, edges).filter((_, edge) => edge % 2 === 0);
    return { ...value, items, envelope, isTooDeep: tooDeep.has(index) };
  });
}

function endOfString(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let slashes = 0;
    while (text[at - 1 - slashes] === '\\') slashes++;
    if (slashes % 2 === 0) return at;
  }
  return text.length;
}
