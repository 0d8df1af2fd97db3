import { type Json, listAt } from '../../util/json';
import { countLineBreaks } from '../../util/text';
import { valuesInBatch } from '../batch';
import { type Located, unwrap } from '../documentCollector';
import { batchesOf, cutAt, findItems, MAX_WHOLE_LENGTH, type TextSpan } from '../split';
import type { Step } from '../steps';
import { Irregular, type ListReader, type Opening } from './listReader';

const HEAD = 'apiVersion: v1\nitems:\n';
const TAIL = /^kind: List\n(?:metadata:\n(?: {2}\w+: "\d*"\n)+)?$/;

class YamlList implements ListReader {
  readonly items: Located[] = [];
  /** From the start of the last item so far, which may not have ended. */
  private rest: TextSpan = { text: '', line: 1 + countLineBreaks(HEAD) };

  add(lines: string): Step[] {
    const text = this.rest.text + lines;
    const ended = cutAt({ text, line: this.rest.line }, findItems(text, 0, '').starts);
    this.rest = ended.pop() ?? this.rest;
    if (this.rest.text.length > MAX_WHOLE_LENGTH) throw new Irregular();
    let offset = 0;
    return Array.from(batchesOf(ended), ({ pieces, length }) => {
      offset += length;
      return { batch: text.slice(offset - length, offset), take: (values) => this.keep(pieces, values) };
    });
  }

  finish(): Located[] {
    const { text } = this.rest;
    const { end } = findItems(text, 0, '');
    if (!TAIL.test(text.slice(end))) throw new Irregular();
    this.keep([this.rest], valuesInBatch(text.slice(0, end)));
    return this.items;
  }

  private keep(spans: readonly TextSpan[], documents: Json[] | undefined): void {
    const items = listAt(documents?.[0]);
    if (items.length !== spans.length) throw new Irregular();
    for (const item of unwrap({ kind: 'List', items }, 0, spans)) this.items.push(item);
  }
}

export function openYamlList(start: string): Opening | undefined {
  return start.startsWith(`${HEAD}- `) ? { head: HEAD, reader: new YamlList() } : undefined;
}
