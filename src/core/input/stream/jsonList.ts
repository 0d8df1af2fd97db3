import { isMapping, type Json, type Mapping, sameData, textAt } from '../../util/json';
import { parseJson, parsePlainJson } from '../../util/jsonText';
import { withImpliedType } from '../documentCollector';
import { splitJson } from '../splitJson';
import { Irregular } from './irregular';

/** A List in JSON, as far as its first chunk shows it. */
export interface JsonList {
  /** The text before the first item. */
  head: string;
  /** What each item's first line starts with, and no other line. */
  opening: string;
  /** The List's fields in `head`. The API server prints the kind first, and leaves it off the items. */
  known: Mapping;
}

/** A List up to its first item, as kubectl and `dump` print it. It captures that item's indent. */
const HEAD = /^\{[^[]*"items": ?\[\n(?=( *)\{)/;

function itemOf(text: string): Json {
  const json = text.slice(0, text.lastIndexOf(','));
  const isClosed = json.length + 1 === text.trimEnd().length;
  const value =
    parsePlainJson(json) ?? (splitJson({ text: json, line: 1 })?.[0]?.isTooDeep ? undefined : parseJson(json));
  if (value === undefined || !isClosed) throw new Irregular();
  return value;
}

export function jsonList(start: string): JsonList {
  const [head, indent = ''] = HEAD.exec(start) ?? [];
  const known = head && parsePlainJson(`${head}]}`);
  if (!head || !isMapping(known)) throw new Irregular();
  return { head, opening: `${indent}{`, known };
}

/** The items in a stretch of the List, and how many lines each takes. Each has a comma after it. */
export function itemsIn(text: string, { opening, known }: JsonList): { value: Json; lines: number }[] {
  const pieces: { text: string; lines: number }[] = [];
  let [start, lines] = [0, 0];
  // A search for the indented brace is several times slower than this look at each line.
  for (let end = text.indexOf('\n') + 1; end > 0; end = text.indexOf('\n', end) + 1) {
    lines++;
    if (text[end + opening.length - 1] !== '{' || !text.startsWith(opening, end)) continue;
    pieces.push({ text: text.slice(start, end), lines });
    [start, lines] = [end, 0];
  }
  pieces.push({ text: text.slice(start), lines });
  const values = withImpliedType(
    pieces.map((piece) => itemOf(piece.text)),
    known,
  );
  return pieces.map((piece, at) => ({ value: values[at] ?? null, lines: piece.lines }));
}

/** The last stretch of items, from the text after the last cut. Throws `Irregular` unless the List ends properly. */
export function lastStretch(rest: string, { head, opening, known }: JsonList): string {
  const end = rest.search(new RegExp(`\\n {0,${opening.length - 1}}\\]`));
  const text = head + rest.slice(end);
  const envelope = end < 0 || text.split('"items"').length > 2 ? undefined : parsePlainJson(text);
  if (
    !isMapping(envelope) ||
    !sameData(envelope.items, []) ||
    !textAt(envelope, 'kind').endsWith('List') ||
    !sameData({ ...envelope, ...known }, envelope)
  )
    throw new Irregular();
  return `${rest.slice(0, end)},`;
}
