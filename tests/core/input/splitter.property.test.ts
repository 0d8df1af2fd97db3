import fc from 'fast-check';
import { dump } from 'js-yaml';
import { expect, it } from 'vitest';
import { unwrap } from '../../../src/core/input/documentCollector';
import { readDocuments } from '../../../src/core/input/documents';
import { parseYaml } from '../../../src/core/kube/yaml';
import { WRITE_SCHEMA } from '../../../src/core/kube/yamlSchema';
import { writeJson } from '../../../src/core/util/jsonText';
import { data, seeded } from '../../support/arbitraries';
import { read } from '../../support/planning';

const LURES = fc.constantFrom(
  'a\n---\nb\n',
  'items:\n- x\n',
  '- a\n- b',
  'kind: List\napiVersion: v1\n',
  '$ ls\nNOTES:\n```\n',
  '"items": [{',
  '}{ ] \\',
  '...\n',
);
const objects = fc
  .array(fc.tuple(data, LURES), { minLength: 1, maxLength: 4 })
  .map((specs) =>
    specs.map(([spec, lure], at) => ({ apiVersion: 'v1', kind: 'Thing', metadata: { name: `n${at}` }, spec, lure })),
  );
const style = fc.record({
  indent: fc.constantFrom(2, 4),
  seqNoIndent: fc.boolean(),
  flowLevel: fc.constantFrom(-1, -1, 0, 2, 3),
  lineWidth: fc.constantFrom(-1, 20),
  quoteStyle: fc.constantFrom('single', 'double'),
});
const listOf = (items) => ({ apiVersion: 'v1', items, kind: 'List' });

const streams = fc
  .array(
    fc.tuple(
      objects,
      fc.boolean(),
      style,
      fc.constantFrom('---\n', '--- # note\n', '---\n\n# note\n', '...\n---\n', '---\n---\n'),
    ),
    { minLength: 1, maxLength: 3 },
  )
  .map((parts) =>
    parts
      .flatMap(([some, isList, options, start]) =>
        (isList ? [listOf(some)] : some).map(
          (one) => start + dump(one, { schema: WRITE_SCHEMA, noRefs: true, ...options }),
        ),
      )
      .join(''),
  )
  .map((text) => text.replace(/^\.\.\.\n/, ''));

const valuesOf = ({ documents }) => documents.map(({ value }) => value);
const wholeText = (text) => {
  const parsed = parseYaml(text);
  return parsed.values
    ?.flatMap((value) => unwrap(value, 0).map((item) => item.value))
    .filter((value) => value !== null);
};

it('splitting YAML gives what one parse of the whole text gives, and tidying leaves it alone', () => {
  fc.assert(
    fc.property(streams, (text) => {
      const { manifests, problems } = read(text);
      expect([manifests.map(({ body }) => body), problems]).toEqual([wholeText(text), []]);
    }),
    seeded(300),
  );
});

it('damaged YAML never throws, and is never read differently without a fault', () => {
  const damage = fc.tuple(
    fc.nat(),
    fc.nat(6),
    fc.constantFrom('', '"', "'", '\n', '\n- ', ' ', '[', '}', ': ', '&a ', '*a', '#', '|\n'),
  );
  fc.assert(
    fc.property(streams, damage, (clean, [place, length, inserted]) => {
      const at = place % clean.length;
      const text = clean.slice(0, at) + inserted + clean.slice(at + length);
      const [split, whole] = [readDocuments(text), wholeText(text)];
      // Where a `---` was destroyed, a whole parse lets the later object swallow the earlier. The splitter keeps both.
      const swallows =
        whole && split.documents.length > whole.length && text.split('\n---').length < clean.split('\n---').length;
      if (whole && split.faults.length === 0 && !swallows) expect(valuesOf(split)).toEqual(whole);
      if (!whole) expect(split.faults.length + split.documents.length).toBeGreaterThan(0);
    }),
    seeded(600),
  );
});

it('JSON gives the same objects as an array, a List, lines or concatenated', () => {
  fc.assert(
    fc.property(objects, (some) => {
      const texts = [
        writeJson(some),
        writeJson(listOf(some)),
        some.map(writeJson).join('\n'),
        some.map(writeJson).join(''),
      ];
      for (const text of texts) expect(valuesOf(readDocuments(text))).toEqual(some);
    }),
    seeded(200),
  );
});
