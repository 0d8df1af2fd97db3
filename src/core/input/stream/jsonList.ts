import { isMapping, type Json, sameData, textAt } from '../../util/json';
import { parseJson, parsePlainJson } from '../../util/jsonText';
import { countLineBreaks, decodeText } from '../../util/text';
import { type Located, unwrap } from '../documentCollector';
import { MAX_WHOLE_LENGTH } from '../split';
import { splitJson } from '../splitJson';
import type { Step } from '../steps';
import { Irregular, type ListReader, NEWLINE } from './listReader';

/** A List up to its first item, as kubectl and `dump` print it. It captures that item's indent. */
const HEAD = /^\{[^[]*"items": ?\[\n(?=( *)\{)/;

function parseItem(text: string): Json | undefined {
  return parsePlainJson(text) ?? (splitJson({ text, line: 1 })?.[0]?.isTooDeep ? undefined : parseJson(text));
}

/** It has no steps for workers, since taking their answers in would cost as much as parsing. */
class JsonList implements ListReader {
  readonly isJson = true;
  readonly items: Located[] = [];
  hasActions = false;
  private readonly head: string;
  private readonly indent: string;
  /** From the start of the item that has not ended yet, which is on `line`. */
  private rest: string | undefined;
  private line: number;

  constructor(head: string, indent: string) {
    this.head = head;
    this.indent = indent;
    this.line = 1 + countLineBreaks(head);
  }

  add(bytes: Uint8Array): { used: number; steps: Step[] } {
    // Whole lines, so that no character is cut in two.
    const used = bytes.lastIndexOf(NEWLINE) + 1;
    this.addLines(decodeText(bytes.subarray(0, used)));
    return { used, steps: [] };
  }

  private addLines(lines: string): void {
    this.hasActions ||= lines.includes('{{');
    const text = this.rest === undefined ? lines.slice(this.head.length) : this.rest + lines;
    const { indent } = this;
    let start = 0;
    let breaks = 0;
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
      breaks++;
      if (text[at + 1 + indent.length] !== '{' || text[at - 1] !== ',' || !text.startsWith(indent, at + 1)) continue;
      this.addItem(text.slice(start, at - 1));
      this.line += breaks;
      breaks = 0;
      start = at + 1;
    }
    this.rest = text.slice(start);
    if (this.rest.length > MAX_WHOLE_LENGTH) throw new Irregular();
  }

  finish(bytes: Uint8Array): Located[] {
    this.addLines(decodeText(bytes));
    const { head, rest = '', items } = this;
    const end = rest.search(new RegExp(`\\n {0,${this.indent.length}}\\]`));
    const text = head + rest.slice(end);
    const envelope = end < 0 || text.split('"items"').length > 2 ? undefined : parsePlainJson(text);
    if (!isMapping(envelope) || !sameData(envelope.items, []) || !textAt(envelope, 'kind').endsWith('List'))
      throw new Irregular();
    this.addItem(rest.slice(0, end));
    return unwrap({ ...envelope, items: items.map(({ value }) => value) }, 0, items);
  }

  private addItem(text: string): void {
    const value = parseItem(text);
    if (value === undefined) throw new Irregular();
    this.items.push({ value, line: this.line });
  }
}

export function openJsonList(start: Uint8Array): ListReader | undefined {
  const [head, indent = ''] = HEAD.exec(decodeText(start)) ?? [];
  return head ? new JsonList(head, indent) : undefined;
}
