// A large dump in JSON is read a chunk at a time, so that neither its bytes nor its text are ever held whole. Items are
// found by their indentation, and parsing proves each cut. Anything unexpected leaves the file to the general reader.

import type { Document } from '../kube/identify';
import { isMapping, type Json, sameData, textAt } from '../util/json';
import { parseJson, parsePlainJson } from '../util/jsonText';
import { countLineBreaks, decodeText } from '../util/text';
import { type Located, unwrap } from './documentCollector';
import type { Meter } from './limits';
import { MAX_WHOLE_LENGTH } from './split';
import { splitJson } from './splitJson';

const NEWLINE = 0x0a;
/** A List up to its first item, as kubectl and `dump` print it. It captures that item's indent. */
const HEAD = /^\{[^[]*"items": ?\[\n(?=( *)\{)/;

function joined(first: Uint8Array, second: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(first.length + second.length);
  bytes.set(first);
  bytes.set(second, first.length);
  return bytes;
}

function parseItem(text: string): Json | undefined {
  return parsePlainJson(text) ?? (splitJson({ text, line: 1 })?.[0]?.isTooDeep ? undefined : parseJson(text));
}

class ListReader {
  readonly items: Located[] = [];
  hasActions = false;
  private readonly head: string;
  private readonly indent: string;
  /** From the start of the item that has not ended yet. */
  private rest: string | undefined;
  private line: number;

  constructor(head: string, indent: string) {
    this.head = head;
    this.indent = indent;
    this.line = 1 + countLineBreaks(head);
  }

  /** Takes whole lines, from the first on. False if they do not go on as a List. */
  add(more: string): boolean {
    this.hasActions ||= more.includes('{{');
    const text = this.rest === undefined ? more.slice(this.head.length) : this.rest + more;
    const { length } = this.indent;
    let start = 0;
    let lines = 0;
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
      lines++;
      const startsItem = text[at + 1 + length] === '{' && text[at - 1] === ',' && text.startsWith(this.indent, at + 1);
      if (!startsItem) continue;
      if (!this.addItem(text.slice(start, at - 1))) return false;
      this.line += lines;
      lines = 0;
      start = at + 1;
    }
    this.rest = text.slice(start);
    return this.rest.length < MAX_WHOLE_LENGTH;
  }

  finish(): Located[] | undefined {
    const { rest = '' } = this;
    const end = rest.search(new RegExp(`\\n {0,${this.indent.length}}\\]`));
    if (end < 0 || !this.addItem(rest.slice(0, end))) return undefined;
    const text = this.head + rest.slice(end);
    const envelope = parsePlainJson(text);
    const hasOwnItems = isMapping(envelope) && sameData(envelope.items, []);
    if (!hasOwnItems || !textAt(envelope, 'kind').endsWith('List') || text.split('"items"').length > 2)
      return undefined;
    return unwrap({ ...envelope, items: this.items.map(({ value }) => value) }, 0, this.items);
  }

  private addItem(text: string): boolean {
    const value = parseItem(text);
    if (value !== undefined) this.items.push({ value, line: this.line });
    return value !== undefined;
  }
}

function readerFor(start: string): ListReader | undefined {
  const [head, indent = ''] = HEAD.exec(start) ?? [];
  return head ? new ListReader(head, indent) : undefined;
}

export interface StreamedList {
  documents: Document[];
  /** It has `{{`. */
  hasActions: boolean;
}

/** The objects of a file that is one sound List in indented JSON, and within the limit. Otherwise undefined. */
export async function streamJsonList(
  chunks: AsyncIterable<Uint8Array>,
  size: number,
  meter: Meter,
): Promise<StreamedList | undefined> {
  let list: ListReader | undefined;
  let openLine: Uint8Array = new Uint8Array();
  let done = 0;
  for await (const chunk of chunks) {
    list ??= readerFor(decodeText(chunk));
    // Whole lines, so that no character is cut in two.
    const bytes = joined(openLine, chunk);
    const end = bytes.lastIndexOf(NEWLINE) + 1;
    openLine = bytes.subarray(end);
    done += chunk.length;
    const isWithinLimits = done <= size && openLine.length < MAX_WHOLE_LENGTH;
    if (!isWithinLimits || !list?.add(decodeText(bytes.subarray(0, end))) || list.items.length >= meter.room)
      return undefined;
    meter.onProgress?.(done / size, list.items.length);
  }
  const items = list?.add(decodeText(openLine)) && list.finish();
  if (!list || !items || items.length > meter.room) return undefined;
  const documents = items.map(({ value, line }) => ({ value, line, isJson: true, chartFile: '' }));
  return { documents, hasActions: list.hasActions };
}
