import { describe, expect, it } from 'vitest';
import { readDocuments } from '../../../src/core/input/documents';
import { parseYaml } from '../../../src/core/kube/yaml';

describe.each(['\u2028', '\u2029'])('a Unicode separator ends a line, as it does for kubectl: %#', (separator) => {
  /** Here ¶ stands for it. */
  const real = (text) => text.replaceAll('¶', separator);

  it.each([
    ["'one¶  two'\n", 'one¶two'],
    ["'it''s¶'\n", "it's¶"],
    ["'one¶\n  two\n  three'\n", 'one¶\ntwo three'],
    ["'one \n  ¶  two'\n", 'one¶two'],
    ['one¶  two\n', 'one¶two'],
    ['"one¶two"\n', 'one¶two'],
    ['"one\\ ¶  two\\¶  three"\n', 'one ¶twothree'],
    ['|\n  one\n  two¶', 'one\ntwo¶'],
    ['|-\n  one¶    two\n  three¶\n', 'one¶  two\nthree'],
    ['|\n  one¶two three\n', 'one¶two three\n'],
    ['|+\n  one\n¶', 'one\n¶'],
    ['>\n  one\n  two¶  three\n', 'one two¶three\n'],
    ['1 # a remark¶', 1],
  ])('in %j', (written, value) => {
    expect(parseYaml(real(`value: ${written}next: 1\n`))).toEqual({
      values: [{ value: typeof value === 'string' ? real(value) : value, next: 1 }],
    });
  });

  it('but not for the line number of a fault, which is the one that an editor shows', () => {
    expect(parseYaml(real("a: 'one¶  two'\nb: c: d\n")).fault.line).toBe(2);
  });

  it('but not before a closing quote, which would end a List early', () => {
    const item = (at) => `- apiVersion: v1\n  kind: Note\n  metadata: {name: n${at}}\n  text: 'one¶¶'\n`;
    const items = Array.from({ length: 300 }, (_, at) => item(at)).join('');
    const { documents, faults } = readDocuments(real(`apiVersion: v1\nitems:\n${items}- a: b: c\nkind: List\n`));
    expect(faults.map(({ line }) => line)).toEqual([1203]);
    expect(documents.map(({ value }) => value.text)).toEqual(Array(300).fill(real('one¶¶')));
  });

  const note = (name, indent = '') =>
    ['apiVersion: v1', 'kind: Note', `metadata: {name: ${name}}`, 'text: |', '  one', '  two¶'].join(`\n${indent}`);

  it.each([
    ['documents', `${note('a')}---\n${note('b')}`],
    ['appended documents', note('a') + note('b')],
    ['the items of a List', `apiVersion: v1\nitems:\n- ${note('a', '  ')}- ${note('b', '  ')}kind: List\n`],
  ])('between %s', (_, text) => {
    const { documents, faults } = readDocuments(real(text));
    expect(faults).toEqual([]);
    expect(documents.map(({ value }) => [value.metadata.name, value.text])).toEqual([
      ['a', real('one\ntwo¶')],
      ['b', real('one\ntwo¶')],
    ]);
  });
});
