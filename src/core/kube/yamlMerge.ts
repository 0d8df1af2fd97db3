import {
  defineMappingTag,
  defineScalarTag,
  defineSequenceTag,
  EVENT_ID,
  type Event,
  getScalarValue,
  mapTag,
  NOT_RESOLVED,
  SCALAR_STYLE,
  type Schema,
  seqTag,
} from 'js-yaml';
import { PREFIX } from './yamlSchema';

const BAD_MERGE = '<< needs a mapping, or a list of mappings that is written in place';
export const TOO_MUCH_DATA = 'its aliases refer to themselves or expand to too much data';

/** An unquoted `<<`, until it is known to be a key. */
class MergeKey {}

const isPlainMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof MergeKey);

/** The value of a node, for a `<<` that turned out not to be a key. */
export const withoutMergeKey = (value: unknown): unknown => (value instanceof MergeKey ? '<<' : value);

/** With these tags a `<<` merges too, even in quotes. */
const MERGE_TAGS = ['!', '!!merge', `!<${PREFIX}merge>`];

export function untagMergeKeys(events: readonly Event[], source: string): void {
  for (const event of events) {
    if (event.type !== EVENT_ID.SCALAR || event.tagStart < 0) continue;
    if (MERGE_TAGS.includes(source.slice(event.tagStart, event.tagEnd)) && getScalarValue(source, event) === '<<')
      Object.assign(event, { tagStart: -1, tagEnd: -1, style: SCALAR_STYLE.PLAIN });
  }
}

/**
 * Adds `<<` as kubectl reads it: unlike in the YAML specification, it overwrites the keys before it. In a list of
 * merges the first wins. The schema is for one text, since it counts the merged keys against `allowance`.
 */
export function withMerges(schema: Schema, allowance: number): Schema {
  let room = allowance;
  /** A value that is seen a second time came from an alias. */
  const seen = new WeakSet<object>();
  const placed = (value: unknown): unknown => {
    if (Array.isArray(value) || value instanceof MergeKey) seen.add(value);
    return withoutMergeKey(value);
  };
  const merge = (target: Record<string, unknown>, value: unknown): string => {
    const sources: unknown[] = Array.isArray(value) && !seen.has(value) ? value.toReversed() : [value];
    placed(value);
    if (!sources.every(isPlainMapping)) return BAD_MERGE;
    for (const source of sources) {
      const entries = Object.entries(source);
      room -= entries.length;
      if (room < 0) return TOO_MUCH_DATA;
      for (const [key, item] of entries) mapTag.addPair(target, key, item);
    }
    return '';
  };
  const merging = (name: string, matchByTagPrefix: boolean) => [
    defineMappingTag(name && `${name}map`, {
      ...mapTag,
      matchByTagPrefix,
      addPair: (target, key, value) =>
        key instanceof MergeKey && !seen.has(key)
          ? merge(target, value)
          : mapTag.addPair(target, withoutMergeKey(key), placed(value)),
    }),
    defineSequenceTag(name && `${name}seq`, {
      ...seqTag,
      matchByTagPrefix,
      addItem: (list, item, index) => seqTag.addItem(list, placed(item), index),
    }),
  ];
  return schema.withTags(
    // Under the name of the merge tag, js-yaml would do the merging itself.
    defineScalarTag('!merge-key', {
      implicit: true,
      identify: () => false,
      implicitFirstChars: ['<'],
      resolve: (source) => (source === '<<' ? new MergeKey() : NOT_RESOLVED),
    }),
    merging(PREFIX, false),
    schema.lookupMappingTag('!') ? merging('', true) : [],
  );
}
