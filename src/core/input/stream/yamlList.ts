import { type Json, listAt } from '../../util/json';
import { countLineBreaks, decodeText } from '../../util/text';
import { type Located, unwrap } from '../documentCollector';
import { BATCH_LENGTH } from '../split';
import { type Step, takeSteps } from '../steps';
import { Irregular, type ListReader, NEWLINE } from './listReader';

const HEAD = 'apiVersion: v1\nitems:\n';
const TAIL = /^kind: List\n(?:metadata:\n(?: {2}\w+: "\d*"\n)+)?$/;

const RETURN = 0x0d;
const SPACE = 0x20;
const HASH = 0x23;
const DASH = 0x2d;
const BRACE = 0x7b;

/** Where an item starts, or the tail after the last. */
interface Edge {
  offset: number;
  line: number;
}

/** It cuts bytes and leaves decoding to the workers. In Chromium, decoded text lingers until a full collection. */
class YamlList implements ListReader {
  readonly isJson = false;
  readonly items: Located[] = [];
  hasActions = false;
  /** The first item that is in no step yet. */
  private next: Edge = { offset: HEAD.length, line: 1 + countLineBreaks(HEAD) };

  add(bytes: Uint8Array): { used: number; steps: Step[] } {
    const steps: Step[] = [];
    let [start, batch] = [this.next, [this.next]];
    for (const edge of this.edgesIn(bytes)) {
      if (edge.offset - start.offset < BATCH_LENGTH || bytes[edge.offset] !== DASH) batch.push(edge);
      else {
        steps.push(this.stepFor(bytes.slice(start.offset, edge.offset), batch));
        [start, batch] = [edge, [edge]];
      }
    }
    this.next = { offset: 0, line: start.line };
    return { used: start.offset, steps };
  }

  finish(bytes: Uint8Array): Located[] {
    const edges = [this.next, ...this.edgesIn(bytes)];
    const end = edges.pop()?.offset;
    if (!TAIL.test(decodeText(bytes.subarray(end)))) throw new Irregular();
    takeSteps([this.stepFor(bytes.subarray(this.next.offset, end), edges)]);
    return this.items;
  }

  /** Those after `next`. */
  private edgesIn(bytes: Uint8Array): Edge[] {
    const edges: Edge[] = [];
    let { line } = this.next;
    // Two bytes after a line break tell what the line is.
    const end = bytes.length - 2;
    for (let at = this.next.offset; at < end; at++) {
      const byte = bytes[at] ?? 0;
      if (byte > RETURN && byte !== BRACE) continue;
      if (byte === NEWLINE) {
        line++;
        const first = bytes[at + 1];
        if (first === SPACE || first === NEWLINE || first === HASH) continue;
        edges.push({ offset: at + 1, line });
        if (first !== DASH) break;
        if (bytes[at + 2] !== SPACE) throw new Irregular();
      } else if (byte === BRACE) this.hasActions ||= bytes[at + 1] === BRACE;
      else if (byte === RETURN) throw new Irregular();
    }
    return edges;
  }

  private stepFor(batch: Uint8Array, edges: readonly Edge[]): Step {
    const take = (documents: Json[] | undefined): void => {
      const items = listAt(documents?.[0]);
      if (items.length !== edges.length) throw new Irregular();
      for (const item of unwrap({ kind: 'List', items }, 0, edges)) this.items.push(item);
    };
    return { batch, take };
  }
}

export function openYamlList(start: Uint8Array): ListReader | undefined {
  const wanted = `${HEAD}- `;
  return String.fromCharCode(...start.subarray(0, wanted.length)) === wanted ? new YamlList() : undefined;
}
