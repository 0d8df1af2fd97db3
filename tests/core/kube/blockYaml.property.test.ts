import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { dump } from 'js-yaml';
import { expect, it } from 'vitest';
import { blockYamlAsJson } from '../../../src/core/kube/blockYaml';
import { parseYaml } from '../../../src/core/kube/yaml';
import { WRITE_SCHEMA } from '../../../src/core/kube/yamlSchema';
import { awkwardText, seeded } from '../../support/arbitraries';

/** Whether it was rewritten. If so, it has js-yaml's values, with their keys in the same order. */
function agrees(text) {
  const json = blockYamlAsJson(text);
  if (json === undefined) return false;
  const { values } = parseYaml(text);
  expect(JSON.stringify(JSON.parse(json)), text).toBe(JSON.stringify(values));
  expect(JSON.parse(json), text).toEqual(values);
  return true;
}

const KEYS = [
  'a',
  'b',
  'y',
  'null',
  '0x10',
  '1e3',
  'f:spec',
  'k:{"a":"b"}',
  '.',
  'a#b',
  '__proto__',
  '"on"',
  '"a: b"',
  '...',
  '.5',
  'a:',
  '1:30',
];
const WORDS = [
  ...'a no ~ 0644 -0 -1 1.50 .5 1e999 9007199254740993 --v=1 a:b a: a#b " "a" "a\\n" \' \'a\' {} [] [a, ] {a:'.split(
    ' ',
  ),
  ...'| |- |+ |2 > &x *x !!str ! <<: ? : - --- ... # %YAML é \t \xa0 \x85 \u2028 \0'.split(' '),
  ...['', '', '', '', 'a b', 'a,', 'a@b', 'a::', '.inf', '1,0', 'a ', ' a', 'a #b', '&x a', 'a: b'],
];

it('gives what js-yaml gives for any lines that it accepts', () => {
  const line = fc
    .tuple(
      fc.constantFrom('', '', '', '  ', '  ', ' ', '    '),
      fc.constantFrom('', '', '', '- '),
      fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...KEYS).map((key) => `${key}: `) }, fc.constant('')),
      fc.constantFrom(...WORDS),
    )
    .map((parts) => parts.join('').replace(/: $/, ':'));
  const texts = fc.tuple(fc.array(line, { maxLength: 5 }), fc.constantFrom('\n', '\n', ''));
  const accepted = fc.sample(texts, seeded(8000)).filter(([lines, end]) => agrees(lines.join('\n') + end));
  expect(accepted.length).toBeGreaterThan(1000);
});

it('gives what js-yaml gives for printed data, sound or damaged', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(awkwardText, fc.lorem(), fc.integer(), fc.constantFrom(null, true, 0.5, 'a\n\n# b\n', 'a\n\n')),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom(...KEYS), tie('value'), { maxKeys: 3, noNullPrototype: true }),
    ),
  }));
  const style = fc.record({
    seqNoIndent: fc.boolean(),
    lineWidth: fc.constantFrom(-1, 20),
    quoteStyle: fc.constantFrom('single', 'double'),
  });
  const damage = fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom('\n', '\n- ', '\n\n', ' ', ...WORDS));
  const cases = fc.sample(fc.tuple(fc.array(value, { maxLength: 3 }), style, damage), seeded(1500));
  const accepted = cases.filter(([specs, options, [place, length, inserted]]) => {
    const text = specs.map((spec) => `---\n${dump({ spec }, { schema: WRITE_SCHEMA, ...options })}`).join('');
    const at = place % (text.length + 1);
    agrees(text.slice(0, at) + inserted + text.slice(at + length));
    return agrees(text);
  });
  expect(accepted.length).toBeGreaterThan(750);
});

it.each(['aws-cluster', 'clusterclass-fleet', 'web-shop'])('reads the example %s', (name) => {
  expect(agrees(readFileSync(`src/app/inputs/examples/${name}.yaml`, 'utf8'))).toBe(true);
});

it('is not misled by a longer text before, and has room for JSON that is much longer than its YAML', () => {
  const texts = ['a: bcdefgh\nb: "é"\n', 'a: b', 'a:', `a: [${'y,'.repeat(300_000)}]\n`, 'a: b'];
  expect(texts.map(agrees)).toEqual(texts.map(() => true));
});

it('leaves deep nesting, and aliases that stand for much text, to js-yaml', () => {
  const deep = Array.from({ length: 120 }, (_, depth) => `${' '.repeat(depth)}a:\n`).join('');
  const aliases = `a: [&x ${'x'.repeat(1000)}${', *x'.repeat(1000)}]\n`;
  expect([deep, aliases].map(blockYamlAsJson)).toEqual([undefined, undefined]);
});
