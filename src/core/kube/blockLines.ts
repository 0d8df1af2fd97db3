import { scratch } from '../util/scratch';
import { STRIDE } from '../util/textBuffer';

const NEWLINE = 0x0a;
const SPACE = 0x20;
const QUOTE = 0x22;
const HASH = 0x23;
const DASH = 0x2d;
const COLON = 0x3a;

const bytesLike = (pattern: RegExp): Uint8Array =>
  Uint8Array.from({ length: 256 }, (_, byte) => Number(pattern.test(String.fromCharCode(byte))));

const STARTS_WORD = bytesLike(/[\w/.]/);
const IN_WORD = bytesLike(/[\w/.+=:,@-]/);
const IN_QUOTES = bytesLike(/[ !#-[\]-~]/);
const PRINTABLE = bytesLike(/[ -~]/);

const ANY_KEY = /^(?:[\w/][!-~]*|\.|"[ !#-[\]-~]*")(?=:(?: |$))/;

const MAX_BYTES_PER_UNIT = 3;
const spareBytes = scratch();
const ENCODER = new TextEncoder();
const DECODER = new TextDecoder('utf-8', { ignoreBOM: true });

/** A word needs nothing but quotes to be a string in JSON, and what is quoted needs nothing at all. */
export type Form = 'word' | 'quoted' | 'other';

/**
 * Steps through the lines of YAML in block style, past blank ones and comments. Its fields are about the current line.
 * It works on bytes and allocates nothing for the usual line, since a large dump has millions.
 */
export class BlockLines {
  readonly bytes: Uint8Array;
  readonly view: DataView;
  private readonly yaml: string;
  private readonly size: number;
  start = 0;
  end = -1;
  /** Negative for `---` and past the last line, which close everything. */
  indent = -1;
  /** It starts with a dash. */
  isItem = false;
  /** Undefined if it has no key. */
  keyForm: Form | undefined = undefined;
  keyStart = 0;
  keyEnd = 0;
  /** Of all that follows the dash and the key. */
  valueForm: Form = 'other';
  valueStart = 0;

  constructor(yaml: string) {
    this.yaml = yaml;
    this.bytes = spareBytes(MAX_BYTES_PER_UNIT * yaml.length + STRIDE);
    this.view = new DataView(this.bytes.buffer);
    this.size = ENCODER.encodeInto(yaml, this.bytes).written;
    // Line breaks after it end every search, and leave room for copying.
    this.bytes.fill(NEWLINE, this.size, this.size + STRIDE);
    this.advance();
  }

  get isPastEnd(): boolean {
    return this.start >= this.size;
  }

  textOf(start: number, end: number): string {
    const isAscii = this.size === this.yaml.length;
    return isAscii ? this.yaml.slice(start, end) : DECODER.decode(this.bytes.subarray(start, Math.min(end, this.size)));
  }

  advance(): void {
    const { bytes } = this;
    let start: number;
    let first: number;
    do {
      start = first = this.end + 1;
      while (bytes[first] === SPACE) first++;
      this.end = bytes[first] === HASH ? this.skip(PRINTABLE, first) : first;
    } while (start < this.size && this.endsAt(this.end));
    this.start = start;
    this.isItem = bytes[first] === DASH && bytes[first + 1] === SPACE;
    this.findKey(this.isItem ? first + '- '.length : first);
    this.findValue();
    const isMarker = this.end - start === '---'.length && this.textOf(start, this.end) === '---';
    this.indent = isMarker || this.isPastEnd ? -1 : first - start;
  }

  private findKey(start: number): void {
    const { bytes } = this;
    const afterWord = this.skipWord(start);
    let end = afterWord - 1;
    if (end > start && bytes[end] === COLON && (bytes[afterWord] === SPACE || this.endsAt(afterWord)))
      this.keyForm = 'word';
    else {
      end =
        start +
        (this.endsAt(afterWord) ? 0 : (ANY_KEY.exec(this.textOf(start, this.lineEnd(afterWord)))?.[0].length ?? 0));
      this.keyForm = end === start ? undefined : bytes[start] === QUOTE ? 'quoted' : 'other';
    }
    this.keyStart = start;
    this.keyEnd = end;
    this.valueStart = end === start ? start : end + (bytes[end + 1] === SPACE ? ': '.length : ':'.length);
  }

  private findValue(): void {
    const { bytes, valueStart: start } = this;
    const isQuoted = bytes[start] === QUOTE;
    let end = isQuoted ? this.skip(IN_QUOTES, start + 1) : this.skipWord(start);
    const isWhole = isQuoted
      ? bytes[end] === QUOTE && this.endsAt(++end)
      : end > start && this.endsAt(end) && bytes[end - 1] !== COLON;
    this.valueForm = isWhole ? (isQuoted ? 'quoted' : 'word') : 'other';
    this.end = this.lineEnd(end);
  }

  private skipWord(start: number): number {
    return STARTS_WORD[this.bytes[start] ?? 0] ? this.skip(IN_WORD, start) : start;
  }

  private skip(allowed: Uint8Array, start: number): number {
    const { bytes } = this;
    let at = start;
    while (allowed[bytes[at] ?? 0]) at++;
    return at;
  }

  private endsAt(offset: number): boolean {
    return (this.bytes[offset] ?? NEWLINE) === NEWLINE;
  }

  private lineEnd(start: number): number {
    let at = start;
    while (!this.endsAt(at)) at++;
    return at;
  }
}
