import { type Prose, printable } from '../util/prose';

function longestBackticks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

/** Plain words. Whatever could start a link, a tag or emphasis is escaped. */
export function escaped(text: string): string {
  return printable(text).replace(/[\\`*_[\]<>&|~$#@]|:(?=\/\/)|(?<=www)\./g, '\\$&');
}

export function code(text: string): string {
  const ticks = '`'.repeat(longestBackticks(text) + 1);
  const padding = text.includes('`') ? ' ' : '';
  return `${ticks}${padding}${printable(text)}${padding}${ticks}`;
}

export function markdownOf(prose: Prose): string {
  return prose
    .map((part) => {
      if (typeof part === 'string') return escaped(part);
      return 'strong' in part ? `**${escaped(part.strong)}**` : code('code' in part ? part.code : part.label);
    })
    .join('');
}

export function shellBlock(lines: readonly string[]): string {
  const text = lines.flatMap((line) => line.split('\n').map(printable)).join('\n');
  const fence = '`'.repeat(Math.max(3, longestBackticks(text) + 1));
  return `${fence}sh\n${text}\n${fence}`;
}

export function bullets(items: readonly string[]): string[] {
  return items.length > 0 ? [items.map((item) => `- ${item}`).join('\n')] : [];
}
