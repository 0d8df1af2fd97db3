import { describe, expect, it } from 'vitest';
import { fixesOf } from '../../../src/core/findings/groups';
import { dumpText } from '../../../src/core/transfer/dump';
import { analysisOf, report, reportBeside, short } from '../../support/planning';
import { afterFix, CAPI, cluster, crd, firstFinding, found, live, MOVE, SEEN, secret, trying, widget } from './support';

const FLUX = 'kustomize.toolkit.fluxcd.io';
const byFlux = (name, group = FLUX) => ({ [`${group}/name`]: name, [`${group}/namespace`]: 'flux-system' });
const kustomization = (name, spec = {}, rest = {}) =>
  live(`${FLUX}/v1`, 'Kustomization', name, { namespace: 'flux-system', spec: { prune: true, ...spec }, ...rest });
const listing = (...ids) => ({ status: { inventory: { entries: ids.map((id) => ({ id })) } } });
const withMeta = (object, metadata) => ({ ...object, metadata: { ...object.metadata, ...metadata } });
const writtenBy = (object, ...entries) =>
  withMeta(object, {
    managedFields: entries.map((one) => (typeof one === 'string' ? { manager: one, operation: 'Update' } : one)),
  });

const ARGO = 'argoproj.io/v1alpha1';
const tracked = (app, id = 'cluster.x-k8s.io/Cluster:fleet/a') => ({
  'argocd.argoproj.io/tracking-id': `${app}:${id}`,
});
const application = (name, automated, rest = {}) =>
  live(ARGO, 'Application', name, {
    namespace: 'argocd',
    spec: { destination: { server: 'https://kubernetes.default.svc' }, syncPolicy: { automated } },
    ...rest,
  });
const resources = (...entries) => ({ status: { resources: entries } });
const CLUSTER_A = { group: 'cluster.x-k8s.io', kind: 'Cluster', namespace: 'fleet', name: 'a' };

const FACTS = [
  crd('cluster.x-k8s.io', 'Cluster', [SEEN]),
  crd(FLUX, 'Kustomization'),
  crd('argoproj.io', 'Application'),
  secret('a-ca'),
];
const statusOf = (...objects) => report([...FACTS, ...objects]).verdict.status;
const [ERROR, WARNING, NOTE] = ['error', 'warning', 'note'].map((severity) => [`${severity} reapplied Cluster/a`]);

describe('Flux', () => {
  const applied = cluster('a', { labels: byFlux('clusters') });

  it('is an error until the Kustomization is suspended', () => {
    expect(found([applied, kustomization('clusters')])).toEqual(ERROR);
    expect(found([applied, kustomization('clusters', { suspend: true })])).toEqual(NOTE);
    expect(statusOf(applied, kustomization('clusters', { suspend: true }))).toBe('clear');
  });

  it('hands over in order, and the fix cures it', () => {
    const input = [applied, kustomization('clusters', { deletionPolicy: 'Delete' })];
    const [{ commands, caveats }] = firstFinding(input).fixes;
    expect(commands.map((command) => command.split(' -p ')[1])).toEqual([
      `'{"spec":{"suspend":true}}'`,
      `'{"spec":{"prune":false,"deletionPolicy":"Orphan"}}'`,
    ]);
    expect(caveats.join(' ')).toMatch(/Then move.*After the move, adopt/);
    expect(afterFix(input)).toEqual(NOTE);
  });

  it('is not cured by an annotation that goes with the deleted Cluster', () => {
    const annotations = { [`${FLUX}/reconcile`]: 'disabled' };
    expect(found([withMeta(applied, { annotations }), kustomization('clusters')])).toEqual(ERROR);
  });

  it('knows that the Kustomization above takes back what kubectl has set, and not what flux has', () => {
    const root = kustomization('flux-system', {}, { labels: byFlux('flux-system') });
    const child = kustomization('clusters', { suspend: true }, { labels: byFlux('flux-system') });
    expect(found([applied, root, writtenBy(child, 'kustomize-controller', 'flux')])).toEqual(NOTE);
    const patched = [applied, root, writtenBy(child, 'kustomize-controller', 'kubectl-patch')];
    expect(firstFinding(patched).message).toContain("Flux's Kustomization flux-system will undo that");
    expect(firstFinding(patched).fix).not.toContain('flux-system --type');
    expect(afterFix(patched)).toEqual(NOTE);
  });

  it('believes the inventory over the labels', () => {
    const own = listing('fleet_a_cluster.x-k8s.io_Cluster');
    expect(found([cluster('a'), kustomization('clusters', {}, own)])).toEqual(ERROR);
    expect(found([cluster('a'), kustomization('remote', { kubeConfig: { secretRef: {} } }, own)])).toEqual([]);
    expect(found([applied, kustomization('clusters', {}, listing('fleet_b__Secret'))])).toEqual(WARNING);
  });

  it('says that a Kustomization which is being removed deletes the Cluster', () => {
    const going = (spec) => withMeta(kustomization('clusters', spec), { deletionTimestamp: '2026-01-01T00:00:00Z' });
    expect(firstFinding([applied, going()]).message).toContain('destroys its machines');
    expect(found([applied, going({ prune: false })])).toEqual(NOTE);
  });

  it('names the Clusters that a partial move leaves to it', () => {
    const input = [applied, cluster('b', { labels: byFlux('clusters') }), kustomization('clusters')];
    expect(firstFinding(input, { clusters: ['a'] }).fixes[0].caveats.at(-1)).toContain('Cluster b, which stays');
  });

  it('weighs other objects by what acts on them', () => {
    const labels = { ...byFlux('clusters'), [MOVE]: '' };
    const severityOf = (object) =>
      report([cluster('a'), crd('example.com', 'Widget', [SEEN]), object, kustomization('clusters')]).findings.find(
        ({ code }) => code === 'reapplied',
      ).severity;
    expect(severityOf(secret('login', { labels }))).toBe('note');
    expect(severityOf(live(CAPI, 'ClusterClass', 'small', { labels }))).toBe('warning');
    expect(severityOf(widget('disk', { labels }))).toBe('error');
  });

  it('makes one problem of many Kustomizations', () => {
    const fleet = ['a', 'b', 'c'].flatMap((name) => [cluster(name, { labels: byFlux(name) }), kustomization(name)]);
    expect(analysisOf(fleet).review.groups).toHaveLength(1);
  });
});

describe('Argo CD', () => {
  const applied = cluster('a', { annotations: tracked('fleet') });

  it.each([
    [{ selfHeal: true }, {}, ERROR],
    [{}, {}, ERROR],
    [{ enabled: false, selfHeal: true }, {}, NOTE],
    [undefined, {}, NOTE],
    [undefined, { operation: { sync: {} } }, ERROR],
    [{}, { annotations: { 'argocd.argoproj.io/skip-reconcile': 'true' } }, NOTE],
  ])('with automated %j and %j', (automated, rest, expected) => {
    expect(found([applied, application('fleet', automated, rest)])).toEqual(expected);
  });

  it('takes off the finalizer that cascades, and no other', () => {
    const finalizers = ['resources-finalizer.argocd.argoproj.io/background', 'example.com/audit'];
    const input = [applied, withMeta(application('fleet', {}), { finalizers })];
    expect(firstFinding(input).fixes[0].commands[1]).toContain('{"finalizers":["example.com/audit"]}');
    expect(afterFix(input)).toEqual(NOTE);
  });

  it('ignores a tracking id that was copied from another object', () => {
    const copied = cluster('a', { annotations: tracked('fleet', 'cluster.x-k8s.io/Cluster:fleet/b') });
    expect(found([copied, application('fleet', {})])).toEqual([]);
  });

  it('finds an Application by its label, its namespace or its list', () => {
    const labelled = cluster('a', { labels: { 'app.kubernetes.io/instance': 'fleet' } });
    expect(found([labelled, application('fleet', {})])).toEqual(ERROR);
    expect(found([cluster('a'), application('fleet', {}, resources(CLUSTER_A))])).toEqual(ERROR);
    const elsewhere = withMeta(application('fleet'), { namespace: 'team', uid: 'other' });
    const ofTeam = cluster('a', { annotations: tracked('team_fleet') });
    expect(found([ofTeam, application('fleet', {}), elsewhere])).toEqual(NOTE);
  });

  const set = (spec = {}) =>
    live(ARGO, 'ApplicationSet', 'all', {
      namespace: 'argocd',
      spec: { template: { spec: { syncPolicy: { automated: {} } } }, ...spec },
    });

  it.each([
    [{}, ERROR],
    [{ template: { spec: {} } }, NOTE],
    [{ template: { spec: {} }, strategy: { type: 'RollingSync' } }, ERROR],
    [{ syncPolicy: { applicationsSync: 'create-only' } }, NOTE],
    [{ ignoreApplicationDifferences: [{ jsonPointers: ['/spec/syncPolicy'] }] }, NOTE],
    [{ ignoreApplicationDifferences: [{ name: 'other', jsonPointers: ['/spec/syncPolicy'] }] }, ERROR],
  ])('under an ApplicationSet with %j', (spec, expected) => {
    const input = [applied, set(spec), application('fleet', undefined, { owners: [set()] })];
    expect(found(input)).toEqual(expected);
    if (expected === ERROR) expect(afterFix(input)).toEqual(NOTE);
  });

  it('stops all Applications of one set with one edit of it, and for good', () => {
    const all = set({
      template: {
        metadata: { finalizers: ['resources-finalizer.argocd.argoproj.io'] },
        spec: { syncPolicy: { automated: {} } },
      },
    });
    const input = ['a', 'b'].flatMap((name) => [
      cluster(name, { annotations: tracked(name, `cluster.x-k8s.io/Cluster:fleet/${name}`) }),
      application(name, {}, { owners: [all] }),
    ]);
    const { review } = analysisOf([all, ...input]);
    const [fix] = fixesOf(review.groups[0]);
    expect(fix.commands.filter((command) => command.includes('preservedFields'))).toHaveLength(1);
    expect(fix.commands.at(-1)).toContain('"finalizers":[]');
    expect(found([all, ...input], trying(fix))).toEqual([...NOTE, 'note reapplied Cluster/b']);
  });

  it('never advises removing an Application that Clusters which stay still need', () => {
    const other = cluster('b', { annotations: tracked('fleet', 'cluster.x-k8s.io/Cluster:fleet/b') });
    const manual = withMeta(application('fleet'), { finalizers: ['resources-finalizer.argocd.argoproj.io'] });
    const [{ commands, caveats }] = firstFinding([applied, other, manual], { clusters: ['a'] }).fixes;
    expect([commands, caveats.at(-1)]).toEqual([
      [expect.stringContaining('"finalizers":[]')],
      expect.stringContaining('do not remove it'),
    ]);
  });

  it('stops an app of apps from the top down', () => {
    const generated = withMeta(set(), { annotations: tracked('root', 'argoproj.io/ApplicationSet:argocd/all') });
    const input = [applied, application('root', {}), generated, application('fleet', {}, { owners: [set()] })];
    const edited = firstFinding(input).fixes[0].commands.map((command) => command.split(' ')[5]);
    expect(edited).toEqual(['root', 'all', 'fleet', 'all']);
    expect(afterFix(input)).toEqual(NOTE);
  });

  it('is not clear while the ApplicationSet is unseen', () => {
    expect(found([applied, application('fleet', undefined, { owners: [set()] })])).toEqual(WARNING);
  });
});

describe('Fleet', () => {
  const GROUP = 'fleet.cattle.io';
  const applied = cluster('a', {
    annotations: { 'objectset.rio.cattle.io/id': 'default-infra-a-cattle-fleet-local-system' },
  });
  const chain = (...paused) => {
    const labels = { [`${GROUP}/repo-name`]: 'infra', [`${GROUP}/bundle-namespace`]: 'fleet-local' };
    const make = (kind, name, namespace, own) =>
      live(`${GROUP}/v1alpha1`, kind, name, { namespace, labels: own, spec: { paused: paused.includes(kind) } });
    return [
      make('GitRepo', 'infra', 'fleet-local'),
      make('Bundle', 'infra-a', 'fleet-local', labels),
      make('BundleDeployment', 'infra-a', 'cluster-fleet-local-local-1a', {
        ...labels,
        [`${GROUP}/bundle-name`]: 'infra-a',
      }),
    ];
  };

  it('has to be paused from the GitRepo down', () => {
    expect(found([applied, ...chain('BundleDeployment', 'Bundle')])).toEqual(ERROR);
    expect(found([applied, ...chain('BundleDeployment', 'Bundle', 'GitRepo')])).toEqual(NOTE);
    expect(firstFinding([applied, ...chain()]).fix).toMatch(/^kubectl -n fleet-local patch gitrepo.*"paused":true/);
    expect(afterFix([applied, ...chain()])).toEqual(NOTE);
  });

  it("keeps its release's records in the source, since the target's Fleet would uninstall that", () => {
    const annotations = { ...applied.metadata.annotations, 'meta.helm.sh/release-name': 'infra-a' };
    const input = (labels) => [
      cluster('a', { annotations }),
      secret('sh.helm.release.v1.infra-a.v1', { labels }),
      ...chain('BundleDeployment', 'Bundle', 'GitRepo'),
    ];
    expect(found(input())).toEqual(NOTE);
    expect(firstFinding(input({ [MOVE]: '' })).message).toContain('deletes Cluster a in the target');
    expect(afterFix(input({ [MOVE]: '' }))).toEqual(NOTE);
  });
});

describe('Helm', () => {
  const annotations = { 'meta.helm.sh/release-name': 'prod', 'meta.helm.sh/release-namespace': 'fleet' };
  const record = (revision, rest) => secret(`sh.helm.release.v1.prod.v${revision}`, rest);

  it("needs every record of the release, and no other release's", () => {
    const input = [cluster('a', { annotations }), record(1), record(2), secret('sh.helm.release.v1.prod-eu.v1')];
    expect(found(input)).toEqual([1, 2].map((one) => `error left-behind Secret/sh.helm.release.v1.prod.v${one}`));
    expect(found([cluster('a', { annotations }), record(1, { labels: { [MOVE]: '' } })])).toEqual([]);
  });

  it('takes the records along with some Clusters, and warns if others of the release stay', () => {
    const input = (rest) => [cluster('a', { annotations }), cluster('b', rest), record(1, { labels: { [MOVE]: '' } })];
    expect(found(input(), { clusters: ['a'] })).toEqual([]);
    expect(found(input({ annotations }), { clusters: ['a'] })).toEqual(WARNING);
  });

  it('is not clear without the records', () => {
    expect(found([cluster('a', { annotations }), secret('a-ca')])).toEqual(['warning missing-reference Cluster/a']);
  });

  it('looks beside the HelmRelease for those of Flux', () => {
    const release = live('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'prod', { namespace: 'flux-system', spec: {} });
    const applied = cluster('a', { annotations, labels: byFlux('prod', 'helm.toolkit.fluxcd.io') });
    expect(found([applied, release, record(1, { namespace: 'flux-system' })])).toEqual([
      ...ERROR,
      'error left-behind Secret/sh.helm.release.v1.prod.v1',
    ]);
  });
});

describe('what the input does not show', () => {
  it('warns of marks alone, until the user says that the manager is stopped', () => {
    for (const applied of [
      cluster('a', { labels: byFlux('clusters') }),
      cluster('a', { annotations: tracked('fleet') }),
      writtenBy(cluster('a'), 'argocd-controller'),
    ]) {
      expect(found([applied])).toEqual(WARNING);
      expect(afterFix([applied])).toEqual(NOTE);
    }
  });

  it('does not let that word pass to a copy', () => {
    const annotations = { 'moveorder/handed-over': 'the-uid-in-an-earlier-cluster' };
    expect(found([cluster('a', { labels: byFlux('clusters'), annotations })])).toEqual(WARNING);
  });

  const created = (manager) => ({ manager, operation: 'Update', fieldsV1: { 'f:spec': { '.': {} } } });
  const edited = (manager) => ({ manager, operation: 'Update', fieldsV1: { 'f:spec': { 'f:paused': {} } } });

  it.each([
    ['unknown', { manager: 'Terraform', operation: 'Apply', fieldsV1: {} }],
    ['unknown', created('manager')],
    ['clear', edited('manager')],
    ['clear', edited('some-operator')],
    ['clear', created('kubectl-client-side-apply')],
    ['clear', { manager: 'capi-topology', operation: 'Apply', fieldsV1: {} }],
    ['clear', { manager: 'watcher', operation: 'Apply', subresource: 'status' }],
  ])('is %s with the field manager %j', (status, entry) => {
    expect(statusOf(writtenBy(cluster('a'), entry))).toBe(status);
  });

  it("is unknown with another tool's marks, or an operator above the manager", () => {
    expect(statusOf(cluster('a', { labels: { 'kapp.k14s.io/app': '1' } }))).toBe('unknown');
    expect(statusOf(cluster('a', { labels: { 'app.kubernetes.io/managed-by': 'pulumi' } }))).toBe('unknown');
    const operator = live('example.com/v1', 'Tenant', 'team');
    const owned = kustomization('clusters', { suspend: true }, { owners: [operator] });
    expect(statusOf(cluster('a', { labels: byFlux('clusters') }), owned)).toBe('unknown');
    const by = (manager) => writtenBy(kustomization('clusters', { suspend: true }), { manager, operation: 'Apply' });
    expect(
      ['flux-operator', 'flux'].map((name) => statusOf(cluster('a', { labels: byFlux('clusters') }), by(name))),
    ).toEqual(['unknown', 'clear']);
  });

  it('keeps the names of field managers in a dump, and none of their fields', () => {
    const entry = { manager: 'my tool', operation: 'Apply', fieldsV1: { 'f:data': { 'k:{"value":"hunter2"}': {} } } };
    const text = dumpText(analysisOf([writtenBy(secret('login'), entry)]).input.inventory.objects);
    expect(JSON.parse(text).items[0].metadata.managedFields).toEqual([{ ...entry, fieldsV1: {} }]);
  });
});

describe('in the target', () => {
  const applied = cluster('a', { annotations: tracked('fleet') });
  const source = [applied, application('fleet')];
  const there = (object) => withMeta(object, { uid: 'in-the-target' });
  const alarms = (target, settings) =>
    reportBeside(source, target.map(there), settings)
      .findings.filter(({ code, cause }) => code === 'reapplied' && !cause.startsWith('applied App'))
      .map(({ severity, object, message }) => `${severity} ${short(object)} ${message}`);
  const other = resources({ kind: 'ConfigMap', namespace: 'fleet', name: 'notes' });

  it('finds a namesake that would prune what arrives', () => {
    expect(alarms([application('fleet', { prune: true }, other)])).toEqual([
      expect.stringMatching(/^error .*will delete/),
    ]);
    expect(alarms([application('fleet', {}, other)])).toEqual([]);
  });

  it('finds a manager that was switched on too early', () => {
    expect(alarms([application('fleet', {}, resources(CLUSTER_A))])).toEqual([
      expect.stringMatching(/^error .*new CA/),
    ]);
    expect(alarms([application('fleet', undefined, resources(CLUSTER_A))])).toEqual([]);
  });

  it('says afterwards what is still to be adopted', () => {
    expect(alarms([applied], { moment: 'after' })).toEqual([expect.stringMatching(/^note Cluster\/a/)]);
    expect(alarms([applied, application('fleet', {})], { moment: 'after' })).toEqual([]);
  });
});
