import { countLineBreaks, decodeText } from '../../util/text';
import { BATCH_LENGTH, MAX_WHOLE_LENGTH } from '../split';
import { Irregular, type ListForm } from './listForm';

const NEWLINE = 0x0a;

/** Cuts the chunks of a List into stretches of whole items. It looks only at the bytes near each cut. */
export class Cutter {
  /** One buffer serves all chunks, since copying each would make as much garbage as the file is long. */
  private readonly buffer = new Uint8Array(MAX_WHOLE_LENGTH);
  private filled = 0;
  private readonly opening: Uint8Array;
  private head: string | undefined;

  constructor({ head, opening }: ListForm) {
    this.head = head;
    this.opening = new TextEncoder().encode(opening);
  }

  /** Each stretch is a view of the buffer, and is valid only until the next is asked for. */
  *add(chunk: Uint8Array): Generator<Uint8Array> {
    let fresh = this.head === undefined ? chunk : withoutHead(chunk, this.head);
    this.head = undefined;
    while (fresh.length > 0) {
      const count = Math.min(fresh.length, this.buffer.length - this.filled);
      if (count === 0) throw new Irregular();
      this.buffer.set(fresh.subarray(0, count), this.filled);
      this.filled += count;
      fresh = fresh.subarray(count);
      yield* this.stretches();
    }
  }

  /** The text after the last stretch. */
  rest(): string {
    return decodeText(this.buffer.subarray(0, this.filled));
  }

  private *stretches(): Generator<Uint8Array> {
    const bytes = this.buffer.subarray(0, this.filled);
    let start = 0;
    for (let end = this.nextItem(bytes, BATCH_LENGTH); end >= 0; end = this.nextItem(bytes, start + BATCH_LENGTH)) {
      yield bytes.subarray(start, end);
      start = end;
    }
    bytes.copyWithin(0, start);
    this.filled -= start;
  }

  private nextItem(bytes: Uint8Array, from: number): number {
    const { opening } = this;
    for (let at = bytes.indexOf(NEWLINE, from); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) {
      if (opening.every((byte, index) => bytes[at + 1 + index] === byte)) return at + 1;
    }
    return -1;
  }
}

/** A byte-order mark or Windows line ends make the head longer in bytes than in text. */
function withoutHead(chunk: Uint8Array, head: string): Uint8Array {
  let end = 0;
  for (let lines = countLineBreaks(head); lines > 0; lines--) end = chunk.indexOf(NEWLINE, end) + 1;
  if (decodeText(chunk.subarray(0, end)) !== head) throw new Irregular();
  return chunk.subarray(end);
}
