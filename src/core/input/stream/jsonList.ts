import { isMapping, type Json, sameData, textAt } from '../../util/json';
import { parseJson, parsePlainJson } from '../../util/jsonText';
import { withImpliedType } from '../documentCollector';
import { splitJson } from '../splitJson';
import { Irregular, type ListForm } from './listForm';

/** A List up to its first item, as kubectl and `dump` print it. It captures that item's indent. */
const HEAD = /^\{[^[]*"items": ?\[\n(?=( *)\{)/;

/** Each item in a stretch has a comma after it. */
function itemOf(text: string): Json {
  const json = text.slice(0, text.lastIndexOf(','));
  const isClosed = json.length + 1 === text.trimEnd().length;
  const value =
    parsePlainJson(json) ?? (splitJson({ text: json, line: 1 })?.[0]?.isTooDeep ? undefined : parseJson(json));
  if (value === undefined || !isClosed) throw new Irregular();
  return value;
}

export function jsonList(start: string): ListForm | undefined {
  const [head, indent = ''] = HEAD.exec(start) ?? [];
  // The API server prints the List's kind before the items, and leaves it off them.
  const known = head && parsePlainJson(`${head}]}`);
  if (!head || !isMapping(known)) return undefined;
  return {
    isJson: true,
    head,
    opening: `${indent}{`,
    mayStand: () => true,
    stepFor: (_, items, keep) => ({ take: () => keep(withImpliedType(items.map(itemOf), known)) }),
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
      return `${rest.slice(0, end)},`;
    },
  };
}
