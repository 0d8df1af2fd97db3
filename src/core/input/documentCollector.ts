import type { Document } from '../kube/identify';
import type { Fault } from '../kube/yaml';
import { isMapping, type Json, listAt, textAt, valueAt } from '../util/json';
import { type Meter, OverLimit, TOO_MANY } from './limits';
import type { TextSpan } from './split';

export interface Located {
  value: Json;
  line: number;
}

export class DocumentCollector {
  readonly documents: Document[] = [];
  readonly faults: Fault[] = [];
  private readonly meter: Meter;
  private readonly length: number;
  private parsed = 0;

  constructor(meter: Meter, length: number) {
    this.meter = meter;
    this.length = length;
  }

  /** Refuses as soon as the splitter has counted too many, before any of them is parsed. */
  expect(count: number): void {
    if (this.documents.length + count > this.meter.room) throw new OverLimit(TOO_MANY);
  }

  add(found: readonly Located[], isJson: boolean, chartFile: string): void {
    this.expect(found.length);
    for (const { value, line } of found) if (value !== null) this.documents.push({ value, line, isJson, chartFile });
  }

  /** A fault whose line counts from the start of the piece. */
  fault(piece: TextSpan, { line, cause }: Fault): void {
    this.faults.push({ line: piece.line + line - 1, cause });
  }

  /** `pending` are objects that are parsed but not yet added. */
  advance(characters: number, pending = 0): void {
    this.parsed += characters;
    this.meter.onProgress?.(Math.min(1, this.parsed / this.length), this.documents.length + pending);
  }
}

/** The API server leaves kind and apiVersion off the items of a typed List. */
export function withImpliedType(items: Json[], list: Json): Json[] {
  const implied = { apiVersion: textAt(list, 'apiVersion'), kind: textAt(list, 'kind').slice(0, -'List'.length) };
  return implied.kind ? items.map((item) => (isMapping(item) ? { ...implied, ...item } : item)) : items;
}

/** A List or an array gives its items, anything else itself. `pieces` says where the items are. */
export function unwrap(value: Json, line: number, pieces: readonly { line: number }[] = []): Located[] {
  const kind = textAt(value, 'kind');
  const inner = valueAt(value, 'items');
  const isList = kind.endsWith('List') && (Array.isArray(inner) || inner === null || kind === 'List');
  if (!isList && !(Array.isArray(value) && value.every(isMapping))) return [{ value, line }];
  const items = Array.isArray(value) ? value : withImpliedType(listAt(inner), value);
  const found: Located[] = [];
  for (const [index, item] of items.entries()) {
    const itemLine = (pieces.length === items.length ? pieces[index]?.line : undefined) ?? line;
    for (const one of unwrap(item, itemLine)) found.push(one);
  }
  return found;
}
