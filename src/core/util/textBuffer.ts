const ENCODER = new TextEncoder();
const DECODER = new TextDecoder();

/** Bytes are copied this many at a time, so a source must have that many to spare at its end. */
export const STRIDE = 4;

/** Builds a text from millions of small pieces, which is faster in bytes than by joining strings. */
export class TextBuffer {
  private bytes: Uint8Array;
  private view: DataView;
  private length = 0;

  /** It writes over these bytes, until it needs more. */
  constructor(room: Uint8Array) {
    this.bytes = room;
    this.view = new DataView(this.bytes.buffer);
  }

  addByte(byte: number): void {
    const at = this.extend(1);
    this.bytes[at] = byte;
  }

  addBytes(source: DataView, start: number, end: number): void {
    this.copy(source, start, end, this.extend(end - start));
  }

  /** With that byte on either side. */
  addBetween(byte: number, source: DataView, start: number, end: number): void {
    const at = this.extend(end - start + 2);
    this.copy(source, start, end, at + 1);
    this.bytes[at] = this.bytes[this.length - 1] = byte;
  }

  addAscii(text: string): void {
    const start = this.extend(text.length);
    for (let at = 0; at < text.length; at++) this.bytes[start + at] = text.charCodeAt(at);
  }

  add(text: string): void {
    const bytes = ENCODER.encode(text);
    const start = this.extend(bytes.length);
    this.bytes.set(bytes, start);
  }

  text(): string {
    return DECODER.decode(this.bytes.subarray(0, this.length));
  }

  private copy(source: DataView, start: number, end: number, to: number): void {
    const { view } = this;
    for (let at = start; at < end; at += STRIDE) view.setInt32(to + at - start, source.getInt32(at, true), true);
  }

  /** Makes room, and says where it starts. */
  private extend(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length + STRIDE > this.bytes.length) this.grow();
    return start;
  }

  private grow(): void {
    const earlier = this.bytes;
    this.bytes = new Uint8Array(2 * (this.length + STRIDE));
    this.bytes.set(earlier);
    this.view = new DataView(this.bytes.buffer);
  }
}
