import { expect, it } from 'vitest';
import { live } from '../../support/builders';
import { report } from '../../support/planning';
import { found, MOVE } from '../findings/support';
import { byClusterctl, byOperator, cluster } from '../target/support';

const PAUSED = cluster('v1beta2', { spec: { paused: true } });

it.each([
  [[], 'error', 'will refuse'],
  [[byClusterctl('cluster-api', 'v1.12.0-rc.0')], 'error', 'will refuse'],
  [[byClusterctl('cluster-api', 'v1.11.9')], 'warning', 'v1.11.9 will move Cluster a, and unpause it'],
  [[byOperator('cluster-api', 'v1.9.0')], 'warning', 'v1.9.0 will move'],
])('says what the release does with a paused Cluster: %#', (facts, severity, message) => {
  expect(report([PAUSED, ...facts]).findings).toMatchObject([{ severity, message: expect.stringContaining(message) }]);
});

it('holds a half-deleted source for an error under any release', () => {
  const marked = live('Secret/fleet/a-ca', { annotations: { 'clusterctl.cluster.x-k8s.io/delete-for-move': '' } });
  expect(found([PAUSED, marked, byClusterctl('cluster-api', 'v1.8.0')])).toContain('error paused Cluster/a');
});

const LOGIN = live('Secret/aws-system/login', { labels: { [MOVE]: '' } });
const reasonOf = (...facts) =>
  report([cluster(), LOGIN, ...facts]).notMoved.find(({ id }) => id.includes('login'))?.reason;

it.each([
  ['v1.4.8', false],
  ['v1.4.9', true],
  ['v1.5.3', false],
  ['v1.5.4', true],
  ['v1.6.0', true],
  ['v1.10.0', true],
])("knows whether %s reads a provider's Secrets", (version, reads) => {
  expect(reasonOf(byClusterctl('cluster-api', version), byClusterctl('aws', 'v2.0.0'))).toEqual(
    reads ? undefined : expect.stringContaining(`clusterctl ${version} does not read`),
  );
});

it('reads no Secret of a provider that the operator installed', () => {
  expect(reasonOf(byOperator('aws', 'v2.0.0'))).toContain('that the operator installed');
});

it.each([
  ['v1.5.8', 'warning'],
  ['v1.6.0', 'note'],
])('knows whether %s waits for a controller', (version, severity) => {
  const blocked = cluster('v1beta1', { annotations: { 'clusterctl.cluster.x-k8s.io/block-move': '' } });
  expect(found([blocked, byClusterctl('cluster-api', version)])).toEqual([`${severity} block-move Cluster/a`]);
});

it.each([
  ['v1.12.11', 'will skip'],
  ['v1.13.4', 'v1.13.4 will crash'],
  ['v1.13.5', 'will skip'],
])('knows what %s does with a cycle of owners', (version, outcome) => {
  const looped = live('ConfigMap/fleet/x', { owners: [cluster(), live('ConfigMap/fleet/x')] });
  expect(report([cluster(), looped, byClusterctl('cluster-api', version)]).findings[0].message).toContain(outcome);
});
