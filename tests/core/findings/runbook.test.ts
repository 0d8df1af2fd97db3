import { expect, it } from 'vitest';
import { render } from '../../../src/core/analysis/exports';
import { analysisOf } from '../../support/planning';
import { cluster, reader, secret, trying } from './support';

const a = cluster();
const input = [a, reader(a, 'login'), secret('login', { data: { password: 'aHVudGVyMg==' } })];
const runbookOf = (objects, settings) => render('runbook', analysisOf(objects, settings)).text();

it('gives the verdict, the fixes and the sequence, and no Secret value', () => {
  const text = runbookOf(input);
  expect(text.match(/^#+ .*/gm)).toEqual([
    '# Runbook: moving namespace `fleet`',
    '## Verdict',
    '## Findings',
    '### error: `Secret login` is needed, but stays behind',
    '## Assumptions',
    '## Sequence',
    '### Group 1',
    '### Group 2',
    '## Not moved',
  ]);
  expect(text).toContain('```sh\nkubectl -n fleet label secret login clusterctl.cluster.x-k8s.io/move=\n```');
  expect(text).toContain('2. `KubeadmConfig.bootstrap.cluster.x-k8s.io/fleet/boot`');
  expect(text).not.toContain('aHVudGVyMg');
});

it('keeps the commands of a tried fix, since no cluster has it yet', () => {
  const [finding] = analysisOf(input).review.findings;
  const text = runbookOf(input, trying(finding.fixes([finding.object])[0]));
  expect(text).toMatch(
    /## Run these first[\s\S]*label secret login[\s\S]*deletes `Secret login` from the source[\s\S]*## Sequence/,
  );
  expect(text).not.toContain('## Findings');
});

it('keeps hostile names as text', () => {
  const name = '```\n# x <img src=y> [z](w)';
  const text = runbookOf([a, reader(a, name), secret(name), reader(a, '<b>*gone*', 'second')]);
  const outsideCode = text.replace(/^(`{3,})sh\n[\s\S]*?\n\1$/gm, '').replace(/(`+)(?!`).*?[^`]\1(?!`)/g, '');
  expect(outsideCode).not.toMatch(/(?<!\\)<|^# x|\]\(w\)|(?<!\\)\*gone/m);
  expect(outsideCode).toContain('\\<b\\>\\*gone\\*');
});
