import { type Json, listAt } from '../../util/json';
import { decodeText } from '../../util/text';
import { valuesInBatch, YAML_ITEM } from '../batch';
import { type Layout, layoutOf } from '../layout';
import { Irregular, type ListFormat, type Stretch } from './listFormat';

const HEAD = 'apiVersion: v1\nitems:\n';
const TAIL = /(?<=\n)kind: List\n(?:metadata:\n(?: {2}\w+: "\d*"\n)+)?$/;

function stretchOf(documents: Json[] | undefined, layout: Layout): Stretch {
  const items = listAt(documents?.[0]);
  if (layout.hasStrayLine || items.length !== layout.starts.length) throw new Irregular();
  return { items, layout };
}

/** It leaves decoding to the workers. In Chromium, decoded text lingers until a full collection. */
const YAML_LIST: ListFormat = {
  isJson: false,
  head: HEAD,
  opening: YAML_ITEM,
  stepFor(bytes, keep) {
    const batch = bytes.slice();
    return {
      batch,
      take: (values, layout) => keep(stretchOf(values, layout ?? layoutOf(decodeText(batch), YAML_ITEM))),
    };
  },
  lastStretch(rest) {
    const end = rest.search(TAIL);
    if (end < 0) throw new Irregular();
    const text = rest.slice(0, end);
    return stretchOf(valuesInBatch(text), layoutOf(text, YAML_ITEM));
  },
};

export const yamlList = (start: string): ListFormat | undefined =>
  start.startsWith(HEAD + YAML_ITEM) ? YAML_LIST : undefined;
