import { lazy } from './collections';

/** Words with links in them. Parts are data, never markup, so a hostile name stays text. */
export type Prose = Part[];
export type Part = string | { id: string; label: string } | { code: string } | { strong: string };

/** Anything that a sentence can link to. */
interface Named {
  id: string;
  kind: string;
  name: string;
}

type Slot = Part | Prose | Named | number;

/**
 * Builds a sentence in which objects become links.
 * @example say`It belongs to ${cluster}.`
 */
export function say(words: TemplateStringsArray, ...slots: Slot[]): Prose {
  // A large plan calls this a hundred thousand times, and flatMap is slow.
  const prose: Prose = [];
  for (const [index, word] of words.entries()) {
    if (word !== '') prose.push(word);
    for (const part of partsOf(slots[index])) if (part !== '') prose.push(part);
  }
  return prose;
}

function partsOf(slot: Slot | undefined): Prose {
  if (slot === undefined) return [];
  if (typeof slot === 'number') return [formatNumber(slot)];
  if (Array.isArray(slot)) return slot;
  if (typeof slot === 'object' && 'kind' in slot) return [{ id: slot.id, label: `${slot.kind} ${slot.name}` }];
  return [slot];
}

export function plainText(prose: Prose): string {
  return prose
    .map((part) => {
      if (typeof part === 'string') return part;
      return 'label' in part ? part.label : 'code' in part ? part.code : part.strong;
    })
    .join('');
}

/** Making this takes a twentieth of a short command's time. */
const numbers = lazy(() => new Intl.NumberFormat('en'));

export function formatNumber(value: number): string {
  const isShort = Number.isInteger(value) && Math.abs(value) < 1000;
  return (isShort ? String(value) : numbers().format(value)).replace('-', '−');
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

/** "a, b and c", or "a, b and 7 more" beyond the limit. */
export function listed(items: readonly Slot[], limit = 4): Prose {
  const shown = items.length > limit ? [...items.slice(0, limit - 1), say`${items.length - limit + 1} more`] : items;
  const prose: Prose = [];
  for (const [index, item] of shown.entries()) {
    if (index > 0) prose.push(index === shown.length - 1 ? ' and ' : ', ');
    prose.push(...partsOf(item));
  }
  return prose;
}

export function ordinal(place: number): string {
  const teen = Math.floor(place / 10) % 10 === 1;
  return formatNumber(place) + ((!teen && ['th', 'st', 'nd', 'rd'][place % 10]) || 'th');
}

/** Characters that can control a terminal, break a line, or reverse the text around them. */
export const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;
/** The unprintable characters that a JSON or YAML writer may leave unescaped. */
export const LEFT_UNESCAPED = /[\x7f-\x9f\p{Bidi_Control}\u2028\u2029]/gu;

const hexOf = (character: string, digits: number): string => character.charCodeAt(0).toString(16).padStart(digits, '0');

/** Escapes unprintable characters, so that a manifest cannot control the terminal or fake other output. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (one) => (one > '\xff' ? `\\u${hexOf(one, 4)}` : `\\x${hexOf(one, 2)}`));
}

/** Escapes them in JSON, Go or YAML that has them only inside double quotes, without changing any value. */
export function printableData(text: string): string {
  return text.replace(LEFT_UNESCAPED, (one) => `\\u${hexOf(one, 4)}`);
}
