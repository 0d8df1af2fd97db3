import { parseYaml, TOO_DEEP } from '../kube/yaml';
import { isMapping, type Json, textAt, valueAt } from '../util/json';
import { parseJson } from '../util/jsonText';
import { countLineBreaks } from '../util/text';
import { type DocumentCollector, type Located, unwrap } from './documentCollector';
import { batchesOf, MAX_WHOLE_LENGTH, type TextSpan } from './split';
import { type JsonValue, splitJson } from './splitJson';

/** Reads a document that is one or more JSON values. False if it is YAML in flow style, which starts with a brace too. */
export function readJsonValues(content: TextSpan, chartFile: string, collector: DocumentCollector): boolean {
  const values = splitJson(content);
  if (!values) return false;
  const [first] = values;
  const isSmall = content.text.length < MAX_WHOLE_LENGTH;
  const whole = first && isSmall && values.length === 1 ? parseShallow(first) : undefined;
  if (isSmall && values.length === 1 && whole === undefined && !parseYaml(content.text).fault) return false;
  collector.expect(values.length);
  for (const piece of values) {
    const byItem = piece.text.length >= MAX_WHOLE_LENGTH ? readByItem(piece, collector) : undefined;
    const value = byItem ? undefined : (whole ?? parseShallow(piece));
    collector.add(
      byItem ?? (value === undefined ? salvage(piece, collector) : unwrap(value, piece.line, piece.items)),
      true,
      chartFile,
    );
    if (!byItem) collector.advance(piece.text.length);
  }
  return true;
}

function parseShallow({ text, isTooDeep }: JsonValue): Json | undefined {
  return isTooDeep ? undefined : parseJson(text);
}

function parseItem(item: TextSpan, { isTooDeep }: JsonValue): Json | undefined {
  return isTooDeep && splitJson(item)?.[0]?.isTooDeep ? undefined : parseJson(item.text);
}

/** The YAML parser says where the fault is, which JSON.parse does not in every browser. */
function salvage(piece: JsonValue, collector: DocumentCollector): Located[] {
  const parsed = parseYaml(piece.text);
  if (!parsed.fault) return parsed.values.flatMap((value) => unwrap(value, piece.line, piece.items));
  collector.fault(piece, parsed.fault);
  return piece.items.flatMap((item) => {
    const value = parseItem(item, piece);
    return valueAt(value, 'kind') === undefined ? [] : unwrap(value ?? null, item.line);
  });
}

/** Parses a large List item by item, since searching all of it for a fault or a long integer would take gigabytes. */
function readByItem(piece: JsonValue, collector: DocumentCollector): Located[] | undefined {
  const envelope = parseJson(piece.envelope);
  if (piece.items.length === 0 || (isMapping(envelope) && !textAt(envelope, 'kind').endsWith('List'))) return undefined;
  collector.expect(piece.items.length);
  if (envelope === undefined) {
    collector.fault(piece, {
      line: 1 + countLineBreaks(piece.text.trimEnd()),
      cause: 'the List is not complete JSON, so the dump may have been cut short',
    });
  }
  const items: Located[] = [];
  for (const { pieces, length } of batchesOf(piece.items)) {
    for (const item of pieces) {
      const value = parseItem(item, piece);
      if (value === undefined)
        collector.fault(
          item,
          parseYaml(item.text).fault ?? { line: 1, cause: piece.isTooDeep ? TOO_DEEP : 'this item is not valid JSON' },
        );
      else items.push(...unwrap(isMapping(envelope) ? { ...envelope, items: [value] } : value, item.line));
    }
    collector.advance(length, items.length);
  }
  return items;
}
