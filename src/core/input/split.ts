import { withPlainBreaks } from '../kube/yamlBreaks';
import { countLineBreaks } from '../util/text';

/** A stretch of a file. `line` is where it starts, from 1. */
export interface TextSpan {
  text: string;
  line: number;
}

/** Pieces are parsed this much at a time. */
export const BATCH_LENGTH = 100_000;
/** Parsing a List as one document takes ten times its size in memory, so a larger one is read item by item only. */
export const MAX_WHOLE_LENGTH = 2_000_000;

export function* batchesOf<T extends TextSpan>(all: readonly T[]): Generator<{ pieces: T[]; length: number }> {
  let batch = { pieces: [] as T[], length: 0 };
  for (const piece of all) {
    batch.pieces.push(piece);
    batch.length += piece.text.length;
    if (batch.length < BATCH_LENGTH) continue;
    yield batch;
    batch = { pieces: [], length: 0 };
  }
  if (batch.pieces.length > 0) yield batch;
}

/** The pieces from each offset to the next, the last one running to `end`. */
export function cutAt({ text, line }: TextSpan, offsets: readonly number[], end = text.length): TextSpan[] {
  let previous = 0;
  let current = line;
  return offsets.map((offset, index) => {
    current += countLineBreaks(text, previous, offset);
    previous = offset;
    return { text: text.slice(offset, offsets[index + 1] ?? end), line: current };
  });
}

/** Where the first thing other than blank lines, comments and a `---` starts, or -1. */
export function contentOffset(text: string): number {
  const filler = /\s+|#[^\n]*|---(?=\s|$)/y;
  let offset = 0;
  while (filler.test(text)) offset = filler.lastIndex;
  return offset < text.length ? offset : -1;
}

/** The matches of a sticky pattern at the start of each line from `from` on. */
export function* matchesAtLineStart(text: string, pattern: RegExp, from = 0): Generator<RegExpExecArray> {
  const nextLine = new RegExp(`\\n(?=${pattern.source})`, 'g');
  nextLine.lastIndex = from;
  do {
    pattern.lastIndex = nextLine.lastIndex;
    const match = pattern.exec(text);
    if (match) yield match;
  } while (nextLine.test(text));
}

// Not the `m` flag: it would also break lines at U+2028, which JSON does not.
const DOCUMENT_START = /\n(?:%YAML [^\n]*\n)?---(?=\s|$)/g;
const TOP_LEVEL_KEY = /([A-Za-z]\w*):(?=\s|$)/y;

/** Cuts a file into documents, so that a fault in one leaves the others readable. */
export function splitDocuments(text: string): TextSpan[] {
  const starts = Array.from(text.matchAll(DOCUMENT_START), (match) => match.index + 1);
  // A directive at the very top belongs to the document after it.
  if (text.startsWith('%')) starts.shift();
  return cutAt({ text, line: 1 }, [0, ...starts]).flatMap(splitAppended);
}

/** Dumps appended with `>>` have no `---` between them. Read as one, all but the last would vanish. */
function splitAppended(document: TextSpan): TextSpan[] {
  const starts = [0];
  let seen = new Set<string>();
  const keys = Array.from(
    matchesAtLineStart(withPlainBreaks(document.text), TOP_LEVEL_KEY),
    ({ 1: key = '', index }) => ({
      key,
      index,
    }),
  );
  // A List that was cut short has items but no kind.
  const lastStart = keys.findLast(({ key }) => key === 'kind' || key === 'items')?.index ?? -1;
  for (const { key, index } of keys) {
    const isWhole = seen.has('items') || (seen.has('kind') && seen.has('metadata'));
    if (seen.has(key) && isWhole && index <= lastStart) {
      starts.push(index);
      seen = new Set();
    }
    seen.add(key);
  }
  return starts.length > 1 ? cutAt(document, starts) : [document];
}

export interface SplitList {
  /** The document with its items taken out. */
  envelope: string;
  /** The text from the first item on. */
  itemsText: string;
  /** Each is a sequence of one item. */
  items: TextSpan[];
}

/** Where each item of the block sequence at `first` starts, and where the sequence ends. */
function findItems(text: string, first: number, indent: string): { starts: number[]; end: number } {
  const boundary = new RegExp(`(${indent}-\\s)|[^\\s#]`, 'y');
  const starts: number[] = [];
  for (const { 1: dash, index } of matchesAtLineStart(text, boundary, first)) {
    if (dash === undefined) return { starts, end: index };
    starts.push(index);
  }
  return { starts, end: text.length };
}

/** Finds the items of a List in block style by their indentation alone. The caller checks by parsing. */
export function splitList(document: TextSpan): SplitList | undefined {
  const { text } = document;
  const head =
    text.includes('items:') && /(?<=^|\n)items:[ \t]*(?:#[^\n]*)?\n(?:[ \t]*(?:#[^\n]*)?\n)*(?=( *)-\s)/.exec(text);
  if (!head) return undefined;
  const first = head.index + head[0].length;
  const { starts, end } = findItems(withPlainBreaks(text), first, head[1] ?? '');
  return {
    envelope: `${text.slice(0, head.index)}items: []\n${text.slice(end)}`,
    itemsText: text.slice(first),
    items: cutAt(document, starts, end),
  };
}
