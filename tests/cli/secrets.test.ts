import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { moveorder } from '../support/cli';
import { BROKEN, hasMarker, MARKED, MARKED_TEXT } from '../support/marked';
import { scratchFolder } from '../support/scratch';

const WHOLE = MARKED.map((one) => JSON.stringify(one)).join('\n');

describe('no marker reaches', () => {
  it.each(['table', 'json', 'markdown', 'html'])('a plan as %s, or its errors', (output) => {
    const { stdout, stderr } = moveorder(['plan', '-', '-o', output], { input: MARKED_TEXT });
    expect(stdout).toContain('east-ca');
    expect(stderr.trim().split('\n')).toHaveLength(BROKEN.length);
    expect(hasMarker(stdout + stderr)).toBe(false);
  });

  it("a failing plugin's message", () => {
    const plugin = join(scratchFolder({ tell: '#!/bin/sh\ncat >&2\nexit 1\n' }), 'tell');
    chmodSync(plugin, 0o755);
    const { status, stderr } = moveorder(['mutate', '-', '--resource-mutator-plugin', plugin], { input: WHOLE });
    expect([status, hasMarker(stderr)]).toEqual([1, false]);
    expect(stderr).toContain('example.com/token: ••••••••');
  });
});

it.each([[['export', '-', '--to', 'manifests']], [['export', '-', '--to', 'argocd']], [['mutate', '-']]])(
  '%s writes the values, and says so',
  (args) => {
    const { stdout, stderr } = moveorder(args, { input: WHOLE });
    expect([hasMarker(stdout), hasMarker(stderr)]).toEqual([true, false]);
    expect(stderr).toContain('The output holds the values of any Secrets in it.');
  },
);
