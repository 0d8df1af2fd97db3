import { printableData } from './prose';

const INDENT = '  ';
/** Lists are printed this many items at a time. */
const STRETCH = 40;

/** A mapped list whose items are worked out only as they are printed. */
export class LazyList<From, To> {
  readonly length: number;
  readonly slice: (start?: number, end?: number) => To[];

  constructor(items: readonly From[], describe: (item: From) => To) {
    this.length = items.length;
    this.slice = (start, end) => items.slice(start, end).map(describe);
  }

  toJSON(): To[] {
    return this.slice();
  }
}

/** As it stands at that margin. Printing it inside lists and cutting those off is quicker than indenting each line. */
function printed(value: unknown, margin: string): string {
  const nested = (inner: unknown): string =>
    JSON.stringify(
      Array.from({ length: margin.length / INDENT.length }).reduce((one) => [one], inner),
      null,
      INDENT,
    );
  const [before = '', after = ''] = nested(0).split('0');
  const text = nested(value);
  return printableData(text.slice(before.length, text.length - after.length));
}

/** `JSON.stringify(value, null, 2)` in short pieces, so that a long report is never held as one text. */
export function* jsonPieces(value: unknown, margin = ''): Generator<string> {
  const inner = margin + INDENT;
  if ((Array.isArray(value) || value instanceof LazyList) && value.length > STRETCH) {
    for (let at = 0; at < value.length; at += STRETCH) {
      const list = printed(value.slice(at, at + STRETCH), margin);
      yield (at === 0 ? '[' : ',') + list.slice('['.length, -`\n${margin}]`.length);
    }
    yield `\n${margin}]`;
    return;
  }
  const isList = Array.isArray(value);
  const entries =
    typeof value === 'object' && value && !('toJSON' in value)
      ? Object.entries(value).filter(([, one]) => one !== undefined)
      : [];
  if (entries.length === 0) return yield printed(value, margin);
  for (const [at, [key, one]] of entries.entries()) {
    yield `${at > 0 ? ',' : isList ? '[' : '{'}\n${inner}${isList ? '' : `${printableData(JSON.stringify(key))}: `}`;
    yield* jsonPieces(one, inner);
  }
  yield `\n${margin}${isList ? ']' : '}'}`;
}
