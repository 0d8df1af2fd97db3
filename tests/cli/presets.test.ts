import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { exportView, render } from '../../src/core/analysis/exports';
import { reportOf } from '../../src/core/export/report';
import { COMMAND, moveorder } from '../support/cli';
import { analysisOf } from '../support/planning';
import { scratchFolder } from '../support/scratch';
import { serving } from '../support/serving';

const ACME = 'title: Acme\nfirst: [Service]\ntieBreak: helm\nlanes: single\n';
const FLUX = readFileSync('public/presets/flux.yaml', 'utf8');
const exported = (...flags) => moveorder(['export', '--to', 'json', ...flags]);

it('a file in the folder is a preset, beside the built-in ones', () => {
  const folder = scratchFolder({ 'acme.yaml': ACME, 'flux.yaml': FLUX, 'index.json': '{}', 'README.md': '' });
  expect(JSON.parse(exported('--presets', folder, '--preset', 'acme').stdout)).toMatchObject({
    name: 'acme',
    first: ['Service'],
    tieBreak: 'helm',
    lanes: 'single',
  });
  expect(exported('--presets', folder, '--preset', 'flux').status).toBe(0);
});

it.each([
  [{ 'acme.yaml': ACME }, 'other', /no preset called other\. Allowed choices are clusterctl, .*, acme\./],
  [{ 'acme.yaml': 'first: []\nlanes: up' }, 'acme', /acme\.yaml:2: Expected lanes to be one of/],
  [{ 'acme.yaml': ACME, 'acme.json': '{}' }, 'acme', /has both acme\.json and acme\.yaml/],
  [{ 'flux.yaml': ACME }, 'flux', /differs from the built-in preset flux/],
])('%j is refused for --preset %s', (files, name, message) => {
  expect(exported('--presets', scratchFolder(files), '--preset', name)).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

it('ui serves the folder, and writes its index', async () => {
  const folder = scratchFolder({ 'acme.yaml': ACME, 'notes.txt': 'private' });
  const { url } = await serving([process.execPath, COMMAND, 'ui', '--no-open', '--presets', folder], {});
  expect((await (await fetch(`${url}presets/index.json`)).json()).files).toEqual(
    expect.arrayContaining(['acme.yaml', 'flux.yaml']),
  );
  expect(await (await fetch(`${url}presets/acme.yaml`)).text()).toBe(ACME);
  expect((await fetch(`${url}presets/notes.txt`)).status).toBe(404);
});

it("an export's plan command prints the plan that was on the screen", () => {
  const input =
    // biome-ignore lint/suspicious/noTemplateCurlyInString: a template's placeholder
    'apiVersion: cluster.x-k8s.io/v1beta1\nkind: Cluster\nmetadata:\n  name: ${NAME}\n---\napiVersion: x.io/v1\nkind: Widget\nmetadata:\n  name: w\n';
  const assumed = { crds: { 'Widget.x.io': 'move' }, providerNamespaces: ['p'], backup: false, predictOwners: false };
  const analysis = analysisOf(input, { namespace: 'fleet', clusters: ['a'], assumed, variables: { NAME: 'a' } });
  const folder = scratchFolder({ 'kindorder.yaml': render('kindorder', analysis).text() });
  const paths = { PATH: '-', 'kindorder.yaml': join(folder, 'kindorder.yaml') };
  const args = exportView('kindorder', analysis)
    .command.split(' ')
    .slice(1)
    .map((word) => paths[word] ?? word);
  const { lanes, notMoved, assumptions } = reportOf(analysis);
  expect(JSON.parse(moveorder([...args, '-o', 'json'], { input, env: { NAME: 'a' } }).stdout)).toMatchObject({
    lanes,
    notMoved,
    assumptions,
  });
});
