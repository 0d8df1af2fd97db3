import { describe, expect, it } from 'vitest';
import { object } from '../../support/builders';
import { lanesOf, read, report } from '../../support/planning';
import { crd, firstFinding, found } from './support';

const [FLUX, HELM, ARGO] = ['flux', 'helm', 'argocd'].map((preset) => ({ preset }));
const wave = (number, more) => ({ 'argocd.argoproj.io/sync-wave': `${number}`, ...more });
const hook = (events, policy) => ({ 'helm.sh/hook': events, 'helm.sh/hook-delete-policy': policy });
const workload = (id, spec, annotations) => object(id, { annotations, spec: { template: { spec } } });

describe.each([
  [
    'ConstraintTemplate.templates.gatekeeper.sh//owner',
    { crd: { spec: { names: { kind: 'HasOwner' } } } },
    'HasOwner.constraints.gatekeeper.sh//all',
  ],
  [
    'CompositeResourceDefinition.apiextensions.crossplane.io//xdbs',
    { group: 'db.example.com', names: { kind: 'XDb' } },
    'XDb.db.example.com//all',
  ],
  [
    'CompositeResourceDefinition.apiextensions.crossplane.io//xdbs',
    { group: 'db.example.com', names: { kind: 'XDb' }, claimNames: { kind: 'Db' } },
    'Db.db.example.com/app/all',
  ],
  ['ResourceGraphDefinition.kro.run//site', { schema: { kind: 'Site' } }, 'Site.kro.run/app/all'],
  [
    'ResourceGraphDefinition.kro.run//site',
    { schema: { kind: 'Site', group: 'web.example.com' } },
    'Site.web.example.com/app/all',
  ],
  [
    'Provider.pkg.crossplane.io//s3',
    { package: 'example.com/team/provider-aws-s3:v1' },
    'ProviderConfig.aws.upbound.io//all',
  ],
  [
    'Provider.pkg.crossplane.io//s3',
    { package: 'example.com/team/provider-aws-s3:v1' },
    'Bucket.s3.aws.m.upbound.io/app/all',
  ],
])('%s defines a kind: %j', (definerId, spec, userId) => {
  const definer = object(definerId, { spec });
  const hazard = [`error order-hazard ${userId.split('.')[0]}/all`];

  it('fails under Flux, Helm and Argo CD whatever the order', () => {
    for (const tool of [FLUX, HELM, ARGO])
      expect(found([definer, object(userId, { annotations: wave(5) })], tool)).toEqual(hazard);
  });

  it('is quiet once it is done as each tool needs', () => {
    const skips = { 'argocd.argoproj.io/sync-options': 'Prune=false, SkipDryRunOnMissingResource=true' };
    expect(found([definer, object(userId, { annotations: wave(5, skips) })], ARGO)).toEqual([]);
    expect(found([definer, object(userId, { annotations: wave(-5, skips) })], ARGO)).toEqual(hazard);
    expect(found([definer, object(userId, { annotations: hook('post-install') })], HELM)).toEqual([]);
    expect(lanesOf([object(userId), definer]).map((lane) => lane.length)).toEqual([1, 1]);
  });

  it('is quiet where two Flux Kustomizations apply them', () => {
    const kustomization = (name) =>
      object(`Kustomization.kustomize.toolkit.fluxcd.io/flux-system/${name}`, { spec: { path: `./${name}` } });
    const file = (path, ...objects) => read(objects.map((one) => JSON.stringify(one)).join('\n---\n'), path);
    const root = file('repo/root.yaml', kustomization('early'), kustomization('late'));
    expect(found([root, file('repo/early/a.yaml', definer), file('repo/late/b.yaml', object(userId))], FLUX)).toEqual(
      [],
    );
    expect(found([root, file('repo/late/a.yaml', definer), file('repo/late/b.yaml', object(userId))], FLUX)).toEqual(
      hazard,
    );
  });
});

it('does not take a Crossplane package for the definer of the kinds of another', () => {
  const provider = object('Provider.pkg.crossplane.io//s3', { spec: { package: 'example.com/provider-aws-s3:v1' } });
  expect(found([provider, object('VPC.ec2.aws.upbound.io//a'), object('Release.helm.crossplane.io//b')], FLUX)).toEqual(
    [],
  );
});

describe('a CRD that is a Helm hook', () => {
  const definition = crd('example.com', 'Widget');
  definition.metadata.annotations = hook('pre-install', 'hook-succeeded');

  it('comes too late for a manifest, although it is created first', () => {
    expect(firstFinding([definition, object('Widget.example.com/app/w')], HELM)).toMatchObject({
      severity: 'error',
      object: 'Widget.example.com/app/w',
      fix: expect.stringContaining('crds/'),
    });
  });

  it('is in time for a later hook, and is never deleted', () => {
    expect(
      found([definition, object('Widget.example.com/app/w', { annotations: hook('post-install') })], HELM),
    ).toEqual([]);
  });
});

describe('a hook that is deleted on success', () => {
  const account = (annotations) => object('ServiceAccount/app/robot', { annotations });
  const user = (id, annotations) => workload(id, { serviceAccountName: 'robot' }, annotations);
  const early = account({ ...hook('pre-install', 'before-hook-creation,hook-succeeded'), 'helm.sh/hook-weight': '-1' });

  it('serves the hooks of its own event under Helm, and nothing after them', () => {
    expect(found([early, user('Job.batch/app/j', hook('pre-install'))], HELM)).toEqual([]);
    expect(found([early, user('Job.batch/app/j', hook('post-install'))], HELM)).toEqual(['error order-hazard Job/j']);
    expect(found([early, user('Deployment.apps/app/d')], HELM)).toEqual(['error order-hazard Deployment/d']);
    expect(found([account(hook('pre-install', 'before-hook-creation')), user('Deployment.apps/app/d')], HELM)).toEqual(
      [],
    );
  });

  it('serves all of one sync under Argo CD, but not what runs on', () => {
    const own = account({
      'argocd.argoproj.io/hook': 'PreSync',
      'argocd.argoproj.io/hook-delete-policy': 'HookSucceeded',
    });
    for (const deleted of [own, early]) {
      expect(found([deleted, user('Job.batch/app/j', { 'argocd.argoproj.io/hook': 'PostSync' })], ARGO)).toEqual([]);
      expect(found([deleted, user('Deployment.apps/app/d')], ARGO)).toEqual(['error order-hazard Deployment/d']);
    }
  });

  it('takes its content along if it is a Namespace', () => {
    const namespace = object('Namespace//app', { annotations: hook('pre-install', 'hook-succeeded') });
    expect(found([namespace, object('ConfigMap/app/c')], HELM)).toEqual(['error order-hazard ConfigMap/c']);
  });
});

describe.each(['Kustomization.kustomize.toolkit.fluxcd.io', 'HelmRelease.helm.toolkit.fluxcd.io'])(
  'dependsOn of a %s',
  (groupKind) => {
    const [kind] = groupKind.split('.');
    const one = (place, ...names) =>
      object(`${groupKind}/${place}`, { spec: { dependsOn: names.map((name) => ({ name })) } });

    it('is one problem for a cycle, under any lanes', () => {
      const input = [one('f/a', 'b'), one('f/b', 'c'), one('f/c', 'a'), one('f/d', 'a')];
      for (const settings of [FLUX, {}]) {
        expect(found(input, settings)).toEqual(['a', 'b', 'c'].map((name) => `error order-hazard ${kind}/${name}`));
        expect(report(input, settings).verdict.summary).toBe('1 error.');
      }
      expect(firstFinding([one('f/a', 'a')], FLUX).message).toContain('names itself');
    });

    it('warns of an absent one only where the input should have had it', () => {
      expect(found([one('f/a', 'infra')], FLUX)).toEqual([`note missing-reference ${kind}/a`]);
      expect(found([one('f/a', 'infar'), one('f/infra')], FLUX)).toEqual([`warning missing-reference ${kind}/a`]);
      expect(firstFinding([one('f/a', 'infra'), one('g/infra')], FLUX).message).toContain('is in namespace g');
    });
  },
);

describe('a claim that binds on first use', () => {
  const storage = (volumeBindingMode, annotations) =>
    object('StorageClass.storage.k8s.io//disk', { volumeBindingMode, annotations: wave(-9, annotations) });
  const claim = (spec = { storageClassName: 'disk' }) => object('PersistentVolumeClaim/app/data', { spec });
  const user = (name, annotations) =>
    workload(`Job.batch/app/${name}`, { volumes: [{ persistentVolumeClaim: { claimName: 'data' } }] }, annotations);
  const waiting = storage('WaitForFirstConsumer');
  const stalls = ['error order-hazard PersistentVolumeClaim/data'];

  it('stalls Argo CD if every user is in a later wave', () => {
    expect(found([waiting, claim(), user('late', wave(1))], ARGO)).toEqual(stalls);
    expect(found([waiting, claim(), user('late', wave(1)), user('now')], ARGO)).toEqual([]);
    expect(found([storage('Immediate'), claim(), user('late', wave(1))], ARGO)).toEqual([]);
  });

  it('follows the default class, and is a note where the class is not loaded', () => {
    const usual = storage('WaitForFirstConsumer', { 'storageclass.kubernetes.io/is-default-class': 'true' });
    expect(found([usual, claim({}), user('late', wave(1))], ARGO)).toEqual(stalls);
    expect(found([usual, claim({ storageClassName: '' }), user('late', wave(1))], ARGO)).toEqual([]);
    expect(found([claim({}), user('late', wave(1))], ARGO)).toEqual(['note order-hazard PersistentVolumeClaim/data']);
  });

  it('stalls a waiting Helm if only a post-install hook uses it', () => {
    expect(found([waiting, claim(), user('late', hook('post-install'))], HELM)).toEqual([
      'warning order-hazard PersistentVolumeClaim/data',
    ]);
  });
});
