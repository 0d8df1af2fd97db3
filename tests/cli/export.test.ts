import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { moveorder } from '../support/cli';
import { scratchFolder } from '../support/scratch';

const SECRET = 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: s\n  namespace: ns\n';
const NAMESPACE = 'apiVersion: v1\nkind: Namespace\nmetadata:\n  name: ns\n';
const APP = `${SECRET}---\n${NAMESPACE}`;

const run = (args, input) => moveorder(['export', ...args.split(' ')], { input });

describe('moveorder export', () => {
  it.each([
    ['kindorder', 'first:\n- Secret\n'],
    ['json', '"first": [\n    "Secret"\n  ]'],
    ['go', 'First: []string{\n\t\t"Secret",\n'],
    ['kustomize', 'orderFirst:\n    - Secret\n'],
    ['velero', '--restore-resource-priorities=secrets,-,'],
  ])('writes an order as %s without any manifests', (target, text) => {
    expect(run(`--to ${target} --order -`, 'first: [Secret]')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(text),
    });
  });

  it('writes an order that plan reads back as the same plan', () => {
    const file = join(scratchFolder({ 'order.yaml': run('--to kindorder --preset velero').stdout }), 'order.yaml');
    const lanes = (...flags) =>
      JSON.parse(moveorder(['plan', '-', '-o', 'json', ...flags], { input: APP }).stdout).lanes;
    expect(lanes('--order', file, '--lanes', 'single')).toEqual(lanes('--preset', 'velero'));
  });

  it('writes manifests in order, and everything else to standard error', () => {
    expect(run('- --to manifests', APP)).toEqual({
      status: 0,
      stdout: `${NAMESPACE}---\n${SECRET}`,
      stderr: expect.stringContaining('The output holds the values of any Secrets in it.'),
    });
  });

  it('writes sync waves', () => {
    expect(run('- --to argocd --preset clusterctl-secrets --lanes single', SECRET).stdout).toBe(
      `${SECRET}  annotations:\n    argocd.argoproj.io/sync-wave: "-4"\n`,
    );
  });

  it('says what is lost and how many objects land elsewhere', () => {
    const { stderr } = run('- --to kustomize --preset clusterctl --lanes references', APP);
    expect(stderr).toContain('- The 2 lanes of this plan are not exported, only the rules.\n');
    expect(stderr).toContain('No object would land elsewhere than in this plan.\n');
  });

  it.each([
    ['--preset flux', '', "required option '--to <target>'"],
    ['--to helm', '', 'Allowed choices are kindorder,'],
    ['--to manifests', '', 'so it needs a path'],
    ['- --to manifests', `${APP}---\nkind: [`, 'nothing was written. The input was not read whole'],
    ['- --to manifests --preset clusterctl', APP, 'This plan creates no objects'],
    ['--to go --order -', 'first:\n- 3', 'standard input:2: Expected a kind such as Secret'],
  ])('refuses %s with 2 and writes nothing', (args, input, message) => {
    expect(run(args, input)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
  });
});
