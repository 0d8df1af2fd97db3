import { isMapping, type Json, listAt, textAt, valueAt } from './json';
import { type JsonValue, parseJson, splitJson } from './readJson';
import { contentOffset, countLineBreaks, type Piece, type SplitList, splitDocuments, splitList } from './split';
import { type Fault, parseYaml } from './yaml';

export interface Document {
  value: Json;
  line: number;
  isJson: boolean;
  chartFile: string;
}

export interface Documents {
  documents: Document[];
  faults: Fault[];
}

type Located = Pick<Document, 'value' | 'line'>;

/** Many small calls to js-yaml cost three times as much under Node, so items are parsed in batches. */
const BATCH_LENGTH = 256_000;

/** Every document in a file, with Lists unwrapped, and a fault for each part that cannot be parsed. */
export function readDocuments(text: string): Documents {
  const documents: Document[] = [];
  const faults: Fault[] = [];
  // Files joined with `cat` each bring their own byte-order mark.
  for (const piece of splitDocuments(text.replaceAll('\n\ufeff', '\n'))) {
    const offset = contentOffset(piece.text);
    if (offset < 0) continue;
    const content = { text: piece.text.slice(offset), line: piece.line + countLineBreaks(piece.text, 0, offset) };
    const chartFile = /^# Source: (.+)$/m.exec(piece.text.slice(0, offset))?.[1] ?? '';
    const json = /^[{[]/.test(content.text) ? readJsonValues(content, faults) : undefined;
    for (const { value, line } of json ?? readYamlDocument(piece, content.line, faults)) {
      if (value !== null) documents.push({ value, line, isJson: json !== undefined, chartFile });
    }
  }
  return { documents, faults };
}

function readJsonValues(content: Piece, faults: Fault[]): Located[] | undefined {
  const values = splitJson(content);
  if (!values) return undefined;
  const parsed = values.map(({ text }) => parseJson(text));
  // YAML in flow style starts with a brace too.
  if (parsed.every((value) => value === undefined) && !parseYaml(content.text).fault) return undefined;
  return values.flatMap((piece, index) => {
    const value = parsed[index];
    return value === undefined ? salvageJson(piece, faults) : unwrap(value, piece.line, piece.items);
  });
}

/** The YAML parser says where the fault is, which JSON.parse does not in every browser. */
function salvageJson(piece: JsonValue, faults: Fault[]): Located[] {
  const parsed = parseYaml(piece.text);
  if (!parsed.fault) return parsed.values.flatMap((value) => unwrap(value, piece.line, piece.items));
  faults.push(within(piece, parsed.fault));
  return piece.items.flatMap(({ text, line }) => {
    const value = parseJson(text);
    return valueAt(value, 'kind') === undefined ? [] : unwrap(value ?? null, line);
  });
}

function readYamlDocument(piece: Piece, line: number, faults: Fault[]): Located[] {
  const list = splitList(piece);
  const byItem = list && readByItem(list);
  if (byItem?.faults.length === 0) return byItem.items;
  // Items that share anchors, or hold a string that runs over their edge, only parse together.
  const whole = parseYaml(piece.text);
  if (!whole.fault && (!byItem || textAt(whole.values[0], 'kind'))) {
    return whole.values.flatMap((value) => unwrap(value, line, list?.items));
  }
  if (!byItem && whole.fault) faults.push(within(piece, whole.fault));
  for (const fault of byItem?.faults ?? []) faults.push(fault);
  return byItem?.items ?? [];
}

function readByItem(list: SplitList): { items: Located[]; faults: Fault[] } | undefined {
  const parsedEnvelope = parseYaml(list.envelope);
  const envelope = parsedEnvelope.fault ? undefined : parsedEnvelope.values[0];
  // kubectl prints `kind` after the items, so a dump that was cut short has none.
  const kind = textAt(envelope, 'kind');
  const isList = kind ? kind.endsWith('List') : textAt(envelope, 'apiVersion') === 'v1';
  if (!isMapping(envelope) || !isList || listAt(envelope, 'items').length > 0) {
    return undefined;
  }
  const items: Located[] = [];
  const faults: Fault[] = [];
  const pending = batches(list.items).reverse();
  for (let batch = pending.pop(); batch; batch = pending.pop()) {
    const parsed = parseYaml(batch.map(({ text }) => text).join(''));
    const values = parsed.fault ? [] : listAt(parsed.values[0]);
    const [first] = batch;
    if (values.length === batch.length) {
      for (const item of unwrap({ ...envelope, kind: kind || 'List', items: values }, 0, batch)) items.push(item);
    } else if (batch.length > 1) {
      for (const item of batch.toReversed()) pending.push([item]);
    } else if (first) {
      faults.push(within(first, parsed.fault ?? { line: 1, cause: 'this is not one List item' }));
    }
  }
  const last = list.items.at(-1);
  if (!kind && last) {
    const line = last.line + countLineBreaks(last.text.trimEnd());
    faults.push({ line, cause: 'the List ends without its "kind", so the dump may have been cut short' });
  }
  return { items, faults };
}

function batches(items: readonly Piece[]): Piece[][] {
  const all: Piece[][] = [];
  let length = BATCH_LENGTH;
  for (const item of items) {
    if (length >= BATCH_LENGTH) {
      all.push([]);
      length = 0;
    }
    all.at(-1)?.push(item);
    length += item.text.length;
  }
  return all;
}

function within(piece: Piece, fault: Fault): Fault {
  return { ...fault, line: piece.line + fault.line - 1 };
}

/** A List or an array gives its items, anything else itself. `pieces` says where the items are. */
function unwrap(value: Json, line: number, pieces: readonly Piece[] = []): Located[] {
  const kind = textAt(value, 'kind');
  const inner = valueAt(value, 'items');
  const isList = kind.endsWith('List') && (Array.isArray(inner) || inner === null || kind === 'List');
  if (!isList && !(Array.isArray(value) && value.every(isMapping))) return [{ value, line }];
  const items = Array.isArray(value) ? value : listAt(inner);
  // The API server leaves kind and apiVersion off the items of a typed List.
  const implied = isList && kind !== 'List' && { apiVersion: textAt(value, 'apiVersion'), kind: kind.slice(0, -4) };
  return items.flatMap((item, index) => {
    const itemLine = (pieces.length === items.length ? pieces[index]?.line : undefined) ?? line;
    return unwrap(implied && isMapping(item) ? { ...implied, ...item } : item, itemLine);
  });
}
