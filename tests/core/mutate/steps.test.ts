import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { backupFiles } from '../../../src/core/export/backup';
import { writeYaml } from '../../../src/core/kube/yaml';
import { diffOf } from '../../../src/core/mutate/diff';
import { readPipeline, writePipeline } from '../../../src/core/mutate/document';
import { draftOf, stepOf } from '../../../src/core/mutate/draft';
import { STEP_TYPES } from '../../../src/core/mutate/step';
import { read } from '../../support/planning';
import { mutated, pipelineText, runJq } from './support';

const widget = (rest = {}, name = 'w') => ({
  apiVersion: 'example.com/v1',
  kind: 'Widget',
  metadata: { name },
  ...rest,
});
const secret = (data) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 's' }, data });
const after = async (step, object) => (await mutated([object], [step])).bodies[0];
const failureOf = async (step, ...objects) => (await mutated(objects, [step])).failure;

describe('a step', () => {
  const spec = { a: 1, list: [{ x: 1 }, { x: 2 }] };

  it.each([
    [{ setField: { path: 'spec.b.c', value: [1] } }, { ...spec, b: { c: [1] } }],
    [{ setField: { path: '.spec["x.y/z"]', value: null } }, { ...spec, 'x.y/z': null }],
    [{ setField: { path: 'spec.list[1].x', value: 9 } }, { a: 1, list: [{ x: 1 }, { x: 9 }] }],
    [{ setField: { path: 'spec.list[].x', value: 0 } }, { a: 1, list: [{ x: 0 }, { x: 0 }] }],
    [{ setField: { path: 'spec.none[].x', value: 0 } }, spec],
    [{ removeField: { path: 'spec.list[0]' } }, { a: 1, list: [{ x: 2 }] }],
    [{ removeField: { path: 'spec.none.deeper' } }, spec],
    [{ mergePatch: { spec: { a: null, list: [] } } }, { list: [] }],
    [{ jsonPatch: [{ op: 'move', from: '/spec/a', path: '/spec/list/-' }] }, { list: [{ x: 1 }, { x: 2 }, 1] }],
    [{ jq: '.spec.a += 1 # a comment' }, { ...spec, a: 2 }],
    [{ jq: 'def twice: . * 2; .spec.list[].x |= twice' }, { a: 1, list: [{ x: 2 }, { x: 4 }] }],
  ])('%j changes just that', async (step, expected) => {
    expect(await after(step, widget({ spec }))).toEqual(widget({ spec: expected }));
  });

  it('sets and removes labels and annotations, and counts only what changes', async () => {
    const steps = [
      { setLabel: { key: 'a', value: '1' }, selector: { name: 'w' } },
      { setAnnotation: { key: 'b.c/d', value: 'two words' }, selector: { labels: { a: '1' } } },
      { removeLabel: { key: 'a' } },
      { removeAnnotation: { key: 'absent' } },
      { setLabel: { key: 'off', value: '' }, enabled: false },
    ];
    const { bodies, changes } = await mutated([widget(), widget({}, 'x')], steps);
    expect(bodies.map(({ metadata }) => metadata)).toEqual([
      { name: 'w', labels: {}, annotations: { 'b.c/d': 'two words' } },
      { name: 'x' },
    ]);
    expect(changes).toEqual([1, 1, 1, 0, 0]);
  });

  it('copies a status, and refuses one that cannot fit', async () => {
    expect((await after({ copyStatus: null }, widget({ status: { ok: true } }))).metadata.annotations).toEqual({
      'moveorder/status': '{"ok":true}',
    });
    expect((await failureOf({ copyStatus: {} }, widget({ status: { log: 'x'.repeat(300_000) } }))).message).toContain(
      'does not fit',
    );
  });

  it('patches one place of a value that YAML aliased in two', async () => {
    const text = 'apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\nspec: {a: &s {x: 1}, b: *s}';
    const { bodies } = await mutated(text, [{ jsonPatch: [{ op: 'replace', path: '/spec/a/x', value: 2 }] }]);
    expect(bodies[0].spec).toEqual({ a: { x: 2 }, b: { x: 1 } });
  });

  it('treats __proto__ as a key', async () => {
    const { spec: result } = await after({ setField: { path: 'spec.__proto__.polluted', value: 1 } }, widget());
    expect([Object.keys(result), {}.polluted]).toEqual([['__proto__'], undefined]);
  });
});

describe('a failure', () => {
  it.each([
    [{ setField: { path: 'spec.a.b', value: 1 } }, 'is not a mapping'],
    [{ jsonPatch: [{ op: 'remove', path: '/spec/none' }] }, 'operation 1, remove /spec/none, finds nothing'],
    [{ removeField: { path: 'metadata.name' } }, 'has no metadata.name'],
    [{ jq: 'empty' }, 'gave nothing'],
    [{ jq: 'repeat(.)' }, 'several values'],
    [{ jq: '"junk"' }, 'not a Kubernetes object'],
    [{ jq: 'halt' }, 'without a result'],
    [{ jq: '.spec.a + "x"' }, 'jq reported an error'],
  ])('of %j names the step and the object, and gives no result', async (step, cause) => {
    const { failure, bodies } = await mutated(
      [widget({ spec: { a: 1 } })],
      [{ setLabel: { key: 'a', value: '' } }, step],
    );
    expect(failure.message).toMatch(/^step 2 \(.+\) failed on Widget\.example\.com\/\/w: /);
    expect([failure.message.includes(cause), bodies]).toEqual([true, []]);
  });

  it("gives a compile error with the filter's own line", async () => {
    const { message, detail } = await failureOf({ jq: '.\n| nonsense' }, widget());
    expect([message, detail]).toEqual([
      'step 1 (jq filter) failed: jq cannot compile the filter.',
      expect.stringContaining('line 2'),
    ]);
  });

  it('finds the one object of a batch that jq hangs on', async () => {
    const run = (program, input) => (input.includes('"w37"') ? undefined : runJq(program, input));
    const { failure } = await mutated(
      Array.from({ length: 50 }, (_, at) => widget({}, `w${at}`)),
      [{ jq: '.' }],
      { run },
    );
    expect(failure.message).toMatch(/failed on Widget.example.com\/\/w37: the filter was stopped/);
  });

  it.each(['.data.key + 1', 'error(.data.key)', '.data | implode'])('of %s does not quote a Secret', async (jq) => {
    const { detail } = await failureOf({ jq }, secret({ key: 'aHVudGVyMi1hbmQtbW9yZQ==' }));
    expect([detail === '', detail.includes('aHV')]).toEqual([false, false]);
  });
});

it('runs jq over 10,000 objects in a few calls', async () => {
  let calls = 0;
  const run = (program, input) => ++calls && runJq(program, input);
  const { changes } = await mutated(
    Array.from({ length: 10_000 }, (_, at) => widget({}, `w${at}`)),
    [{ jq: '.spec = {}' }],
    { run },
  );
  expect([changes, calls]).toEqual([[10_000], 12]);
});

describe('what no step touches', () => {
  const text = `apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}
spec: {big: 9007199254740993, mode: 0644, word: "yes", day: 2024-01-01, text: "a\\n  b\\n", small: 0.000001, octalText: "0644"}`;
  const spec = {
    big: 9007199254740993n,
    mode: 420,
    word: 'yes',
    day: '2024-01-01',
    text: 'a\n  b\n',
    small: 0.000001,
    octalText: '0644',
  };

  it.each([
    { jq: '.status = {}' },
    { jsonPatch: [{ op: 'add', path: '/status', value: {} }] },
    { mergePatch: { status: {} } },
    { renameNamespace: { from: 'a', to: 'b' } },
  ])('keeps its value through %j, as YAML and as a backup file', async (step) => {
    const { objects } = await mutated(text, [step]);
    const written = [writeYaml(objects[0].body), ...backupFiles(objects).values()];
    expect(written.map((one) => read(one).manifests[0].body.spec)).toEqual([spec, spec]);
  });

  it.each([[[]], [[{ jq: '.' }]]])('is everything, for the pipeline %j', async (steps) => {
    const awkward = fc.constantFrom('yes', '0644', '1e3', '2024-01-01', 'a\nb\n', '~', '', ' x');
    const property = fc.asyncProperty(
      fc.array(fc.oneof(fc.jsonValue({ maxDepth: 3 }), awkward), { minLength: 1, maxLength: 5 }),
      async (specs) => {
        const input = JSON.parse(JSON.stringify(specs.map((value, at) => widget({ spec: { value } }, `w${at}`))));
        const { objects, changes } = await mutated(input, steps);
        const before = input.map((one) => read(JSON.stringify(one)).manifests[0].body);
        expect(changes.every((count) => count === 0)).toBe(true);
        expect([...backupFiles(objects).values()].map((file) => read(file).manifests[0].body)).toEqual(before);
        expect(objects.map(({ body }) => read(writeYaml(body)).manifests[0].body)).toEqual(before);
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 60 });
  });
});

it('a diff masks a Secret, shows which value changed, and hides one that was copied elsewhere', async () => {
  const { results } = await mutated(
    [secret({ a: 'b2xkLW9uZQ==', b: 'c2FtZQ==' })],
    [{ jq: '.metadata.annotations.copy = .data.b | .data.a = "bmV3"' }],
  );
  const diff = diffOf(...[...results][0]);
  expect(diff.match(/^[-+] .*/gm)).toEqual([
    '+  annotations:',
    '+    copy: ••••••••',
    '-  a: ••••••••',
    '+  a: •••••••• (changed)',
  ]);
  expect(diff).not.toMatch(/b2xk|c2Ft|bmV3/);
});

it("backup files have clusterctl's names, and never share one or leave the folder", async () => {
  const { objects } = await mutated([widget(), { ...widget(), apiVersion: 'other.io/v1' }, widget({}, '../../x')], []);
  expect([...backupFiles(objects).keys()].sort()).toEqual([
    'Widget__..-..-x.yaml',
    'Widget__2_w.yaml',
    'Widget__w.yaml',
  ]);
});

describe('a pipeline file', () => {
  const frozen = readFileSync('tests/fixtures/formats/mutator-pipeline-v1.yaml', 'utf8');

  it('of version 1 opens whole, and is written back the same', () => {
    const { steps } = readPipeline(frozen);
    expect(steps.map(({ type }) => type)).toEqual(STEP_TYPES);
    expect(writePipeline(steps)).toBe(frozen);
  });

  it('has steps that survive their form', () => {
    for (const step of readPipeline(frozen).steps) expect(stepOf(draftOf(step))).toEqual({ ...step, enabled: true });
  });

  it.each([
    ['- jq: .\n- setlabel: {}', 5, 'Expected a step'],
    ['- jq: .\n  copyStatus: {}', 5, 'just one of'],
    ['- renameNamespace:\n    from: a\n    to: Not_Valid', 6, 'A namespace is'],
    ['- setLabel: {key: a, value: yes}', 4, 'put it in quotes'],
    ['- setLabel: {key: "a b", value: x}', 4, 'Expected a key'],
    ['- removeField: {path: "a..b"}', 4, 'Expected a path'],
    ['- jsonPatch:\n  - {op: add, path: /a}', 5, 'Expected "value"'],
    ['- jq: .\n  selector: {colour: red}', 5, 'Unknown selector field'],
  ])('with %j is refused at its line', (steps, line, message) => {
    expect(readPipeline(`apiVersion: moveorder/v1\nkind: MutatorPipeline\nsteps:\n${steps}`).fault).toEqual({
      line,
      message: expect.stringContaining(message),
    });
  });

  it('of a newer version is refused', () => {
    expect(readPipeline(pipelineText([]).replace('/v1', '/v2')).fault.message).toContain('A newer Move Order');
  });
});
