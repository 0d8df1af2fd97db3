import { join } from 'node:path';
import { expect, it } from 'vitest';
import { moveorder } from '../support/cli';
import { scratchFolder } from '../support/scratch';

const [INPUT, RULES] = ['widget-cluster', 'references'].map((name) => `docs/examples/${name}.yaml`);

it('turns the warning of the manual into an error', () => {
  const [before, after] = [[], ['--references', RULES]].map((flags) => moveorder(['check', INPUT, ...flags]));
  expect([before.status, after.status]).toEqual([0, 1]);
  expect(before.stdout).toContain('the kind WidgetCluster is unknown');
  expect(after.stdout).not.toContain('unknown');
});

it('prints rules that work as they are printed', () => {
  const lines = moveorder(['check', INPUT]).stdout.match(/--- \{.*$/gm);
  const severities = lines.map((line) => {
    const file = join(scratchFolder({ 'r.yaml': `${line}\n${line}\n` }), 'r.yaml');
    return JSON.parse(moveorder(['plan', INPUT, '--references', file, '-o', 'json']).stdout).findings.map(
      ({ severity }) => severity,
    );
  });
  expect(severities).toEqual([['error'], []]);
});

it.each([
  ['plan', INPUT],
  ['export', '--to', 'json'],
  ['mutate', INPUT],
  ['ui', '--no-open'],
])('%s refuses a bad file by its line', (...command) => {
  const file = join(
    scratchFolder({ 'r.yaml': 'apiVersion: moveorder/v1\nkind: References\nkinds: {}\nkind s: 1\n' }),
    'r.yaml',
  );
  const { status, stderr } = moveorder([...command, '--references', RULES, '--references', file]);
  expect([status, stderr]).toEqual([2, `error: ${file}:4: Unknown key "kind s".\n`]);
});
