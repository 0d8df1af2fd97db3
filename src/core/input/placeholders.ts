import { countLineBreaks } from '../util/text';
import { applied, type Expansion, hasDefault, isLiteral, type Piece, parseTemplate } from './envsubst';

export interface Variable {
  name: string;
  /** The first default that the template gives it. */
  fallback: string | undefined;
}

export type Values = Readonly<Record<string, string>>;

const expansionsAmong = (pieces: readonly Piece[]): Expansion[] =>
  pieces.filter((piece): piece is Expansion => !isLiteral(piece));

function variablesOf(text: string, pieces: readonly Piece[]): Variable[] {
  const variables = new Map<string, Variable>();
  const expansions = expansionsAmong(pieces);
  for (const expansion of expansions) {
    const { name, operands, end } = expansion;
    const fallback = hasDefault(expansion) ? text.slice(operands[0]?.[0]?.start ?? end, end - 1) : undefined;
    if (name && variables.get(name)?.fallback === undefined) variables.set(name, { name, fallback });
    for (const inner of expansionsAmong(operands.flat())) expansions.push(inner);
  }
  return [...variables.values()];
}

export const variablesIn = (text: string): Variable[] => variablesOf(text, parseTemplate(text));

function isAloneOnLine(text: string, { start, end }: Expansion): boolean {
  let at = start;
  while (text[at - 1] === ' ' || text[at - 1] === '\t') at--;
  return (at === 0 || text[at - 1] === '\n') && /^[ \t]*(\r?\n|$)/.test(text.slice(end, end + 80));
}

export interface Filled {
  text: string;
  /** The line of the template that a line of `text` came from. */
  lineOf(line: number): number;
  /** Puts the placeholders that had no value back into a parsed string. */
  restore(parsed: string): string;
}

/**
 * Fills in the values, and either all defaults or only the multi-line ones (`blocks`). Any other placeholder becomes a
 * plain word, which YAML accepts anywhere. One that is alone on its line may stand for a block, so it becomes a
 * comment.
 */
export function fill(template: string, values: Values, defaults: 'all' | 'blocks'): Filled {
  let word = 'placeholder';
  while (template.includes(word)) word += 'x';
  const pieces = parseTemplate(template);
  // A variable's default also applies where the variable is used without one, so that names still match.
  const names = new Map(
    variablesOf(template, defaults === 'all' ? pieces : [])
      .filter(({ fallback = '' }) => /^[\w.-]+$/.test(fallback))
      .map(({ name, fallback }) => [name, fallback]),
  );
  const given = (name: string): string | undefined => (Object.hasOwn(values, name) && values[name]) || undefined;

  /** Undefined if a variable in the piece has no value. */
  const valueIn = (piece: Piece): string | undefined => {
    if (isLiteral(piece)) return piece.text;
    const operands = piece.operands.map((operand) => operand.map(valueIn));
    const texts = operands.some((parts) => parts.includes(undefined))
      ? undefined
      : operands.map((parts) => parts.join(''));
    if (hasDefault(piece)) return given(piece.name) ?? (defaults === 'all' ? texts?.[0] : undefined);
    const value = given(piece.name) ?? names.get(piece.name);
    return value === undefined || !texts ? undefined : applied(piece.operator, value, texts);
  };

  const originals: string[] = [];
  const masked = (expansion: Expansion): string => {
    const { name, operator, start, end } = expansion;
    const original = name && !operator ? `\${${name}}` : template.slice(start, end);
    return `${isAloneOnLine(template, expansion) ? `#${word}alone` : word}${originals.push(original) - 1}x`;
  };

  const parts: string[] = [];
  const lines = [1];
  let [line, counted] = [1, 0];
  const write = (piece: Piece): void => {
    line += countLineBreaks(template, counted, piece.start);
    counted = piece.start;
    const takesDefault =
      !isLiteral(piece) &&
      hasDefault(piece) &&
      !given(piece.name) &&
      (defaults === 'all' || countLineBreaks(template, piece.start, piece.end) > 0);
    if (takesDefault) {
      piece.operands.flat().forEach(write);
      return;
    }
    const text = isLiteral(piece) ? piece.text : (valueIn(piece) ?? masked(piece));
    parts.push(text);
    // All lines of a value are from the line of its placeholder.
    for (let at = 1, count = countLineBreaks(text); at <= count; at++) lines.push(isLiteral(piece) ? line + at : line);
  };
  pieces.forEach(write);

  const masks = new RegExp(`(?:#${word}alone|${word})(\\d+)x`, 'g');
  return {
    text: parts.join(''),
    lineOf: (filled) => lines[filled - 1] ?? lines.at(-1) ?? filled,
    restore: (parsed) => parsed.replace(masks, (mask, at) => originals[Number(at)] ?? mask),
  };
}
