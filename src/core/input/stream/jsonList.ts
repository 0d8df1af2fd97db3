import { isMapping, type Json, sameData, textAt } from '../../util/json';
import { parseJson, parseRoughJson } from '../../util/jsonText';
import { isPlain } from '../../util/plainJson';
import { decodeText } from '../../util/text';
import { layoutOf } from '../layout';
import { splitJson } from '../splitJson';
import { Irregular, type ListFormat, type Stretch } from './listFormat';

/** A List up to its first item, as kubectl and `dump` print it. It captures that item's indent. */
const HEAD = /^\{[^[]*"items": ?\[\n(?=( *)\{)/;

/** For an item that is deep or has a long integer. */
function exactItem(text: string): Json {
  const value = splitJson({ text, line: 1 })?.[0]?.isTooDeep ? undefined : parseJson(text);
  if (value === undefined) throw new Irregular();
  return value;
}

/** Each item in the text has a comma after it. */
function stretchOf(text: string, opening: string): Stretch {
  const layout = layoutOf(text, opening);
  const { starts } = layout;
  const values = parseRoughJson(`[${text}0]`);
  if (!Array.isArray(values) || values.length !== starts.length + 1) throw new Irregular();
  const items = starts.map(({ offset }, at) => {
    const value = values[at] ?? null;
    return isPlain(value)
      ? value
      : exactItem(
          text
            .slice(offset, starts[at + 1]?.offset)
            .trimEnd()
            .slice(0, -1),
        );
  });
  return { items, layout };
}

/** It has no batches for workers, since taking their answers in would cost as much as parsing. */
export function jsonList(start: string): ListFormat | undefined {
  const [head, indent = ''] = HEAD.exec(start) ?? [];
  if (!head) return undefined;
  const opening = `${indent}{`;
  return {
    isJson: true,
    head,
    opening,
    stepFor(bytes, keep) {
      const stretch = stretchOf(decodeText(bytes), opening);
      return { take: () => keep(stretch) };
    },
    finish(rest, keep) {
      const end = rest.search(new RegExp(`\\n {0,${indent.length}}\\]`));
      const text = head + rest.slice(end);
      const envelope = end < 0 || text.split('"items"').length > 2 ? undefined : parseRoughJson(text);
      if (
        !isMapping(envelope) ||
        !isPlain(envelope) ||
        !sameData(envelope.items, []) ||
        !textAt(envelope, 'kind').endsWith('List')
      )
        throw new Irregular();
      keep(stretchOf(`${rest.slice(0, end)},`, opening));
      return envelope;
    },
  };
}
