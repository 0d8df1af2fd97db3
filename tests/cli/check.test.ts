import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parseWorkspace, received } from '../../src/core/analysis/sharing';
import { moveorder } from '../support/cli';

const EXAMPLES = 'src/app/inputs/examples';
const CREDENTIAL = `${EXAMPLES}/left-behind-credential.yaml`;

it('exits 1 on an error, and prints the fix', () => {
  const { status, stdout } = moveorder(['check', CREDENTIAL]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^error left-behind: Secret ledger-sp is needed, but stays behind\n/);
  expect(stdout).toContain('kubectl -n payments label secret ledger-sp clusterctl.cluster.x-k8s.io/move=\n');
  expect(stdout).toMatch(/\n1 error\.\n$/);
});

it.each([
  ['aws-cluster', 'unknown', 0],
  ['unlinked-extension', 'warning', 0],
  ['unlinked-extension', 'unknown', 1],
  ['left-behind-credential', 'warning', 1],
  ['aws-cluster', 'note', 2],
])('on %s with --fail-on %s, exits with %i', (example, verdict, status) => {
  expect(moveorder(['check', `${EXAMPLES}/${example}.yaml`, '--fail-on', verdict]).status).toBe(status);
});

it('prints the same JSON as plan, which exits 0 whatever it finds', () => {
  const [check, plan] = ['check', 'plan'].map((command) => moveorder([command, CREDENTIAL, '-o', 'json']));
  expect([check.status, plan.status, check.stdout]).toEqual([1, 0, plan.stdout]);
  expect(JSON.parse(check.stdout).findings).toMatchObject([
    { code: 'left-behind', severity: 'error', object: 'Secret/payments/ledger-sp' },
  ]);
});

it('finds the interrupted move of its example, and puts both sides in a snapshot', () => {
  const paths = [`${EXAMPLES}/interrupted-source.yaml`, '--target', `${EXAMPLES}/interrupted-target.yaml`];
  const { status, stdout } = moveorder(['check', ...paths]);
  expect([status, stdout.split('\n')[0]]).toEqual([1, 'error half-moved: A move was interrupted. You can only go on']);
  const { review } = received(parseWorkspace(moveorder(['plan', ...paths, '-o', 'html']).stdout));
  expect(review.findings.map(({ code }) => code)).toEqual(['half-moved']);
});

it.each(readdirSync(EXAMPLES).filter((file) => !CREDENTIAL.endsWith(file) && !file.startsWith('interrupted')))(
  'finds no fault in the example %s',
  (file) => {
    const { status, stdout } = moveorder(['check', `${EXAMPLES}/${file}`, '-o', 'json']);
    const { verdict, findings } = JSON.parse(stdout);
    // That example is about a kind of the team's own.
    const expected = file.startsWith('unlinked') ? 'unknown' : 'clear';
    expect([status, verdict.status, findings.filter(({ severity }) => severity !== 'note')]).toEqual([0, expected, []]);
  },
);

it('exits 0 on a warning', () => {
  const { status, stdout } = moveorder(['check', `${EXAMPLES}/unlinked-extension.yaml`, '--order', '-'], {
    input: 'last: [Cluster]',
  });
  expect([status, stdout.split(':')[0]]).toEqual([0, 'warning order-hazard']);
});

it('exits 2 when part of the input is unread, even with an error found', () => {
  expect(moveorder(['check', CREDENTIAL, '-'], { input: 'a: [' }).status).toBe(2);
});

it('prints a runbook for plan -o markdown', () => {
  const { stdout } = moveorder(['plan', CREDENTIAL, '-o', 'markdown']);
  expect(stdout).toMatch(/^# Runbook: moving namespace `payments`\n\n## Verdict\n\n\*\*1 error\.\*\*/);
});

it('stops predicting owners when told to', () => {
  const input = `apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: a}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: d}
spec: {clusterName: a}`;
  const lanes = (...flags) =>
    JSON.parse(moveorder(['plan', '-', '-o', 'json', ...flags], { input }).stdout).lanes.length;
  expect([lanes(), lanes('--no-predict-owners')]).toEqual([2, 1]);
});
