import {
  constructFromEvents,
  DEFAULT_SCALAR_STYLE_RULES,
  dump,
  EVENT_ID,
  type Event,
  parseEvents,
  SCALAR_STYLE,
  type ScalarStyleRule,
  type Schema,
  YAMLException,
} from 'js-yaml';
import type { Json } from '../util/json';
import { LEFT_UNESCAPED, printableData } from '../util/prose';
import { countLineBreaks } from '../util/text';
import { sourceWithSeparators, withPlainBreaks } from './yamlBreaks';
import { TOO_MUCH_DATA, untagMergeKeys, withMerges, withoutMergeKey } from './yamlMerge';
import { READ_SCHEMA, WRITE_SCHEMA } from './yamlSchema';
import { OTHER_TAGS, TEXT_TAGS } from './yamlTags';

export interface Fault {
  /** From 1, within the text that was parsed. */
  line: number;
  cause: string;
}

export type Parsed = { values: Json[]; hasAliases?: true; fault?: undefined } | { fault: Fault };

export const NO_BREAK_SPACES = 'it has no-break spaces, as text copied from a web page can; use plain spaces';

export const UNKNOWN_ALIAS = 'a value starts with * but names no anchor; quote it';

export const MAX_DEPTH = 100;
export const TOO_DEEP = 'it is nested more than 100 levels deep';

const MAX_REPAIRS = 200;
/** Aliases may stand for this many values beyond one per character of the text. */
const ALIAS_ALLOWANCE = 100_000;

const KNOWN_TAGS = READ_SCHEMA.withTags(TEXT_TAGS);
const ANY_TAGS = KNOWN_TAGS.withTags(OTHER_TAGS);

/** Parses YAML as kubectl does: its scalars, tags and merges, the last of repeated keys, and the indentation it forgives. */
export const parseYaml = (source: string): Parsed => parse(source, ANY_TAGS);

/** For Move Order's own files, where an unquoted `!word` is a mistake and must not turn into empty text. */
export const parseOwnYaml = (source: string): Parsed => parse(source, KNOWN_TAGS);

/** The same, where a repeated key must not drop the earlier one's rules in silence. */
export const parseRulesYaml = (source: string): Parsed => parse(source, KNOWN_TAGS, false);

function valuesIn(events: Event[], source: string, schema: Schema, json: boolean): Json[] {
  const mayMerge = source.includes('<<') && /<<['"]?\s*:/.test(source);
  if (!mayMerge) return constructFromEvents(events, { source, schema, json }) as Json[];
  untagMergeKeys(events, source);
  const merging = withMerges(schema, source.length + ALIAS_ALLOWANCE);
  return constructFromEvents(events, { source, schema: merging, json }).map(withoutMergeKey) as Json[];
}

function parse(source: string, schema: Schema, keysMayRepeat = true): Parsed {
  let text = source;
  let firstFault: Fault | undefined;
  for (let repairs = 0; ; repairs++) {
    try {
      // js-yaml counts one or two levels more, by style. With this margin no text within the limit is refused.
      const events = parseEvents(withPlainBreaks(text), { maxDepth: MAX_DEPTH + 2 });
      const values = valuesIn(events, sourceWithSeparators(events, text), schema, keysMayRepeat);
      if (!text.includes('&') || !events.some(({ type }) => type === EVENT_ID.ALIAS)) return { values };
      const isTooLarge = expandedSize(values, 0, new Map()) > text.length + ALIAS_ALLOWANCE;
      return isTooLarge ? { fault: { line: 1, cause: TOO_MUCH_DATA } } : { values, hasAliases: true };
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      // A repair that leads nowhere would only move the error away from its cause.
      firstFault ??= faultOf(error, text);
      const repaired = repairs < MAX_REPAIRS ? indentDeficientLine(text, error) : undefined;
      if (repaired === undefined) return { fault: firstFault };
      text = repaired;
    }
  }
}

/** kubectl accepts a closing bracket or a continued string at or left of its key; js-yaml does not. */
function indentDeficientLine(text: string, { reason, mark }: YAMLException): string | undefined {
  if (reason !== 'deficient indentation' || !mark || mark.position >= text.length) return undefined;
  const start = mark.position - mark.column;
  return /^(---|\.\.\.)/.test(text.slice(start, start + 3))
    ? undefined
    : `${text.slice(0, start)}  ${text.slice(start)}`;
}

function faultOf({ reason, mark }: YAMLException, text: string): Fault {
  const lines = text.trimEnd().split('\n');
  const line = Math.min(countLineBreaks(text, 0, mark?.position ?? 0) + 1, lines.length);
  // The parser may stumble only on the line after the one that is wrong.
  const spaced = [line, line - 1].find((at) => /^[ -]*\xa0|^[^:]*:\xa0/.test(lines[at - 1] ?? ''));
  if (spaced) return { line: spaced, cause: NO_BREAK_SPACES };
  if (/^\s*\/\//.test(text)) return { line: 1, cause: 'neither YAML nor JSON has // comments' };
  // js-yaml gives no position for a key that is a mapping, which is how it reads {{ }}.
  const braces = reason.includes('complex keys') ? lines.findIndex((one) => /(^|[:-] )\s*\{\{/.test(one)) : -1;
  if (braces >= 0) return { line: braces + 1, cause: 'a value starts with {{; fill it in or quote it' };
  if (reason.includes('maxDepth')) return { line, cause: TOO_DEEP };
  if (reason === TOO_MUCH_DATA) return { line, cause: reason };
  if (reason.includes('explicit tag')) return { line, cause: 'a value does not fit the !! tag before it' };
  // These reasons quote the input, which may be a password that starts with * or !.
  if (/alias/.test(reason)) return { line, cause: UNKNOWN_ALIAS };
  if (/\btag\b/.test(reason)) return { line, cause: 'a value starts with ! but is not a known tag; quote it' };
  if (reason.startsWith('unexpected end of the stream'))
    return { line, cause: 'it ends inside a quote or a bracket, so it may have been cut short' };
  if (reason === 'deficient indentation') {
    return { line, cause: 'a quote or bracket opened on or above this line is not closed' };
  }
  return { line, cause: reason };
}

/** Counts values as if every alias were written out. A cycle, or too deep a chain, counts as infinite. */
function expandedSize(value: Json, depth: number, sizes: Map<object, number>): number {
  if (typeof value !== 'object' || value === null) return 1;
  const known = sizes.get(value);
  if (known !== undefined) return known;
  if (depth > MAX_DEPTH) return Number.POSITIVE_INFINITY;
  sizes.set(value, Number.POSITIVE_INFINITY);
  let size = 1;
  for (const child of Object.values(value)) size += expandedSize(child, depth + 1, sizes);
  sizes.set(value, size);
  return size;
}

const STYLE_RULES: readonly ScalarStyleRule[] = [
  ...Object.values(DEFAULT_SCALAR_STYLE_RULES),
  // Only double quotes can hold an escape.
  (layout) => {
    if (layout.node.value.search(LEFT_UNESCAPED) >= 0) layout.style = SCALAR_STYLE.DOUBLE_QUOTED;
  },
];

/** Writes YAML that kubectl reads back as the same data. `flowLevel` is the depth from which braces are used. */
export function writeYaml(value: Json, flowLevel = -1): string {
  const text = dump(value, {
    schema: WRITE_SCHEMA,
    noRefs: true,
    lineWidth: -1,
    seqNoIndent: true,
    quoteStyle: 'double',
    flowLevel,
    scalarStyleRules: STYLE_RULES,
  });
  return printableData(text);
}

export function writeYamlDocuments(values: readonly Json[]): string {
  return values.map((value) => writeYaml(value)).join('---\n');
}
