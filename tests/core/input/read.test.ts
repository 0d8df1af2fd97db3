import { describe, expect, it } from 'vitest';
import { live, object } from '../../support/builders';
import { read } from '../../support/planning';

const doc = (name) => `apiVersion: v1\nkind: Secret\nmetadata:\n  name: ${name}\n`;
const item = (name) => `- apiVersion: v1\n  kind: Secret\n  metadata:\n    name: ${name}\n`;
const cutList = (...names) => `apiVersion: v1\nitems:\n${names.map(item).join('')}`;
const list = (...names) => `${cutList(...names)}kind: List\nmetadata: {}\n`;
const secret = (name) => object(`Secret//${name}`);
const json = (name) => JSON.stringify(secret(name));
const jsonList = (...items) => `{"apiVersion": "v1", "items": [\n${items.join(',\n')}\n], "kind": "List"}\n`;

const CUT_SHORT = 'Cannot be parsed: the List ends without its "kind", so the dump may have been cut short.';

/** Each manifest as `name:line`, and each problem as `line: message`. */
function outline(text) {
  const { manifests, problems } = read(text);
  return [
    manifests.map(({ name, line }) => `${name}:${line}`).join(' '),
    ...problems.map(({ line, message }) => `${line}: ${message}`),
  ];
}

describe('the forms of a file', () => {
  it.each([
    ['documents, with empty ones between', `---\n# note\n${doc('a')}---\n---\n${doc('b')}...\n`, 'a:3 b:9'],
    ['a YAML directive', `%YAML 1.1\n---\n${doc('a')}`, 'a:1'],
    ['a List', list('a', 'b'), 'a:3 b:7'],
    ['an empty List', 'apiVersion: v1\nitems: []\nkind: List\n', ''],
    ['a List in a List', jsonList(JSON.stringify({ kind: 'List', items: [secret('a')] })), 'a:2'],
    [
      'a typed List whose items have no kind',
      'apiVersion: v1\nkind: SecretList\nitems:\n  - metadata: {name: a}\n',
      'a:4',
    ],
    ['a kind that merely ends in List', 'apiVersion: x.io/v1\nkind: AllowList\nmetadata: {name: a}\n', 'a:1'],
    [
      'items that share an anchor',
      'kind: List\nitems:\n- &s {apiVersion: v1, kind: Secret, metadata: {name: a}}\n- {<<: *s, metadata: {name: b}}\n',
      'a:3 b:4',
    ],
    ['a JSON List', jsonList(json('a'), json('b')), 'a:2 b:3'],
    ['a JSON array', `[\n${json('a')},\n${json('b')}]`, 'a:2 b:3'],
    ['concatenated JSON', `${json('a')}${json('b')}\n${json('c')}`, 'a:1 b:1 c:2'],
    ['JSON with brackets and quotes in a string', `${json('a}"[')}\n${json('b')}`, 'a}"[:1 b:2'],
    ['YAML in flow style', '{apiVersion: v1, kind: Secret, metadata: {name: a}}', 'a:1'],
    ['appended objects', doc('a') + doc('b'), 'a:1 b:5'],
    ['appended Lists', list('a') + list('b') + doc('c'), 'a:3 b:11 c:17'],
    [
      'joined files that each have a byte-order mark',
      `${doc('a')}\ufeff${doc('b')}\ufeff---\n${doc('c')}---\n\ufeff${json('d')}`,
      'a:1 b:5 c:10 d:15',
    ],
    ['a separator inside a block string', `${doc('a')}stringData:\n  f: |\n    ---\n    kind: Other\n`, 'a:1'],
  ])('reads %s', (_, text, expected) => {
    expect(outline(text)).toEqual([expected]);
  });

  it.each([2, '\t'])('keeps a long integer exact in JSON indented by %j', (indent) => {
    const text = JSON.stringify(
      { ...secret('a'), size: 7, more: [{ a: '\x7f\x85\u2028Warning: kept\u2028NOTES:\u2028' }] },
      null,
      indent,
    ).replace('7', '9007199254740993');
    expect(read(text).manifests[0].body).toEqual({
      ...secret('a'),
      size: 9007199254740993n,
      more: [{ a: '\x7f\x85\u2028Warning: kept\u2028NOTES:\u2028' }],
    });
  });

  it('reads a List that is longer than one batch', () => {
    const { manifests } = read(list(...Array.from({ length: 6000 }, (_, at) => `s${at}`)));
    expect([manifests.length, manifests.at(-1).name, manifests.at(-1).line]).toEqual([6000, 's5999', 23_999]);
  });
});

describe('broken input', () => {
  it('names the file, line and cause, and loads the other documents', () => {
    const { manifests, problems } = read(`${doc('a')}---\n${doc('*hunter2')}---\n${doc('c')}`, 'dump.yaml');
    expect(manifests.map(({ name }) => name)).toEqual(['a', 'c']);
    expect(problems).toEqual([
      { file: 'dump.yaml', line: 9, message: 'Cannot be parsed: a value starts with * but names no anchor; quote it.' },
    ]);
  });

  it('loads the other items of a List', () => {
    expect(outline(list('a', '"b', 'c'))).toEqual([
      'a:3 c:11',
      '10: Cannot be parsed: a quote or bracket opened on or above this line is not closed.',
    ]);
  });

  it.each([
    [doc('a').replace('kind: ', 'kind:\xa0'), 2],
    [`${doc('a')}\xa0\xa0namespace: ns\n`, 1],
  ])('names no-break spaces as the cause in %j', (text, line) => {
    expect(outline(text)).toEqual([
      '',
      `${line}: Cannot be parsed: it has no-break spaces, as text copied from a web page can; use plain spaces.`,
    ]);
  });

  it('reports a List that was cut short, and keeps its items', () => {
    expect(outline(cutList('a', 'b'))).toEqual(['a:3 b:7', `10: ${CUT_SHORT}`]);
  });

  it('loses nothing when one of two appended dumps was cut short', () => {
    expect(outline(cutList('a') + list('b'))).toEqual(['a:3 b:9', `6: ${CUT_SHORT}`]);
    expect(outline(list('a') + cutList('b'))).toEqual(['a:3 b:11', `14: ${CUT_SHORT}`]);
  });

  it('keeps the whole items of JSON that was cut short', () => {
    expect(outline(jsonList(json('a'), json('b')).slice(0, -40))).toEqual([
      'a:2',
      expect.stringMatching(/^3: Cannot be parsed/),
    ]);
  });

  it.each([
    ['just words', 'This is not a Kubernetes object: expected a mapping with apiVersion and kind.'],
    ['metadata: {name: a}', 'This is not a Kubernetes object: it has no apiVersion and no kind.'],
    ['apiVersion: v1\nkind: Secret', 'This Secret has no metadata.name.'],
    [doc('no'), 'metadata.name must be text, but YAML reads it as a boolean; put it in quotes.'],
    [doc('123'), 'metadata.name must be text, but YAML reads it as a number; put it in quotes.'],
    [doc('12345678901234567890'), 'metadata.name must be text, but YAML reads it as a number; put it in quotes.'],
    [
      doc('a').replace('Secret', 'Deployment.apps'),
      'The kind must be one word of ASCII letters and digits, such as Deployment.',
    ],
    [doc('a').replace('v1', 'a/b/c'), 'The apiVersion of this Secret must be "version" or "group/version".'],
    [`${doc('a')}  labels: [x]`, 'metadata.labels of this Secret must be a mapping.'],
    [`${doc('a')}  ownerReferences: {uid: x}`, 'metadata.ownerReferences of this Secret must be a list of mappings.'],
    [`// saved today\n${jsonList(json('a'))}`, 'Cannot be parsed: neither YAML nor JSON has // comments.'],
    [
      'PK\x03\x04\0',
      'Cannot be read: it is binary, or UTF-16 that does not start with a byte-order mark. Save manifests as UTF-8.',
    ],
  ])('says what is wrong with %j', (text, message) => {
    expect(outline(text)).toEqual(['', `1: ${message}`]);
  });
});

describe('files in a folder', () => {
  it.each([
    ['README.md', doc('a'), 'Not a .yaml, .yml or .json file.'],
    ['settings.yaml', 'replicas: 2', 'Holds no Kubernetes objects.'],
    [
      'kustomization.yaml',
      'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization',
      'A kustomization. Load the output of "kustomize build" instead.',
    ],
  ])('skips %s and says why', (file, text, reason) => {
    expect(read(text, file, true)).toMatchObject({ manifests: [], problems: [], skipped: [{ file, reason }] });
  });

  const saved = JSON.stringify(live('Secret/ns/a'));
  it.each([
    ['backup/Secret_ns_a.yaml', saved, true],
    ['backup\\Secret_ns_a.yaml', saved, true],
    ['Secret_ns_other.yaml', saved, false],
    ['Secret_ns_a.yaml', json('a'), false],
    ['Secret_ns_a.yaml', `${doc('a')}  uid: u`, false],
  ])('knows a backup by its name, JSON and uid: %s, case %#', (file, text, inBackup) => {
    expect(read(text, file, true).manifests[0].inBackup).toBe(inBackup);
  });
});

describe("kubectl's errors in a dump", () => {
  const incomplete = (line, text) =>
    `${line}: Cannot be parsed: kubectl failed here, so the dump is incomplete (${text}).`;

  it.each([
    'Error from server (Forbidden): secrets is forbidden: User "me" cannot list resource "secrets"',
    'Error from server (NotFound): secrets "b" not found',
    'error: the server doesn\'t have a resource type "widgets"',
    'E0102 03:04:05.678901 12 memcache.go:287] could not list metrics.k8s.io/v1beta1',
  ])('are reported, and the objects load: %s', (error) => {
    expect(outline(`${list('a')}${error}\n`)).toEqual(['a:3', incomplete(9, error)]);
    expect(outline(`${error}\n${list('a')}`)).toEqual(['a:4', incomplete(1, error)]);
    expect(outline(`${error}\n${jsonList(json('a'))}${error}`)).toEqual([
      'a:3',
      incomplete(1, error),
      incomplete(5, error),
    ]);
  });

  it('are not looked for inside a value', () => {
    expect(outline(`${doc('a')}stringData:\n  log: |\n    Error from server (NotFound): gone\n`)).toEqual(['a:1']);
  });
});

it('says that JSON which ends inside a string may have been cut short', () => {
  expect(outline(jsonList(json('a'), json('b')).slice(0, -28))).toEqual([
    'a:2',
    '3: Cannot be parsed: it ends inside a quote or a bracket, so it may have been cut short.',
  ]);
});
