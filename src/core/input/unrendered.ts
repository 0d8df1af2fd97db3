import { textAt } from '../util/json';
import { type Documents, readDocuments } from './documents';

const STATEMENT_LINE = /^[ \t]*(\{%|\{#|\{\{-? *(if|else|end|range|with)\b)/;
const ACTION = /\{\{[^{}]*\}\}|\{%[^{}]*%\}|\{#[^{}]*#\}/g;
const STAND_IN = 'unrendered';
const ALONE = new RegExp(`^[ \\t]*(${STAND_IN}[ \\t]*)+$`, 'gm');

/**
 * The documents of a Jinja, Go or ytt template, with a word in place of each action. Undefined if the actions are not
 * what is wrong with it: manifests have `{{ }}` in their alerts and scripts too.
 */
export function asUnrendered(text: string, read: Documents): Documents | undefined {
  if (/^#@ /m.test(text)) return read;
  if (!/\{[{%#]/.test(text)) return undefined;
  const [fault] = read.faults;
  if (!fault) {
    const isOpen = read.documents.some(({ value }) =>
      [['kind'], ['metadata', 'name'], ['metadata', 'namespace']].some((path) => textAt(value, ...path).includes('{{')),
    );
    return isOpen ? read : undefined;
  }
  const plain = readDocuments(text.replace(ACTION, STAND_IN).replace(ALONE, ''));
  const isAtStatement = STATEMENT_LINE.test(text.split('\n', fault.line).at(-1) ?? '');
  return plain.faults.length === 0 || isAtStatement ? plain : undefined;
}
