import { isMapping, type Json, type Mapping, sameData, textAt } from '../../util/json';
import { parseJson, parsePlainJson } from '../../util/jsonText';
import { decodeText } from '../../util/text';
import { withImpliedType } from '../documentCollector';
import { layoutOf } from '../layout';
import { splitJson } from '../splitJson';
import { Irregular, type ListFormat, type Stretch } from './listFormat';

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

/** Each item in the text has a comma after it. */
function stretchOf(text: string, opening: string, known: Mapping): Stretch {
  const layout = layoutOf(text, opening);
  const { starts } = layout;
  const items = starts.map(({ offset }, at) => itemOf(text.slice(offset, starts[at + 1]?.offset)));
  return { layout, items: withImpliedType(items, known) };
}

/** It has no batches for workers, since taking their answers in would cost as much as parsing. */
export function jsonList(start: string): ListFormat | undefined {
  const [head, indent = ''] = HEAD.exec(start) ?? [];
  // The API server prints the kind first, and leaves it off the items.
  const known = head && parsePlainJson(`${head}]}`);
  if (!head || !isMapping(known)) return undefined;
  const opening = `${indent}{`;
  return {
    isJson: true,
    head,
    opening,
    stepFor(bytes, keep) {
      const stretch = stretchOf(decodeText(bytes), opening, known);
      return { take: () => keep(stretch) };
    },
    lastStretch(rest) {
      const end = rest.search(new RegExp(`\\n {0,${indent.length}}\\]`));
      const text = head + rest.slice(end);
      const envelope = end < 0 || text.split('"items"').length > 2 ? undefined : parsePlainJson(text);
      if (
        !isMapping(envelope) ||
        !sameData(envelope.items, []) ||
        !textAt(envelope, 'kind').endsWith('List') ||
        !sameData({ ...envelope, ...known }, envelope)
      )
        throw new Irregular();
      return stretchOf(`${rest.slice(0, end)},`, opening, known);
    },
  };
}
