// The `${…}` of drone/envsubst 17904247, which clusterctl runs over a whole template before it parses it.

/** One `${…}`. Offsets are into the whole text. */
export interface Expansion {
  /** Empty for an expression that envsubst would refuse. */
  name: string;
  operator: string;
  operands: Piece[][];
  start: number;
  end: number;
}

export interface Literal {
  text: string;
  start: number;
}

export type Piece = Expansion | Literal;

export const isLiteral = (piece: Piece): piece is Literal => 'text' in piece;

/** Unlike a shell, envsubst reads `:?` and `:+` as defaults too. */
export const hasDefault = ({ operator }: Expansion): boolean => /^(=|:[-=?+])$/.test(operator);

const LENGTH = 'length';
const MAX_DEPTH = 16;

/** clusterctl first takes the spaces out of `${ NAME }`. */
const PLAIN = /\$\{(?:\s*([\p{L}\p{Nd}_]+)\s*|#([\p{L}\p{Nd}_]+))\}/uy;
const HEAD = /\$\{([\p{L}\p{Nd}_]+)(:[-=?+]?|=|[,^]{1,2}|\/[/#%]?|##?|%%?)/uy;
const MALFORMED = /\$\{[^{}\n]*\}/y;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Braces do not pair: the first `}` that closes no inner `${` ends an operand, on whichever line it is. */
const OPERAND_ENDS = {
  last: /\$\{|\}/g,
  offset: /\$\{|[:}]/g,
  pattern: /\\[\\/]|\$[${]|[/}]/g,
  swap: /\\[\\/]|\$[${]|\}/g,
};

function operandAt(
  text: string,
  from: number,
  ends: RegExp,
  depth: number,
): { pieces: Piece[]; end: number } | undefined {
  const pieces: Piece[] = [];
  for (let start = from; ; ) {
    const { 0: mark, index } = matchAt(ends, text, start) ?? {};
    if (mark === undefined || index === undefined) return undefined;
    if (index > start) pieces.push({ text: text.slice(start, index), start });
    if (mark.length === 1) return { pieces, end: index };
    const inner = mark === '${' ? expansionAt(text, index, depth + 1) : { text: mark.slice(1), start: index };
    if (!inner) return undefined;
    pieces.push(inner);
    start = isLiteral(inner) ? index + mark.length : inner.end;
  }
}

function expansionAt(text: string, start: number, depth: number): Expansion | undefined {
  const plain = matchAt(PLAIN, text, start);
  if (plain) {
    const [whole, name, measured = ''] = plain;
    return { name: name ?? measured, operator: name ? '' : LENGTH, operands: [], start, end: start + whole.length };
  }
  const [head, name = '', operator = ''] = matchAt(HEAD, text, start) ?? [];
  if (!head || depth > MAX_DEPTH) return undefined;
  const { last, offset, pattern, swap } = OPERAND_ENDS;
  const operands: Piece[][] = [];
  let end = start + head.length;
  for (const ends of operator === ':' ? [offset, last] : operator.startsWith('/') ? [pattern, swap] : [last]) {
    const operand = operandAt(text, end, ends, depth);
    if (!operand) return undefined;
    operands.push(operand.pieces);
    end = operand.end + 1;
    if (text[operand.end] === '}') break;
    // A run of slashes or colons counts as one.
    while (text[end] === text[operand.end]) end++;
  }
  return { name, operator, operands, start, end };
}

/** The whole text in pieces. `$$` stands for one dollar. */
export function parseTemplate(text: string): Piece[] {
  const pieces: Piece[] = [];
  const lastBrace = text.lastIndexOf('}');
  let done = 0;
  for (const { 0: mark, index } of text.matchAll(/\$[${]/g)) {
    if (index < done || (mark === '${' && index > lastBrace)) continue;
    const found =
      mark === '$$' ? { text: '$', start: index } : (expansionAt(text, index, 0) ?? malformedAt(text, index));
    if (!found) continue;
    pieces.push({ text: text.slice(done, index), start: done }, found);
    done = isLiteral(found) ? index + mark.length : found.end;
  }
  pieces.push({ text: text.slice(done), start: done });
  return pieces;
}

/** Other tools have other placeholders, such as `${var.name}`, and their files load all the same. */
function malformedAt(text: string, start: number): Expansion | undefined {
  const [whole] = matchAt(MALFORMED, text, start) ?? [];
  return whole ? { name: '', operator: '', operands: [], start, end: start + whole.length } : undefined;
}

/** For each prefix of the value, by length, whether it matches a pattern with `*`, `?` and `[a-z]`. */
function startsMatching(value: readonly string[], pattern: readonly string[]): boolean[] {
  let reached = [true, ...value.map(() => false)];
  for (const token of pattern) {
    const first = reached.indexOf(true);
    reached = reached.map((_, length, before) =>
      token === '*'
        ? first >= 0 && length >= first
        : Boolean(before[length - 1]) && fits(value[length - 1] ?? '', token),
    );
  }
  return reached;
}

function fits(character: string, token: string): boolean {
  const [, not, ranges] = /^\[(\^?)(.+)\]$/s.exec(token) ?? [];
  if (!ranges) return token === '?' || token.replace(/^\\/, '') === character;
  const isIn = [...ranges.matchAll(/(.)(?:-(.))?/gs)].some(
    ([, low = '', high = low]) => low <= character && character <= high,
  );
  return isIn !== Boolean(not);
}

function trimmed(value: string, operator: string, pattern: string): string {
  const fromEnd = <T>(items: T[]): T[] => (operator.startsWith('%') ? items.reverse() : items);
  const characters = fromEnd([...value]);
  const matches = startsMatching(characters, fromEnd([...(pattern.match(/\[[^\]]+\]|\\.|./gsu) ?? [])]));
  const length = operator.length > 1 ? matches.lastIndexOf(true) : matches.indexOf(true, 1);
  return fromEnd(characters.slice(Math.max(length, 0))).join('');
}

function substring(value: string, numbers: readonly string[]): string {
  if (!numbers.every((one) => /^[-+]?\d+$/.test(one))) return value;
  const [offset = 0, length = value.length] = numbers.map(Number);
  return value.slice(offset).slice(0, length);
}

/** What any operator but a default makes of a variable's value. */
export function applied(operator: string, value: string, operands: readonly string[]): string {
  const [first = '', second = ''] = operands;
  switch (operator) {
    case LENGTH:
      return String(new TextEncoder().encode(value).length);
    case ',':
      return value.replace(/^./u, (letter) => letter.toLowerCase());
    case '^':
      return value.replace(/^./u, (letter) => letter.toUpperCase());
    case ',,':
      return value.toLowerCase();
    case '^^':
      return value.toUpperCase();
    case ':':
      return substring(value, operands);
    case '/':
      return value.replace(first, () => second);
    case '//':
      return value.replaceAll(first, () => second);
    // Without a replacement, envsubst leaves the value alone in these two.
    case '/#':
      return second && value.startsWith(first) ? second + value.slice(first.length) : value;
    case '/%':
      return second && value.endsWith(first) ? value.slice(0, value.length - first.length) + second : value;
    default:
      return /^[#%]/.test(operator) ? trimmed(value, operator, first) : value;
  }
}
