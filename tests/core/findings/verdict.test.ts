import { describe, expect, it } from 'vitest';
import { checkPlan } from '../../../src/core/analysis/print';
import { received, workspaceOf } from '../../../src/core/analysis/sharing';
import { reportOf } from '../../../src/core/export/report';
import { fixesOf } from '../../../src/core/findings/groups';
import { taught } from '../../../src/core/providers/teach';
import { plainText } from '../../../src/core/util/prose';
import { analysisOf, lanesOf, report } from '../../support/planning';
import {
  CAPI,
  cluster,
  configMap,
  crd,
  firstFinding,
  found,
  HIERARCHY,
  INFRA,
  live,
  manifest,
  ownedBy,
  reader,
  SEEN,
  secret,
  trying,
  widget,
} from './support';

const a = cluster();
const facts = [crd('cluster.x-k8s.io', 'Cluster', [SEEN]), crd('example.com', 'Widget', [SEEN])];
const healthy = [a, secret('a-ca'), ...facts];
const lastLine = (input, settings) => checkPlan(analysisOf(input, settings), 'table').text.trim().split('\n').at(-1);

describe('a kind that nobody has described', () => {
  const input = [...healthy, widget('w', { owners: [a] })];

  it('keeps the verdict from being clear while it moves', () => {
    expect(report(input).verdict).toEqual({
      status: 'unknown',
      summary: 'No problem found, but the kind Widget is unknown.',
      unknownKinds: ['Widget.example.com'],
    });
    expect(report([...healthy, widget('w')]).verdict.status).toBe('clear');
  });

  it("is covered by the user's rules", () => {
    expect(report(input, { references: taught([], [{ groupKind: 'Widget.example.com' }]) }).verdict.status).toBe(
      'clear',
    );
  });
});

it('is not clear about a copy that an earlier release cut down', () => {
  const { keepsMentions: _, ...old } = workspaceOf(analysisOf(healthy), true);
  expect(reportOf(received(old)).verdict.status).toBe('unknown');
  expect(reportOf(received(workspaceOf(received(old), true))).assumptions).toEqual([
    expect.stringContaining('An earlier Move Order'),
  ]);
});

describe('when nothing moves', () => {
  it('offers the namespace that holds the Clusters', () => {
    expect(lastLine(healthy, { namespace: 'flet' })).toBe(
      'Nothing would move, because the move takes namespace flet and the Clusters are in fleet. Try -n fleet.',
    );
  });

  it('is not misled by an identity that moves from any namespace', () => {
    const shared = [
      crd('example.com', 'Account', [SEEN, HIERARCHY], 'Cluster'),
      live('example.com/v1', 'Account', 'x', { namespace: '' }),
    ];
    const settings = { namespace: 'far', references: taught([], [{ groupKind: 'Account.example.com' }]) };
    const { verdict } = report([...healthy, ...shared, secret('s', { namespace: 'far' })], settings);
    expect(verdict).toEqual({ status: 'unknown', summary: expect.stringMatching(/^No Cluster would move, because/) });
  });

  it('offers other lanes for an application', () => {
    expect(lastLine([manifest('v1', 'ConfigMap', 'c')], { preset: 'clusterctl' })).toMatch(
      /^Nothing would move, because the input has no Cluster.* Try --lanes references\.$/,
    );
  });
});

describe('the same mistake in many Clusters', () => {
  const fleet = (size, objectsOf) =>
    Array.from({ length: size }, (_, at) => cluster(`c${at}`)).flatMap((one, at) => [one, ...objectsOf(one, at)]);
  const MISTAKES = {
    'left-behind': (owner, at) => [reader(owner, `login-${at}`, `boot-${at}`), secret(`login-${at}`)],
    inferred: (owner, at) => [
      widget(`w${at}`, { owners: [owner], spec: { secret: `login-${at}` } }),
      secret(`login-${at}`),
    ],
    stranded(owner, at) {
      const stayer = configMap(`stayer-${at}`);
      return [stayer, configMap(`held-${at}`, { owners: [owner, stayer] })];
    },
    abandoned: (owner, at) => [
      configMap(`notes-${at}`, { labels: { 'cluster.x-k8s.io/cluster-name': owner.metadata.name } }),
    ],
    'move-aborts': (_, at) => [configMap(`old-${at}`, { owners: [cluster(`gone-${at}`)] })],
    'pause-blind': (owner, at) => [
      live('ipam.cluster.x-k8s.io/v1beta1', 'IPAddressClaim', `ip-${at}`, { owners: [owner] }),
    ],
    'owner-cycle'(owner, at) {
      const [x, y] = [configMap(`x${at}`), configMap(`y${at}`)];
      return [ownedBy(x, owner, y), ownedBy(y, x)];
    },
  };

  it.each(Object.entries(MISTAKES))('is one problem that one fix cures: %s', (_, mistake) => {
    const input = [...facts, ...fleet(60, mistake)];
    const { groups } = analysisOf(input).review;
    expect(groups).toHaveLength(1);
    const settings = trying(fixesOf(groups[0])[0]);
    expect(found(input, settings)).toEqual([]);
    expect(received(workspaceOf(analysisOf(input, settings), true)).review.findings).toEqual([]);
  });

  it('names many objects in few commands', () => {
    const [group] = analysisOf(fleet(600, MISTAKES['left-behind'])).review.groups;
    const [move, copy] = fixesOf(group);
    expect(plainText(group[0].title)).toBe('Secret login-0, Secret login-1 and 598 more are needed, but stay behind');
    expect([move.commands.length, copy.commands.length]).toEqual([2, 3]);
    expect(move.commands[0]).toMatch(/^kubectl -n fleet label secret (login-\d+ ){500}clusterctl\S+\/move=$/);
  });

  it('keeps different mistakes apart', () => {
    const input = [...facts, ...fleet(4, (owner, at) => MISTAKES[at % 2 ? 'left-behind' : 'abandoned'](owner, at))];
    expect(report(input).verdict.summary).toMatch(/^1 error and 1 warning/);
  });

  it('still opens a fix that was stored for one of them, or one command for each object', () => {
    const label = (at) => `kubectl -n fleet label secret login-${at} ${SEEN}/move=`;
    const workspace = workspaceOf(analysisOf(fleet(5, MISTAKES['left-behind'])), true);
    expect(received({ ...workspace, tried: [[label(3)]] }).review.findings).toHaveLength(4);
    expect(received({ ...workspace, tried: [[0, 1, 2, 3, 4].map(label)] }).review.findings).toEqual([]);
  });
});

it('says that a reference has the wrong API group', () => {
  const root = cluster('a', {
    spec: { infrastructureRef: { apiGroup: 'cluster.x-k8s.io', kind: 'DockerCluster', name: 'a' } },
  });
  expect(firstFinding([root, live(INFRA, 'DockerCluster', 'a', { owners: [root] })])).toMatchObject({
    severity: 'warning',
    message:
      'Cluster a will not find DockerCluster a. Its field spec.infrastructureRef names the API group cluster.x-k8s.io, but that object is in the API group infrastructure.cluster.x-k8s.io.',
  });
});

it('notes that a kept ClusterClass stays paused in the source', () => {
  const user = cluster('a', { spec: { topology: { classRef: { name: 'base', namespace: 'classes' } } } });
  expect(firstFinding([user, live(CAPI, 'ClusterClass', 'base', { namespace: 'classes' })])).toMatchObject({
    code: 'stays-paused',
    fix: expect.stringContaining(
      'kubectl -n classes annotate clusterclass.cluster.x-k8s.io base cluster.x-k8s.io/paused-',
    ),
  });
});

it('stops at what a References file says that only a status holds', () => {
  const statusOnly = [{ path: 'status.id', unless: 'spec.id', outcome: 'It makes a second one.' }];
  const settings = {
    references: [{ apiVersion: 'moveorder/v1', kind: 'References', kinds: { 'Widget.example.com': { statusOnly } } }],
  };
  const one = (spec) => [...healthy, widget('w', { owners: [a], spec, status: { id: 'i-1' } })];
  expect(found(one({}), settings)).toEqual(['error status-lost Widget/w']);
  expect(found(one({ id: 'i-1' }), settings)).toEqual([]);
});

describe('a cluster template', () => {
  const template = (name, namespace) => `
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata: {name: "${name}", namespace: "${namespace}"}
spec: {infrastructureRef: {apiVersion: ${INFRA}, kind: DockerCluster, name: d, namespace: "${namespace}"}}
---
{apiVersion: ${INFRA}, kind: DockerCluster, metadata: {name: d, namespace: default}}
`;
  const open = (name) => `$\{${name}}`;

  it.each([{}, { namespace: 'fleet' }, { variables: { NAMESPACE: 'fleet' } }])(
    'is in one namespace: %j',
    (settings) => {
      const result = report(template(open('CLUSTER_NAME'), open('NAMESPACE')), settings);
      expect([result.notMoved, result.findings]).toEqual([[], []]);
      expect(result.assumptions).toContainEqual(expect.stringContaining('puts all of a template in one namespace'));
    },
  );

  it("is not a file with another tool's placeholders", () => {
    expect(lanesOf(template(open('site'), 'fleet')).flat()).toHaveLength(1);
  });
});

it('does not offer to unpause a Cluster whose Machines a move has deleted', () => {
  const paused = cluster('a', { spec: { paused: true } });
  const set = live(CAPI, 'MachineSet', 's', { owners: [paused], spec: { replicas: 2 } });
  const machines = [0, 1].map((at) =>
    live(CAPI, 'Machine', `m${at}`, { owners: [set], status: { nodeRef: { name: 'n' } } }),
  );
  expect(firstFinding([paused, set, ...machines]).fix).toContain('"paused":null');
  expect(firstFinding([paused, set, machines[0]]).fix).toMatch(
    /^Leave it paused: MachineSet s has lost some of its replicas/,
  );
});
