import { printable, UNPRINTABLE } from './prose';

const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

const inOctal = (character: string): string =>
  Array.from(new TextEncoder().encode(character), (byte) => `\\0${byte.toString(8).padStart(3, '0')}`).join('');

/** One word for a POSIX shell, whatever the text holds. It is safe to print and to paste. */
export function shellWord(text: string): string {
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(text)) return text;
  if (text.search(UNPRINTABLE) < 0) return quoted(text);
  // A shell would drop a NUL or a last line break, and the word could then name another object.
  const spelled = text
    .replace(/\0|\n$/g, printable)
    .replaceAll('\\', '\\\\')
    .replace(UNPRINTABLE, inOctal);
  return `"$(printf %b ${quoted(spelled)})"`;
}

export function shellCommand(...words: string[]): string {
  return words.map(shellWord).join(' ');
}
