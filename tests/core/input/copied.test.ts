import { describe, expect, it } from 'vitest';
import { read } from '../../support/planning';

const one = (name) =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n  text: |\n    $ run\n    \`\`\`\n    NOTES:\n`;
const [A, B] = [one('a'), one('b')];
const CLEAN = `${A}---\n${B}`;
const indented = (text, indent) => text.replace(/^(?=.)/gm, indent);
const bodies = (text) => read(text).manifests.map(({ body }) => body);

describe('copied text reads as the clean text does', () => {
  it.each([
    ['after a prompt', `$ kubectl get cm -o yaml\n${CLEAN}$ `],
    ['between prompts with a host', `me@box:~/app$ cat a.yaml\n${A}me@box:~/app$ cat b.yaml\n${B}me@box:~/app$\n`],
    ['after a root prompt', `[root@box ~]# kubectl get cm -o yaml\n${CLEAN}`],
    ['after a PowerShell prompt', `PS C:\\Users\\me> kubectl get cm -o yaml\n${CLEAN}`],
    ['in a here-document', `kubectl apply -f - <<EOF\n${CLEAN}EOF\n`],
    ['in colour', CLEAN.replace(/^(\w+):/gm, '\x1b[36m$1\x1b[0m:')],
    ['in a fence', `\`\`\`yaml\n${CLEAN}\`\`\`\n`],
    [
      'in fences among prose',
      `# Set-up\n\nFirst: this.\n\n\`\`\`sh\nmake all\n\`\`\`\n\n\`\`\`yaml\n${A}\`\`\`\nThen:\n~~~\n${B}~~~\nDone.\n`,
    ],
    ['with a uniform indent', indented(CLEAN, '    ')],
    ['indented by tabs', indented(CLEAN, '\t')],
    ['indented but for its first line', indented(CLEAN, '  ').trimStart()],
    ['indented and appended', indented(A + B, '  ')],
    ['after a warning', `Warning: v1 Endpoints is deprecated\n${CLEAN}`],
    [
      "among kubectl's log lines",
      `I0102 03:04:05.678901 12 request.go:700] Waited for 1s\n${A}W0102 03:04:06.0 12 a.go:1] Slow\n${B}`,
    ],
    ['after a chart was pulled', `Pulled: example.com/chart:1\nDigest: sha256:00\n---\n${CLEAN}`],
    [
      "inside Helm's report",
      `NAME: r\nLAST DEPLOYED: Mon Mar  2 09:00:00 2026\nSTATUS: pending-install\nUSER-SUPPLIED VALUES:\nkind: x\n\nHOOKS:\n---\n${A}MANIFEST:\n---\n${B}\nNOTES:\n1. Run: kubectl get pods\n---\nThanks\n`,
    ],
  ])('%s', (_, text) => {
    const { manifests, problems } = read(text);
    expect([manifests.map(({ body }) => body), problems]).toEqual([bodies(CLEAN), []]);
    const lines = text.split('\n');
    for (const { line } of manifests) expect(lines[line - 1]).toContain('apiVersion');
  });

  it.each([
    ['kubectl', (item) => `${JSON.stringify({ apiVersion: 'v1', items: [item], kind: 'List' }, null, 4)}\n`, 4, 16],
    ['dump', (item) => `{"apiVersion":"v1","kind":"List","items":[\n${JSON.stringify(item)}\n]}\n`, 2, 3],
  ])('YAML appended to the JSON of %s, and the other way round', (_, write, itemLine, length) => {
    const [a, b] = bodies(CLEAN);
    const placed = (text) => [read(text).problems, ...read(text).manifests.map(({ body, line }) => [body, line])];
    expect(placed(write(a) + B)).toEqual([[], [a, itemLine], [b, length + 1]]);
    expect(placed(A + write(b))).toEqual([[], [a, 1], [b, 9 + itemLine]]);
  });

  it('a template in a fence', () => {
    // biome-ignore lint/suspicious/noTemplateCurlyInString: a placeholder
    const name = '${NAME}';
    const template = `apiVersion: v1\nkind: Secret\nmetadata: {name: ${name}}\n`;
    expect(read(`\`\`\`\n${template}\`\`\`\n`)).toMatchObject({ problems: [], manifests: [{ name }] });
  });

  it('and a real fault in it is still reported, at its line', () => {
    const { manifests, problems } = read(`$ cat all.yaml\n${A}---\nkind: [\n`);
    expect([manifests.length, problems.map(({ line }) => line)]).toEqual([1, [12]]);
  });
});

it.each([
  ['NAME   PHASE         AGE\nprod   Provisioned   3d\n', 1, '"-o yaml"'],
  ['$ kubectl get cm -A\nNAMESPACE   NAME   DATA\nfleet       a      1\n', 1, '"-o yaml"'],
  ['Name:         prod\nNamespace:    fleet\nKind:         Cluster\n', 1, 'kubectl describe'],
  [
    'apiVersion: v1\nkind: Service\nmetadata:\n  name: {{ include "x.name" . }}\n---\n{{- if .Values.on }}\nkind: Pod\n{{- end }}\n',
    4,
    '"helm template NAME CHART"',
  ],
])('%j gets the command to run instead', (text, line, advice) => {
  expect(read(text)).toMatchObject({ manifests: [], problems: [{ line, message: expect.stringContaining(advice) }] });
});

it.each([
  ['README.md', `# App\n\`\`\`yaml\n${A}\`\`\`\n`],
  ['values-prod.yaml', 'kind: Deployment\nreplicas: 2\n'],
  ['Chart.yaml', 'apiVersion: v2\nname: app\n'],
])('%s is skipped even when it is picked by name', (file, text) => {
  expect(read(text, file)).toMatchObject({ manifests: [], problems: [], skipped: [{ file }] });
});

it('a known kind in the wrong case is reported, and not planned as an unknown one', () => {
  const { manifests, problems } = read('apiVersion: apps/v1\nkind: deployment\nmetadata: {name: a}');
  expect([manifests, problems[0].message]).toEqual([[], expect.stringContaining('should be Deployment.apps')]);
});
