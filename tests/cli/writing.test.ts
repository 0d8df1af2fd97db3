import { expect, it } from 'vitest';
import { moveorder } from '../support/cli';
import { scratchFolder } from '../support/scratch';

const configMap = (value) => `{ apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: ${value} } }`;
const kustomized = (rest, files) => ({
  'a.yaml': configMap('x'),
  'kustomization.yaml': `resources: [a.yaml]\n${rest}`,
  ...files,
});
const WRITERS = [['mutate'], ['export', '--to', 'manifests'], ['export', '--to', 'argocd']];

it.each([
  ['a patch in a file', kustomized('patches: [{ path: p.yaml }]', { 'p.yaml': configMap('z') }), 'kustomize build'],
  ['an inline patch', kustomized(`patches: [{ patch: "${configMap('z')}" }]`), 'kustomize build'],
  ["a kustomization's namespace", kustomized('namespace: prod'), 'kustomize build'],
  ['an object that is defined twice', { 'a.yaml': configMap('x'), 'b.yaml': configMap('z') }, 'defined twice'],
])('no command writes manifests without regard to %s', (_, files, reason) => {
  const folder = scratchFolder(files);
  for (const writer of WRITERS)
    expect(moveorder([...writer, folder])).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(reason) });
});

it('writes the files that a kustomization only lists', () => {
  expect(moveorder(['mutate', scratchFolder(kustomized(''))])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('k: x'),
  });
});
