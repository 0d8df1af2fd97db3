import { countLineBreaks } from '../util/text';
import { faultAt, type Imported, type ImportFault } from './imported';
import { sameRules, type TieBreakName } from './kindOrder';
import { PRESETS } from './presets';
import type { Selector } from './selector';
import { TIE_BREAKS } from './tieBreaks';

const FORM = 'Expected KindOrder{First: []string{…}, Last: []string{…}} or an OrderFirst list, holding quoted kinds.';

// Line numbers, gutter marks and other punctuation match nothing here, and so drop out.
// A line that a diff removes is taken whole, like a comment.
const TOKEN = /(?<=^|\n)-[^\n]*|\/\/[^\n]*|\/\*[\s\S]*?\*\/|"(?:[^"\\\n]|\\.)*"|`[^`]*`|\bL\d+\b|[A-Za-z_]\w*|[{}"]/g;

interface Token {
  text: string;
  offset: number;
}

export function looksLikeGo(text: string): boolean {
  return /\[\]string\s*\{|\bKindOrder\s*\{/.test(text);
}

/** Reads the lists out of Go source as it is pasted from an editor, a diff or a code browser. */
export function fromGo(source: string): Imported {
  const tokens = Array.from(source.matchAll(TOKEN), (match): Token => ({ text: match[0], offset: match.index })).filter(
    ({ text }) => !/^([-/]|L\d+$)/.test(text),
  );
  const sides = new Map<string, Selector[]>();
  const notes: string[] = [];
  let tieBreak: TieBreakName | undefined = /\bKindOrder\b/.test(source) ? 'flux' : undefined;
  for (const [at, { text, offset }] of tokens.entries()) {
    const side = /^(?:\w*[oO]rder)?(First|Last)$/.exec(text)?.[1];
    if (!side || tokens[at + 1]?.text !== 'string' || tokens[at + 2]?.text !== '{') continue;
    const list = readList(tokens.slice(at + 3), offset, source);
    if ('fault' in list) return list;
    if (sides.has(side)) notes.push(`Line ${lineAt(source, offset)} has another ${side} list, which was passed over.`);
    else sides.set(side, list);
    if (text.startsWith('defaultOrder')) tieBreak = 'kustomize';
  }
  // A list given as a variable cannot be read, and must not be taken for an empty one.
  const unread = tokens.find(
    ({ text, offset }, at) =>
      /^(First|Last)$/.test(text) &&
      source[offset + text.length] === ':' &&
      !sides.has(text) &&
      tokens[at + 1]?.text !== 'nil',
  );
  if (unread) return faultAt(lineAt(source, unread.offset), FORM);
  if (sides.size === 0 && !/\bKindOrder\s*\{\s*\}/.test(source))
    return faultAt(lineAt(source, source.search(/\[\]string|KindOrder/)), FORM);
  const [first = [], last = []] = [sides.get('First'), sides.get('Last')];
  // A bare list has no tie-break, so if it equals a tool's list, use that tool's.
  const tool = Object.values(PRESETS).find((preset) =>
    sameRules({ first: preset.first, last: [] }, { first, last: [] }),
  );
  if (!tieBreak && tool) {
    tieBreak = tool.tieBreak;
    notes.push(`This is the list of ${tool.title}, so ties are broken as there: ${TIE_BREAKS[tieBreak].summary}.`);
  }
  return { order: { first, last, ...(tieBreak && { tieBreak }) }, format: 'Go source', notes };
}

function readList(tokens: readonly Token[], opening: number, source: string): Selector[] | ImportFault {
  const selectors: Selector[] = [];
  for (const { text, offset } of tokens) {
    if (text === '}') return selectors;
    const kind = unquote(text);
    if (!kind) return faultAt(lineAt(source, offset), 'Expected a kind in quotes, such as "Secret", or the closing }.');
    selectors.push({ kind });
  }
  return faultAt(lineAt(source, opening), 'This list has no closing }, so the text may have been cut short.');
}

function unquote(token: string): string | undefined {
  if (token.startsWith('`')) return token.slice(1, -1);
  // The escapes that JSON shares with Go are all that an export writes.
  return /^"(?:[^"\\\p{Cc}]|\\["\\bfnrt]|\\u[\da-fA-F]{4}|[\x7f-\x9f])*"$/u.test(token) ? JSON.parse(token) : undefined;
}

function lineAt(source: string, offset: number): number {
  return 1 + countLineBreaks(source, 0, offset);
}
