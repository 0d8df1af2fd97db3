import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseYaml, writeYaml } from '../../../src/core/kube/yaml';
import { decodeText } from '../../../src/core/util/text';
import { data, mappingOf, seeded } from '../../support/arbitraries';

const parsed = (text) => parseYaml(text).values[0];

describe('reading YAML as kubectl does', () => {
  it.each([
    ['yes', true],
    ['Y', true],
    ['OFF', false],
    ['n', false],
    ['oN', 'oN'],
    ['~', null],
    ['0755', 493],
    ['0o17', 15],
    ['-0x1f', -31],
    ['0b101', 5],
    ['2_500', 2500],
    ['098', 98],
    ['2e2', 200],
    ['.25', 0.25],
    ['12:45', '12:45'],
    ['2023-05-06', '2023-05-06'],
    ['1.2.3', '1.2.3'],
    ['"yes"', 'yes'],
    ['9223372036854775807', 9223372036854775807n],
  ])('reads %s', (word, value) => {
    expect(parsed(`a: ${word}`)).toEqual({ a: value });
  });

  it('merges anchors and lets the last of a repeated key win', () => {
    expect(parsed('a: &base {p: 1, q: 2}\nb: {<<: *base, q: 3, q: 4}').b).toEqual({ p: 1, q: 4 });
  });

  it('forgives a bracket or a continued string at the column of its key', () => {
    expect(parsed('a:\n  b: [\n    1,\n  ]\n  c: "one\n  two"\n')).toEqual({ a: { b: [1], c: 'one two' } });
  });

  it('keeps __proto__ as an ordinary key', () => {
    const value = parsed('__proto__: {polluted: true}');
    expect(Object.keys(value)).toEqual(['__proto__']);
    expect(value.polluted).toBeUndefined();
  });

  const levels = Array.from({ length: 12 }, (_, at) => `k${at + 1}: &a${at + 1} [${`*a${at},`.repeat(9)}]`);
  it.each([
    ['an alias bomb', ['k0: &a0 [x]', ...levels].join('\n')],
    ['an alias cycle', 'a: &a [*a]'],
  ])('rejects %s', (_, text) => {
    expect(parseYaml(text).fault.cause).toBe('its aliases refer to themselves or expand to too much data');
  });

  it.each([
    '*hunter2',
    '!!binary hunter2',
    '!hunter2!x y',
    '!!int hunter2',
    '"hunter2',
    '[hunter2',
    '@hunter2',
    'hunter2: x: y',
    '|hunter2',
  ])('gives the line of the value %s without quoting it', (value) => {
    const { fault } = parseYaml(`user: a\npassword: ${value}\n`);
    expect(fault.line).toBe(2);
    expect(fault.cause).not.toContain('hunter2');
  });
});

describe('writing YAML', () => {
  it('quotes the strings that kubectl would take for something else', () => {
    expect(writeYaml(['on', '0X1F', '1_e3', 'plain', 2n ** 60n])).toBe(
      '- "on"\n- "0X1F"\n- "1_e3"\n- plain\n- 1152921504606846976\n',
    );
  });

  it('gives back the same data when read', () => {
    fc.assert(
      fc.property(mappingOf(data), fc.constantFrom(-1, 2), (value, flowLevel) => {
        expect(parseYaml(writeYaml(value, flowLevel))).toEqual({ values: [value] });
      }),
      seeded(1500),
    );
  });
});

describe('decoding', () => {
  const utf16 = () => Buffer.from('\ufeffa: é\r\nb: 1\r\n', 'utf16le');
  it.each([
    ['UTF-8 with a byte-order mark', Buffer.from('\ufeffa: é\r\nb: 1\r')],
    ['UTF-16LE', utf16()],
    ['UTF-16BE', utf16().swap16()],
  ])('reads %s with any line ends', (_, bytes) => {
    expect(decodeText(bytes)).toBe('a: é\nb: 1\n');
  });
});
