import { describe, expect, it } from 'vitest';
import { crd, live, object, objects } from '../../support/builders';
import { analysisOf, read } from '../../support/planning';
import { explanation, outline } from './outline';

const deleting = (preset) => ({ preset, delete: true });
const annotated = (id, annotations, more) => object(id, { annotations, ...more });
const fileOf = (path, ...documents) => read(documents.map((one) => JSON.stringify(one)).join('\n---\n'), path);
const ROLE = 'Role.rbac.authorization.k8s.io';

describe('helm uninstall', () => {
  const settings = deleting('helm');
  const hook = (id, events, weight = '0', policy = undefined) =>
    annotated(id, { 'helm.sh/hook': events, 'helm.sh/hook-weight': weight, 'helm.sh/hook-delete-policy': policy });

  it('deletes Services before workloads, and unlisted kinds after everything', () => {
    const input = objects('Zone.x.io/ns/z Area.y.io/ns/a Namespace//ns Deployment.apps/ns/d Service/ns/b Service/ns/a');
    expect(outline([...input, crd('Zone.x.io')], settings)).toEqual([
      'Manifests: Service/b Service/a Deployment/d CustomResourceDefinition/zones.x.io Namespace/ns Area/a Zone/z',
    ]);
  });

  it('runs its hooks by weight, then name, then the kinds of an install', () => {
    const input = [
      hook('Job.batch/ns/clean', 'pre-delete'),
      hook(`${ROLE}/ns/clean`, 'pre-delete'),
      hook('ServiceAccount/ns/clean', 'Pre-Delete, post-delete'),
      hook('Job.batch/ns/backup', 'pre-install,pre-delete'),
      hook('Secret/ns/z', 'pre-delete', '-1'),
      object('Secret/ns/s'),
    ];
    expect(outline(input, settings)).toEqual([
      'Pre-delete, weight −1: Secret/z',
      'Pre-delete, weight 0: Job/backup ServiceAccount/clean Role/clean Job/clean',
      'Manifests: Secret/s',
      'Post-delete, weight 0: ServiceAccount/clean',
    ]);
    const { lanes } = analysisOf(input, settings).plan.assignment;
    expect(lanes.map(({ creates }) => creates)).toEqual([true, true, undefined, true]);
    expect(explanation(input, settings, 'z')).toMatch(/The uninstall creates it. It is left behind/);
  });

  it('keeps the crds folder, other hooks and any resource policy, and never had a misspelt hook', () => {
    const templates = [
      hook('Secret/ns/stays', 'pre-install'),
      hook('Secret/ns/gone', 'pre-install', '0', 'Hook-Succeeded'),
      hook('Secret/ns/typo', 'pre-delete,pre-uninstall'),
      annotated('Secret/ns/keep', { 'helm.sh/resource-policy': ' Keep' }),
      annotated('Secret/ns/other', { 'helm.sh/resource-policy': 'delete' }),
      annotated('Secret/ns/empty', { 'helm.sh/resource-policy': '' }),
      object('Secret/ns/label', { labels: { 'helm.sh/resource-policy': 'keep' } }),
    ];
    const input = [fileOf('chart/crds/a.yaml', crd('Zone.x.io')), fileOf('chart/templates/a.yaml', ...templates)];
    expect(outline(input, settings)).toEqual([
      'Manifests: Secret/label',
      expect.stringMatching(/zones.x.io: .* crds\/ folder, which Helm never deletes/),
      expect.stringMatching(/stays: It is a hook for pre-install.* It stays/),
      expect.stringMatching(/gone: .* has already removed it/),
      expect.stringMatching(/typo: Helm drops it altogether/),
      expect.stringMatching(/keep: .* so Helm keeps it\.$/),
      expect.stringMatching(/other: .* Any value does that/),
      expect.stringMatching(/empty: .* Any value does that/),
    ]);
  });
});

describe('a deletion by Flux', () => {
  const settings = deleting('flux');
  const key = (name) => `kustomize.toolkit.fluxcd.io/${name}`;
  const KUSTOMIZATION = 'Kustomization.kustomize.toolkit.fluxcd.io/flux/app';
  const labels = { [key('name')]: 'app', [key('namespace')]: 'flux' };

  it.each(['flux', 'flux-2023'])('turns the sort of %s round, ties included, without stages', (preset) => {
    const input = objects(
      'Secret/ns/a Secret/ns/b NodeClass.x.io//k Zone.x.io/ns/z Service/ns/a ClusterRole.rbac.authorization.k8s.io//r',
    );
    expect(outline(input, deleting(preset))).toEqual([
      'All objects: Zone/z NodeClass/k Service/a Secret/b Secret/a ClusterRole/r',
    ]);
  });

  it('keeps what is marked, by label or annotation and in any case', () => {
    const input = [
      annotated('Secret/ns/a', { [key('prune')]: 'Disabled' }),
      object('Secret/ns/b', { labels: { [key('reconcile')]: 'disabled' } }),
      annotated('Secret/ns/c', { [key('ssa')]: 'ignore' }),
      annotated('Secret/ns/d', { 'config.kubernetes.io/local-config': 'true' }),
      annotated('Secret/ns/e', { [key('ssa')]: 'IfNotPresent', [key('prune')]: 'false' }),
    ];
    expect(outline(input, settings)).toEqual([
      'All objects: Secret/e',
      `Secret/a: It is marked ${key('prune')}: Disabled, so Flux does not delete it.`,
      expect.stringMatching(/b: .*reconcile: disabled/),
      expect.stringMatching(/c: .*ssa: ignore/),
      expect.stringMatching(/d: .*leaves it out of the build/),
    ]);
  });

  describe.each([
    ['labels', (spec) => [object(KUSTOMIZATION, { spec }), object('Secret/ns/s', { labels })]],
    [
      'folder',
      (spec) => [
        fileOf('repo/cluster/app.yaml', object(KUSTOMIZATION, { spec: { ...spec, path: './apps/web/' } })),
        fileOf('repo/apps/web/keys/s.yaml', object('Secret/ns/s')),
      ],
    ],
  ])('finds the Kustomization by its %s', (_, inputWith) => {
    it.each([
      [{ prune: false }, /lacks prune: true/],
      [{ prune: true, suspend: true }, /is suspended/],
      [{ prune: true, deletionPolicy: 'Orphan' }, /Orphan.* would still prune it/],
    ])('keeps the objects of %o', (spec, reason) => {
      expect(outline(inputWith(spec), settings)).toEqual([
        'All objects: Kustomization/app',
        expect.stringMatching(reason),
      ]);
    });

    it.each([
      [{ prune: true }, /or when it is taken out of the source/],
      [{ prune: false, deletionPolicy: 'Delete' }, /goes only when its Kustomization app is deleted/],
      [{ prune: true, deletionPolicy: 'WaitForTermination' }, /then waits once/],
    ])('deletes those of %o', (spec, why) => {
      expect(outline(inputWith(spec), settings)).toEqual(['All objects: Kustomization/app Secret/s']);
      expect(explanation(inputWith(spec), settings, 's')).toMatch(why);
    });
  });

  it("keeps a live object without Flux's labels, if others have them", () => {
    const stranger = live('Secret/ns/stranger');
    expect(outline([stranger], settings)).toEqual(['All objects: Secret/stranger']);
    expect(outline([stranger, live('Secret/ns/own', { labels })], settings)).toEqual([
      'All objects: Secret/own',
      expect.stringMatching(/stranger: It has no Kustomization's labels/),
    ]);
  });
});

describe('the deletion of an Argo CD Application', () => {
  const settings = deleting('argocd');
  const [HOOK, WAVE, OPTIONS, POLICY, TRACKING] = [
    'hook',
    'sync-wave',
    'sync-options',
    'hook-delete-policy',
    'tracking-id',
  ].map((name) => `argocd.argoproj.io/${name}`);
  const secret = (name, annotations, more) => annotated(`Secret/ns/${name}`, annotations, more);

  it('runs each set of hooks at once, and takes the waves downwards without pulling a Namespace', () => {
    const input = [
      object('Namespace//ns'),
      secret('early', { [WAVE]: '-1' }),
      secret('weight', { 'helm.sh/hook-weight': '10', [WAVE]: 'x' }),
      secret('both', { 'helm.sh/hook-weight': '10', [WAVE]: '2' }),
      secret('before', { [HOOK]: 'PreDelete', [WAVE]: '5' }),
      secret('helm', { 'helm.sh/hook': 'pre-delete, post-delete' }),
    ];
    expect(outline(input, settings)).toEqual([
      'PreDelete: Secret/helm Secret/before',
      'Wave 10: Secret/weight',
      'Wave 2: Secret/both',
      'Wave 0: Namespace/ns',
      'Wave −1: Secret/early',
      'PostDelete: Secret/helm',
    ]);
    const { lanes } = analysisOf(input, settings).plan.assignment;
    expect(lanes.every(({ isConcurrent }) => isConcurrent)).toBe(true);
    expect(lanes.filter(({ creates }) => creates).map(({ name }) => name)).toEqual(['PreDelete', 'PostDelete']);
  });

  it('deletes the hooks that a sync has left, and no others', () => {
    const input = [
      secret('left', { [HOOK]: 'PreSync', [WAVE]: '1' }),
      secret('twice', { [HOOK]: 'PostSync', 'helm.sh/hook': 'post-delete' }),
      secret('gone', { [HOOK]: 'PreSync', [POLICY]: 'HookSucceeded' }),
      secret('failure', { [HOOK]: 'SyncFail' }),
      secret('skipped', { [HOOK]: 'Skip' }),
      secret('test', { 'helm.sh/hook': 'test' }),
    ];
    expect(outline(input, settings)).toEqual([
      'Wave 1: Secret/left',
      'Wave 0: Secret/twice',
      'PostDelete: Secret/twice',
      expect.stringMatching(/gone: .* has removed it after the sync/),
      expect.stringMatching(/failure: .* only after a failed sync/),
      expect.stringMatching(/skipped: .* does not sync it/),
      expect.stringMatching(/test: .* does not sync it/),
    ]);
  });

  it('keeps CRDs and what asks for it, and leaves what is owned to its owner', () => {
    const confirmed = live('Secret/ns/confirmed', { annotations: { [OPTIONS]: 'Prune=false,Delete=confirm' } });
    const input = [
      confirmed,
      secret('case', { 'helm.sh/resource-policy': 'Keep' }),
      crd('Zone.x.io'),
      secret('option', { [OPTIONS]: 'Replace=true, Delete=false' }),
      secret('policy', { 'helm.sh/resource-policy': 'keep' }),
      secret('owned', {}, { owners: [confirmed] }),
    ];
    expect(outline(input, settings)).toEqual([
      'Wave 0: Secret/confirmed Secret/case',
      expect.stringMatching(/zones.x.io: Argo CD deletes no CRD/),
      expect.stringMatching(/option: It has the sync option Delete=false/),
      expect.stringMatching(/policy: .*resource-policy: keep/),
      expect.stringMatching(/owned: .* garbage collector/),
    ]);
    expect(explanation(input, settings, 'confirmed')).toMatch(/no wave starts until somebody confirms/);
  });

  it("takes the Application's option where an object has none of its own", () => {
    const tracked = (name, more) => secret(name, { [TRACKING]: `app:/Secret:ns/${name}`, ...more });
    const application = annotated(
      'Application.argoproj.io/argocd/app',
      { [TRACKING]: 'app:argoproj.io/Application:argocd/app' },
      { spec: { syncPolicy: { syncOptions: ['Delete=false'] } } },
    );
    expect(outline([application, tracked('a'), tracked('b', { [OPTIONS]: 'Delete=confirm' })], settings)).toEqual([
      'Wave 0: Secret/b',
      expect.stringMatching(/app: This Application applies itself/),
      expect.stringMatching(/a: Its Application app has the sync option Delete=false/),
    ]);
  });
});

describe('tilt down', () => {
  const settings = deleting('tilt');
  const workload = (id, app, more) => object(id, { spec: { template: { metadata: { labels: { app } } } }, ...more });
  const service = (id, app) => object(`Service/${id}`, { spec: { selector: { app } } });

  it('deletes all else first, then each workload with its Services, from the last to the first', () => {
    const input = [
      ...objects('Secret/ns/s Zone.x.io/ns/z ServiceAccount/ns/a'),
      service('ns/web', 'web'),
      service('default/any', 'db'),
      service('far/web', 'web'),
      workload('Deployment.apps/ns/web', 'web'),
      workload('StatefulSet.apps/ns/db', 'db'),
      workload('Job.batch/ns/second', 'web'),
      object('Pod/ns/bare', { labels: { app: 'bare' } }),
      service('ns/bare', 'bare'),
    ];
    expect(outline(input, settings)).toEqual([
      'Uncategorized: Zone/z Service/bare Service/web Secret/s ServiceAccount/a',
      'Workloads: Pod/bare Job/second StatefulSet/db Service/any Deployment/web Service/web',
    ]);
  });

  it('keeps Namespaces and what asks for it, but not the Service of a kept workload', () => {
    const input = [
      object('Namespace//ns'),
      workload('Deployment.apps/ns/web', 'web', { annotations: { 'tilt.dev/down-policy': 'keep' } }),
      service('ns/web', 'web'),
      annotated('Secret/ns/case', { 'tilt.dev/down-policy': 'Keep' }),
    ];
    expect(outline(input, settings)).toEqual([
      'Uncategorized: Secret/case',
      'Workloads: Service/web',
      expect.stringMatching(/ns: .*--delete-namespaces/),
      expect.stringMatching(/web: .*down-policy: keep/),
    ]);
  });
});

it('kubectl deletes a Kustomize build in its own order', () => {
  const local = annotated('ConfigMap/ns/local', { 'config.kubernetes.io/local-config': 'true' });
  expect(
    outline([...objects('Zone.x.io/ns/z Secret/ns/b Secret/ns/a Namespace//ns'), local], deleting('kustomize')),
  ).toEqual([
    'All objects: Namespace/ns Secret/a Secret/b Zone/z',
    expect.stringMatching(/local: .*leaves it out of the build/),
  ]);
});

describe('a kapp Config that is alone in its lane', () => {
  it('does not shift the levels that a deletion is explained by', () => {
    const input = [object('Namespace//ns'), object('Config.kapp.k14s.io/ns/config', { version: 'v1alpha1' })];
    const settings = { lanes: 'references', delete: true };
    expect(outline(input, settings)[0]).toBe('Level 1: Namespace/ns');
    expect(explanation(input, settings, 'ns')).toContain('It is in level 1 because');
  });
});
