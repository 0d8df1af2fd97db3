import { describe, expect, it } from 'vitest';
import { parseOwnYaml, parseYaml } from '../../../src/core/kube/yaml';

// Each answer is what kubectl 1.32 gives for `kubectl label --local -f x.yaml a=b -o json`.
describe('tags and merges, as kubectl reads them', () => {
  it.each([
    ['!!binary aGVsbG8=', 'hello'],
    ['!!binary |\n    aGVs\n    bG8=', 'hello'],
    ['!!binary /w==', '\ufffd'],
    ['!!binary 4oIh', '\ufffd\ufffd!'],
    ['!!binary w6k=', '\u00e9'],
    ["!!binary ''", ''],
    ['!!binary 77u/YQ==', '\ufeffa'],
    ['!!str 12', '12'],
    ['!!str', ''],
    ['!!str yes', 'yes'],
    ["!!int '12'", 12],
    ['!!int 0x10', 16],
    ['!!float 3', 3],
    ["!!float '1.5'", 1.5],
    ['!!float 0x10', 16],
    ['!!bool yes', true],
    ["!!bool 'true'", true],
    ["!!null ''", null],
    ['!!null ~', null],
    ['!!timestamp 2001-01-01', '2001-01-01'],
    ['!!timestamp 2001-01-01T10:00:00.50+02:00', '2001-01-01T10:00:00.50+02:00'],
    ['!!timestamp 2001-1-1 10:00:00', '2001-1-1 10:00:00'],
    ['!foo 12', '12'],
    ['!foo yes', 'yes'],
    ['!foo', ''],
    ['!foo ~', '~'],
    ["!foo 'a'", 'a'],
    ['!foo {a: 1}', { a: 1 }],
    ['!foo [1]', [1]],
    ['! 12', '12'],
    ['! yes', 'yes'],
    ["! '12'", '12'],
    ['!', ''],
    ['!!foo 12', '12'],
    ["!!python/name:a.b ''", ''],
    ['!<tag:x.io,2000:a> 12', '12'],
    ['!!set {a, b}', { a: null, b: null }],
    ['!!omap [a: 1]', [{ a: 1 }]],
    ['!!pairs [a: 1]', [{ a: 1 }]],
    ['!!map [1]', [1]],
    ['!!seq {a: 1}', { a: 1 }],
    ['!!str {a: 1}', { a: 1 }],
    ['!!int [1]', [1]],
    ['!!map x', 'x'],
    ['!!seq x', 'x'],
    ['!!map', ''],
    ['!!seq', ''],
    ['!!merge x', 'x'],
    ['!!value x', 'x'],
    ['!!binary [1]', [1]],
    ['<<', '<<'],
    ['{p: 1, <<: {p: 2, q: 3}}', { p: 2, q: 3 }],
    ['{<<: {p: 2}, p: 1}', { p: 1 }],
    ['{<<: [{p: 1}, {p: 2, q: 2}]}', { p: 1, q: 2 }],
    ['{p: 0, <<: [{p: 1}, {p: 2, q: 2}], q: 5}', { p: 1, q: 5 }],
    ['{<<: {p: 1}, <<: {p: 2}}', { p: 2 }],
    ["{'<<': {p: 1}}", { '<<': { p: 1 } }],
    ['{!!merge <<: {p: 1}}', { p: 1 }],
    ["{!!merge '<<': {p: 1}}", { p: 1 }],
    ['{!!merge x: {p: 1}}', { x: { p: 1 } }],
    ['{! <<: {p: 1}}', { p: 1 }],
    ["{! '<<': {p: 1}}", { p: 1 }],
    ['{!!str <<: {p: 1}}', { '<<': { p: 1 } }],
    ['{!foo <<: {p: 1}}', { '<<': { p: 1 } }],
    ['{<<: []}', {}],
    ['{a: &m {p: 1, <<: {p: 2}}, b: {p: 0, <<: *m}}', { a: { p: 2 }, b: { p: 2 } }],
    ['{a: {x: 1}, <<: {a: {z: 2}}}', { a: { z: 2 } }],
    ['{<<: !foo {p: 1}}', { p: 1 }],
    ['{!foo 12: a, !!binary aGk=: b}', { '12': 'a', hi: 'b' }],
    ['{a: &k <<, *k : {p: 1}}', { '<<': { p: 1 }, a: '<<' }],
    ['{a: &k !foo 12, b: *k}', { a: '12', b: '12' }],
  ])('reads %j', (text, v) => {
    expect(parseYaml(`v: ${text}\n`).values).toEqual([{ v }]);
  });

  it.each([
    '!!binary aGVsbG8',
    '!!binary aGVs bG8=',
    '!!int 1.5',
    '!!int 1.0',
    '!!int abc',
    '!!float abc',
    '!!bool 1',
    '!!null x',
    '!!timestamp x',
    '!e!x 1',
    '{<<: x}',
    '{<<: null}',
    '{<<: [x]}',
    '{<<: [[{p: 1}]]}',
    '{a: &l [{p: 1}], b: {<<: *l}}',
  ])('refuses %j, at its line', (text) => {
    expect(parseYaml(`a: 1\nv: ${text}\n`).fault.line).toBe(2);
  });
});

it('refuses merges that would copy too many keys', () => {
  const keys = Array.from({ length: 2000 }, (_, at) => `k${at}: 1`).join(', ');
  const { fault } = parseYaml(`a: &a {${keys}}\nb: {<<: [${'*a, '.repeat(2000)}]}`);
  expect(fault.cause).toContain('too much data');
});

it.each(['v: !hunter2', '<<: {}\nv: !hunter2', '<<: {}\nv: !hunter2 {}'])(
  "refuses the unknown tag of %j in Move Order's own files",
  (text) => {
    expect(parseOwnYaml(text).fault.cause).toBe('a value starts with ! but is not a known tag; quote it');
  },
);
