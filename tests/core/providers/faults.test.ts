import { describe, expect, it } from 'vitest';
import { parseFieldPath } from '../../../src/core/kube/fieldPath';
import { PROVIDER_FILES } from '../../../src/core/providers/builtIn';
import { kindsIn } from '../../../src/core/providers/format';
import { judged } from '../../../src/core/transfer/severity';
import { readReferences } from '../../../src/core/workspace/references';
import { crd, live, object } from '../../support/builders';
import { analysisOf, report, reportBeside } from '../../support/planning';
import { cluster, SEEN } from '../findings/support';
import { byClusterctl, byOperator } from '../target/support';

const infra = (kind) => `${kind}.infrastructure.cluster.x-k8s.io`;
const root = cluster();
const faultsIn = ({ findings }) => findings.filter(({ code }) => code === 'provider-fault');

function having(groupKind, paths, rest = {}) {
  const made = live(`${groupKind}/fleet/x`, { owners: [root], ...rest });
  for (const steps of paths.map(parseFieldPath))
    steps.slice(0, -1).reduce((mapping, step) => (mapping[step] ??= {}), made)[steps.at(-1)] = 'set';
  return [root, crd(groupKind, { labels: { [SEEN]: '' } }), made];
}

function installed(label, version) {
  const [, word, providerName] = /^(\w+)-(.*)/.exec(label);
  const type = word === 'addon' ? 'AddonProvider' : 'InfrastructureProvider';
  return { ...object(`Provider.clusterctl.cluster.x-k8s.io/system/${label}`, { type, providerName }), version };
}

const FAULTS = PROVIDER_FILES.flatMap((file) =>
  kindsIn(file).flatMap(([groupKind, { faults = [] }]) =>
    faults.map((fault) => ({ groupKind, provider: file.controller.provider, ...fault })),
  ),
);

describe.each(FAULTS)('$groupKind until $until', ({ groupKind, provider, ifSet = [], unless, outcome, ...fault }) => {
  const fields = [ifSet].flat().slice(0, 1);
  const within = fault.since ?? 'v0.0.1';
  const raised = (version, paths = fields) =>
    faultsIn(report([...having(groupKind, paths), ...(version ? [installed(provider, version)] : [])])).filter(
      ({ message }) => message.includes(outcome),
    );

  it('is raised in its releases', () => {
    expect(raised(within)).toMatchObject([{ severity: fault.severity ?? 'error', object: `${groupKind}/fleet/x` }]);
    expect(fault.advice ?? fault.until).toBeTruthy();
  });

  it('is quiet in other releases, and for other objects', () => {
    expect(raised(undefined)).toHaveLength(fault.until ? 0 : 1);
    if (fault.until) expect(raised(fault.until)).toEqual([]);
    if (fault.since) expect(raised('v0.0.1')).toEqual([]);
    if (fields.length > 0) expect(raised(within, [])).toEqual([]);
    if (unless) expect(raised(within, [...fields, ...[unless].flat()])).toEqual([]);
  });
});

const endpoint = having(infra('AzureManagedCluster'), ['spec.controlPlaneEndpoint.host']);

it.each([
  ['v1.6.0', [byClusterctl('azure', 'v1.7.1')], 1],
  ['v1.6.0', [byOperator('azure', 'v1.8.1')], 1],
  ['v1.7.1', [byClusterctl('azure', 'v1.8.2')], 0],
  ['v1.7.1', [byClusterctl('cluster-api', 'v1.3.0')], 1],
])("goes by the target's release where it shows one: %s, %#", (ours, target, count) => {
  expect(faultsIn(reportBeside([...endpoint, byClusterctl('azure', ours)], target))).toHaveLength(count);
});

it("goes by the source's release for a fault that arises there", () => {
  const source = [...having(infra('AzureManagedControlPlane'), []), byClusterctl('azure', 'v1.12.1')];
  expect(faultsIn(reportBeside(source, [byClusterctl('azure', 'v1.13.0')]))).toHaveLength(1);
});

it('calls a loss harmless only in a release where it is', () => {
  const machine = having(infra('TinkerbellMachine'), ['spec.hardwareName']);
  const workflow = live('Workflow.tinkerbell.org/fleet/x', { owners: [machine[2]] });
  const source = [...machine, workflow, byClusterctl('tinkerbell', 'v0.6.1')];
  const said = ({ findings }) =>
    findings.map(({ code }) => code).filter((code) => ['provider-fault', 'garbage-collected'].includes(code));
  expect(said(report(source))).toEqual(['provider-fault']);
  expect(said(reportBeside(source, [byClusterctl('tinkerbell', 'v0.6.1')]))).toEqual(['provider-fault']);
  expect(said(reportBeside(source, [byClusterctl('tinkerbell', 'v0.6.2')]))).toEqual(['garbage-collected']);
});

it('warns of a status that Velero may drop, and says nothing of an apply', () => {
  const source = (rest) => [
    ...having(infra('OscMachine'), ['status.vmState'], rest),
    byClusterctl('outscale', 'v0.3.1'),
  ];
  const kept = { annotations: { 'velero.io/restore-status': 'true' } };
  expect(faultsIn(report(source(), { preset: 'velero' }))).toMatchObject([{ severity: 'warning' }]);
  expect(faultsIn(report(source(kept), { preset: 'velero' }))).toEqual([]);
  expect(faultsIn(report(source(), { preset: 'helm' }))).toEqual([]);
});

it('stops a move, and no backup', () => {
  const { findings } = analysisOf([...endpoint, byClusterctl('azure', 'v1.7.1')]).review;
  const under = (kind) =>
    faultsIn({ findings: judged(findings, { kind, ignore: [] }) }).map(({ severity }) => severity);
  expect([under('move'), under('restore'), under('backup')]).toEqual([['error'], ['error'], ['warning']]);
});

it('offers neither a label nor a copy that a webhook refuses', () => {
  const host = live(`${infra('ByoHost')}/fleet/rack-1`);
  const { findings } = analysisOf([...having(infra('ByoMachine'), []), host]).review;
  const [finding] = findings.filter(({ object }) => object.kind === 'ByoHost');
  expect(finding.fixes).toBeUndefined();
  expect(finding.advice.join('')).toContain('agent');
});

it('refuses a release that is no version', () => {
  const kinds = { 'Widget.example.com': { faults: [{ until: 'soon', outcome: 'It breaks.' }] } };
  const { fault } = readReferences(JSON.stringify({ apiVersion: 'moveorder/v1', kind: 'References', kinds }));
  expect(fault.message).toContain('v1.2.3');
});
