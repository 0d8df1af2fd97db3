// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the placeholders under test
import { describe, expect, it } from 'vitest';
import { fill } from '../../../src/core/input/placeholders';
import { readFile } from '../../../src/core/input/read';
import { analysisOf, lanesOf, read, report } from '../../support/planning';

const HEAD = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${NAME}\n';
const dataOf = (yaml) => {
  const { manifests, problems } = read(`${HEAD}data:\n${yaml}\n`);
  expect(problems).toEqual([]);
  return manifests[0].body.data;
};

describe('a placeholder', () => {
  it.each([
    ['as a value', '  a: ${A}-x', { a: '${A}-x' }],
    ['in quotes', `  a: "\${A}"\n  b: '\${B}'`, { a: '${A}', b: '${B}' }],
    ['as a key', '  ${A}: x', { '${A}': 'x' }],
    ['in flow style', '  a: [${A}, {b: ${B}}]', { a: ['${A}', { b: '${B}' }] }],
    ['alone in a script', '  a: |\n    ${A}\n    done', { a: '${A}\ndone\n' }],
    ['alone for a block of YAML', '  a: x\n${MORE}\n  b: z', { a: 'x', b: 'z' }],
    [
      'with a default',
      '  a: ${A:=1}\n  b: ${B:-two}\n  c: ${C:=["x"]}\n  d: ${D:=""}',
      { a: 1, b: 'two', c: ['x'], d: '' },
    ],
    ['with another in its default', '  a: ${A:=${NAME}-net}', { a: '${NAME}-net' }],
    ['with a default that would break its quotes', '  a: "${A:=""}"', { a: '${A:=""}' }],
    ['that is escaped, or a shell expression', '  a: $${A:=1} ${#B} ${C/x/y}', { a: '${A:=1} ${#B} ${C/x/y}' }],
    ['of another tool', '  a: [${var.name}]', { a: ['${var.name}'] }],
    ['with defaults three deep', '  a: ${A:=${B:-${C=c}b}a}', { a: 'cba' }],
    ['whose default ends at the first brace', '  a: x${A:={y}z}', { a: 'x{yz}' }],
    ['with a block for its default', '${A:-  a: ${NAME}\n  b: ${B:=two}\n  }', { a: '${NAME}', b: 'two' }],
    [
      'with a block, beside a default that breaks its quotes',
      '  a: "${A:=""}"\n${B:-  b: x\n}',
      { a: '${A:=""}', b: 'x' },
    ],
  ])('loads %s', (_, yaml, data) => {
    expect(dataOf(yaml)).toEqual(data);
  });

  it.each([
    ['${A,} ${A,,} ${B^} ${B^^} ${#A}', 'eu-West-1 eu-west-1 Ab.cd.ef AB.CD.EF 9'],
    ['${B:3} ${B:3:2} ${B:${N}:1} ${B:x}', 'cd.ef cd b ab.cd.ef'],
    ['${B#*.} ${B##*.} ${B%.*} ${B%%.*} ${B#[a-c]?} ${B#x}', 'cd.ef ef ab.cd ab .cd.ef ab.cd.ef'],
    ['${B/./-} ${B//./} ${B/#ab/x} ${B/%ef/x} ${B/./\\/}', 'ab-cd.ef abcdef x.cd.ef ab.cd.x ab/cd.ef'],
    ['${B/ab//x} ${B/ab/$$} ${C:=$$}', 'x.cd.ef $.cd.ef $$'],
    ['${ B } ${C:?no} ${C:+alt} ${B:+alt} $$B', 'ab.cd.ef no alt ab.cd.ef $B'],
  ])('works out %s as clusterctl does', (text, filled) => {
    expect(fill(text, { A: 'Eu-West-1', B: 'ab.cd.ef', N: '1' }, 'all').text).toBe(filled);
  });

  it.each([[{}], [{ MORE: 'a: b' }], [{ MORE: 'a: b\nc: d\ne: f\ng: h\ni: j' }]])(
    'keeps the lines of the file after a block, given %j',
    (values) => {
      const text = `${HEAD}\${MORE:=data:\n  a: b\n}\n---\nkind: Nameless\n---\na: b: c\n`;
      const { problems } = readFile({ path: 'a.yaml', text, inFolder: false }, values);
      expect(problems.map(({ line }) => line)).toEqual([9, 11]);
    },
  );

  it('is found where its block happens to parse as written', () => {
    const text = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n${MORE:-data:\n  a: b}\n';
    expect(read(text).manifests[0].body.data).toEqual({ a: 'b' });
  });

  it('that is never closed stays text, however many there are', () => {
    const text = `${'${A:='.repeat(20_000)}\n`;
    expect(fill(text, {}, 'all').text).toBe(text);
    expect(fill(`${text}}`, {}, 'all').text).toBe(text.slice('${A:='.length));
  });

  it('may stand for the labels', () => {
    expect(read(`${HEAD}  labels: \${LABELS}\n`).manifests[0].labels).toEqual({});
  });

  it('leaves the lines of later faults as they are', () => {
    expect(read(`${HEAD}\${MORE}\n---\nkind: Nameless\n`).problems).toMatchObject([{ line: 7 }]);
  });
});

it.each([
  ['an ordinary manifest', 'name: plain'],
  ['a dump', 'name: "${ODD}", uid: u1'],
])('the scripts of %s stay as they are', (_, metadata) => {
  const reading = read(
    `apiVersion: v1\nkind: ConfigMap\nmetadata: {${metadata}}\ndata:\n  run: |\n    name: \${A:-x}\n`,
  );
  expect([reading.template, reading.manifests[0].body.data]).toEqual([undefined, { run: 'name: ${A:-x}\n' }]);
});

describe('a cluster template', () => {
  const template = `apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: \${CLUSTER_NAME}}
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: \${CLUSTER_NAME}-\${PLANE:=cp}}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: \${CLUSTER_NAME}-\${PLANE:=cp}}
`;

  it('is planned by its placeholders, and lists them', () => {
    expect(lanesOf(template)).toEqual([['Cluster/${CLUSTER_NAME}'], ['KubeadmControlPlane/${CLUSTER_NAME}-cp']]);
    expect(analysisOf(template).input.variables).toEqual([{ name: 'CLUSTER_NAME' }, { name: 'PLANE', fallback: 'cp' }]);
  });

  it("takes the user's values over the defaults", () => {
    expect(lanesOf(template, { variables: { CLUSTER_NAME: 'prod', PLANE: 'main' } })).toEqual([
      ['Cluster/prod'],
      ['KubeadmControlPlane/prod-main'],
    ]);
  });

  it('raises no alarm with prediction switched off', () => {
    const { notMoved, findings } = report(template, { assumed: { predictOwners: false } });
    expect([notMoved.length, findings.map(({ severity }) => severity)]).toEqual([1, ['note']]);
  });
});
