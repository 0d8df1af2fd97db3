import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { live } from '../support/builders';
import { moveorder } from '../support/cli';
import { fileWith } from '../support/scratch';

const [SOURCE, TARGET] = ['source', 'target'].map((side) => `src/app/inputs/examples/interrupted-${side}.yaml`);

it.each([
  ['together', [SOURCE, TARGET], /Which cluster is the source.*--target/s],
  ['swapped', [TARGET, '--target', SOURCE], /swapped\?.*the other way round/s],
])('asks which dump is which if they are given %s, and prints no command for a cluster', (_, args, question) => {
  const { status, stdout } = moveorder(['check', ...args]);
  expect([status, stdout]).toEqual([1, expect.stringMatching(question)]);
  expect(stdout).not.toMatch(/--resume|--rollback|"paused"/);
});

it('goes on with the mutators that it was given', () => {
  const steps = fileWith('my steps.yaml', {
    apiVersion: 'moveorder/v1',
    kind: 'MutatorPipeline',
    steps: [{ renameNamespace: { from: 'logistics', to: 'prod' } }],
  });
  const target = fileWith('target.yaml', readFileSync(TARGET, 'utf8').replaceAll('logistics', 'prod'));
  const { stdout } = moveorder(['check', SOURCE, '--target', target, '--mutators', steps]);
  expect(stdout).toContain(`-n logistics --mutators '${steps}' --resume`);
});

it('mutates only the chosen Cluster of a backup, and refuses a name that two namespaces have', () => {
  const input = ['east/a', 'east/b', 'west/a']
    .map((one) => JSON.stringify(live(`Cluster.cluster.x-k8s.io/${one}`)))
    .join('\n---\n');
  const mutate = (...flags) => moveorder(['mutate', '-', '--as-backup', '--cluster', 'a', ...flags], { input });
  expect(mutate('-n', 'west').stdout.match(/^ {2}namespace: .*/gm)).toEqual(['  namespace: west']);
  expect(mutate('-A')).toMatchObject({ status: 2, stderr: expect.stringContaining('in east and west') });
});
