// kubectl reads and writes YAML 1.1, where U+2028 and U+2029 end a line, and stay in the value. To js-yaml they are letters,
// so it would take the indentation after one, or the next key, for part of the value.

import { CHOMPING_MODE, EVENT_ID, type Event, getScalarValue, SCALAR_STYLE, type ScalarEvent } from 'js-yaml';

const SEPARATOR = /[\u2028\u2029]/g;
const BLANKS = /([\n\u2028\u2029 \t]+)/;
const BLANKS_OR_ESCAPE = /(\\[^\n\u2028\u2029]|\\?[\n\u2028\u2029 \t]+)/;

/**
 * Those before an indent, a comment, an item, a document or a key. Any other is inside quotes, as in `'text\u2028'`, where
 * js-yaml would refuse the next line for its lack of an indent.
 */
const BREAKS = /(?<![\u2028\u2029])[\u2028\u2029]+(?=[ \n#]|$|(?:-|---|[\w./-]+:)(?:\s|$))/g;

/** A text of the same length, whose structure js-yaml sees as kubectl does. */
export const withPlainBreaks = (text: string): string =>
  hasSeparator(text) ? text.replace(BREAKS, (run) => '\n'.repeat(run.length)) : text;

const hasSeparator = (text: string): boolean => text.search(SEPARATOR) >= 0;

const decoded = (part: string, scalar: ScalarEvent): string =>
  getScalarValue(part, { ...scalar, valueStart: 0, valueEnd: part.length, fast: false, chomping: CHOMPING_MODE.KEEP });

function blockValue(written: string, scalar: ScalarEvent): string {
  const plain = withPlainBreaks(written);
  let [kept, from] = ['', 0];
  for (const { 0: separator, index } of written.matchAll(SEPARATOR)) {
    if (plain[index] !== '\n') continue;
    kept += decoded(plain.slice(from, index + 1), scalar).slice(0, -1) + separator;
    from = index + 1;
  }
  kept += decoded(plain.slice(from), scalar);
  if (scalar.chomping === CHOMPING_MODE.KEEP) return kept;
  const length = kept.split('').findLastIndex((one) => one !== '\n' && !hasSeparator(one)) + 1;
  return kept.slice(0, length > 0 && scalar.chomping === CHOMPING_MODE.CLIP ? length + 1 : length);
}

/** Blanks beside a line break go. So does the first break of several, if it is a plain or an escaped one. */
function flowValue(written: string, scalar: ScalarEvent): string {
  let [value, pending] = ['', ''];
  for (const part of written.split(scalar.style === SCALAR_STYLE.DOUBLE_QUOTED ? BLANKS_OR_ESCAPE : BLANKS)) {
    if (hasSeparator(part)) {
      value += decoded(pending, scalar) + part.replace(/[ \t]/g, '').replace(/^(\n|\\.)/s, '');
      pending = '';
    } else pending += part;
  }
  return value + decoded(pending, scalar);
}

/** For events that were parsed from `withPlainBreaks(text)`. Points each scalar with a separator at its value in the result. */
export function sourceWithSeparators(events: Event[], text: string): string {
  if (!hasSeparator(text)) return text;
  let source = text;
  for (const event of events) {
    if (event.type !== EVENT_ID.SCALAR) continue;
    const written = text.slice(event.valueStart, event.valueEnd);
    if (!hasSeparator(written)) continue;
    const isBlock = event.style === SCALAR_STYLE.LITERAL_BLOCK || event.style === SCALAR_STYLE.FOLDED_BLOCK;
    const valueStart = source.length;
    source += (isBlock ? blockValue : flowValue)(written, event);
    // A fast scalar is taken as it stands.
    Object.assign(event, { valueStart, valueEnd: source.length, fast: true });
  }
  return source;
}
