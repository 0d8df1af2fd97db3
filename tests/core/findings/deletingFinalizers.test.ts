import { describe, expect, it } from 'vitest';
import { crd, live, object } from '../../support/builders';
import { analysisOf, read } from '../../support/planning';
import {
  account,
  annotated,
  deleting,
  finalized,
  hazards,
  KEEP,
  operator,
  pods,
  RBAC,
  rule,
  suggested,
  wave,
} from './deletingSupport';

const WIDGET = 'Widget.example.com';
const plain = object(`${WIDGET}/shop/a`);
const widget = finalized(plain);
const updates = [rule('example.com', ['widgets'])];
const bundle = [...operator(updates), widget];
const firstOf = (input, preset) => deleting(input, preset).findings[0];

describe('an object that outlives its controller', () => {
  it.each([
    ['helm', 'error', 'pre-delete'],
    ['kustomize', 'error', 'kubectl delete'],
    ['flux', 'warning', 'deletionPolicy: WaitForTermination'],
    ['tilt', 'warning', 'tilt.dev/down-policy: keep'],
    ['argocd', 'warning', 'higher argocd.argoproj.io/sync-wave'],
    ['kapp', 'warning', 'kapp.k14s.io/change-rule'],
    ['cli-utils', 'warning', 'config.kubernetes.io/depends-on'],
  ])('under %s is one %s, cured by %s', (preset, severity, cure) => {
    expect(deleting(bundle, preset).findings).toMatchObject([
      { severity, code: 'order-hazard', object: `${WIDGET}/shop/a`, fix: expect.stringContaining(cure) },
    ]);
  });

  it('is safe where the tool waits in between, and wrong where it waits the other way round', () => {
    const rest = operator(updates);
    expect(hazards([...rest, ...annotated(wave(1), widget)], 'argocd')).toEqual([]);
    expect(hazards([...rest, ...annotated(wave(-1), widget)], 'argocd')).toEqual(['error Widget/a']);
    // kapp deletes custom resources, then CRDs, then the rest.
    expect(hazards([...bundle, crd(WIDGET)], 'kapp')).toEqual([]);
    const dependent = annotated(
      { 'config.kubernetes.io/depends-on': 'apps/namespaces/ops/Deployment/operator' },
      widget,
    );
    expect(hazards([...rest, ...dependent], 'cli-utils')).toEqual([]);
  });

  it.each([0, 1, 2, 3])('needs part %i of the controller too', (part) => {
    const parts = operator(updates);
    const input = [...annotated(KEEP, ...parts.toSpliced(part, 1)), parts[part], widget];
    expect(firstOf(input, 'helm').message).toContain(`${parts[part].kind} operator is deleted first`);
  });

  it('is safe with a controller that is kept, unless its Namespace goes', () => {
    const kept = [...annotated(KEEP, ...operator(updates)), widget];
    expect(hazards(kept, 'helm')).toEqual([]);
    expect(firstOf([...kept, object('Namespace//ops')], 'helm').message).toContain(
      'is deleted with Namespace ops first',
    );
  });

  it("minds the controller's Secret, without which no new Pod starts", () => {
    const workload = object('Deployment.apps/ops/operator', {
      spec: pods('operator', { volumes: [{ secret: { secretName: 'cloud' } }] }),
    });
    const input = [...annotated(KEEP, workload, ...account('operator', updates)), object('Secret/ops/cloud'), widget];
    expect(hazards(input, 'helm')).toEqual(['warning Widget/a']);
  });

  it('starts to go with its CRD or its Namespace, even if it is kept', () => {
    expect(hazards([...bundle, crd(WIDGET)], 'kustomize')).toEqual(['warning Widget/a']);
    const kept = [...operator(updates), ...annotated(KEEP, widget)];
    expect(hazards(kept, 'helm')).toEqual(['note Widget/a']);
    expect(hazards([...kept, crd(WIDGET)], 'helm')).toEqual(['error Widget/a']);
    const beside = [...operator(updates), finalized(object(`${WIDGET}/ops/a`)), object('Namespace//ops')];
    expect(firstOf(beside, 'kustomize').message).toContain('Deleting Namespace ops takes both at once');
  });

  it('is one problem for any number of objects and of needed parts', () => {
    const many = ['b', 'c'].map((name) => finalized(object(`${WIDGET}/shop/${name}`)));
    expect(deleting([...bundle, ...many], 'helm').verdict.summary).toBe('1 error.');
  });

  it('is only noted where another Flux Kustomization applies its controller', () => {
    const file = (path, objects) => read(objects.map((one) => JSON.stringify(one)).join('\n---\n'), path);
    const kustomizations = ['ops', 'shop'].map((name) =>
      object(`Kustomization.kustomize.toolkit.fluxcd.io/flux-system/${name}`, {
        spec: { path: `./${name}`, prune: true },
      }),
    );
    const repository = (folder) => [
      file('root/all.yaml', kustomizations),
      file('ops/operator.yaml', operator(updates)),
      file(`${folder}/a.yaml`, [widget]),
    ];
    expect(hazards(repository('ops'), 'flux')).toEqual(['warning Widget/a']);
    expect(hazards(repository('shop'), 'flux')).toEqual(['note Widget/a']);
  });

  it('may have a controller that a package installs', () => {
    const release = object('HelmRelease.helm.toolkit.fluxcd.io/keda/keda', {
      spec: { chart: { spec: { chart: 'keda' } } },
    });
    expect(hazards([release, object('ScaledObject.keda.sh/shop/web')], 'helm')).toEqual(['warning ScaledObject/web']);
    const provider = object('Provider.pkg.crossplane.io//s3', { spec: { package: 'xpkg.example/provider-aws-s3:v1' } });
    expect(hazards([...annotated(wave(1), provider), object('Bucket.s3.aws.upbound.io//logs')], 'argocd')).toEqual([
      'error Bucket/logs',
    ]);
  });
});

describe('the signs of a finalizer', () => {
  it.each([
    ['a rule for finalizers', [rule('example.com', ['widgets', 'widgets/finalizers'], ['*'])], ['warning Widget/a']],
    ['the right to update, but not to create', updates, ['warning Widget/a']],
    ['every right on the group', [rule('example.com', ['*'], ['*'])], ['note Widget/a']],
    ['every right on everything', [rule('*', ['*'], ['*'])], []],
    [
      'the right to read, and to write the status',
      [rule('example.com', ['widgets'], ['get']), rule('example.com', ['widgets/status'])],
      [],
    ],
    ['a right on another object', [{ ...updates[0], resourceNames: ['b'] }], []],
  ])('%s', (_, rules, expected) => {
    expect(hazards([...operator(rules), plain], 'helm')).toEqual(expected);
  });

  it.each([
    ['ScaledObject.keda.sh', {}, 'keda-operator', true],
    ['GitRepository.source.toolkit.fluxcd.io', {}, 'source-controller', true],
    ['HelmRepository.source.toolkit.fluxcd.io', { type: 'oci' }, 'source-controller', false],
    ['Application.argoproj.io', {}, 'argocd-application-controller', false],
    ['Certificate.cert-manager.io', {}, 'cert-manager', false],
    ['Queue.sqs.services.k8s.aws', {}, 'ack-sqs', true],
  ])('what is known of %s %j', (groupKind, spec, name, hangs) => {
    const [kind, ...group] = groupKind.split('.');
    const input = [...operator([rule(group.join('.'), ['*'])], name), object(`${groupKind}/shop/a`, { spec })];
    expect(hazards(input, 'helm')).toEqual(hangs ? [`error ${kind}/a`] : []);
  });

  it('knows an Ingress of the AWS controller, which Helm deletes first but does not wait for', () => {
    const ingress = (ingressClassName) => object('Ingress.networking.k8s.io/shop/web', { spec: { ingressClassName } });
    const controller = operator([rule('networking.k8s.io', ['ingresses'])], 'aws-load-balancer-controller');
    expect(hazards([...controller, ingress('alb')], 'helm')).toEqual(['warning Ingress/web']);
    expect(hazards([...controller, ingress('nginx')], 'helm')).toEqual([]);
  });

  it("believes a live object, and leaves Kubernetes' own finalizers aside", () => {
    const keda = operator([rule('keda.sh', ['*'])], 'keda-operator');
    expect(hazards([...keda, live('ScaledObject.keda.sh/shop/a')], 'helm')).toEqual([]);
    expect(
      hazards(
        [...operator([rule('example.com', ['*'])]), finalized(live(`${WIDGET}/shop/a`), 'foregroundDeletion')],
        'helm',
      ),
    ).toEqual([]);
  });
});

describe('which workload is the controller', () => {
  it('is the one with the most telling rules, and never a Job', () => {
    const job = [object('Job.batch/ops/migrate', { spec: pods('migrate') }), ...account('migrate', updates)];
    expect(hazards([...job, widget], 'helm')).toEqual([]);
    const real = annotated(KEEP, ...operator([rule('example.com', ['widgets', 'widgets/status'])]));
    expect(hazards([...real, ...operator(updates, 'dashboard'), widget], 'helm')).toEqual([]);
  });

  it('is not a dashboard that may patch a well-known kind, or an unrelated administrator', () => {
    const release = object('HelmRelease.helm.toolkit.fluxcd.io/shop/a');
    expect(
      hazards([...operator([rule('helm.toolkit.fluxcd.io', ['helmreleases'])], 'dashboard'), release], 'helm'),
    ).toEqual([]);
    const everything = [rule('*', ['*'], ['*'])];
    expect(hazards([...operator(everything, 'backup'), widget], 'helm')).toEqual([]);
    expect(hazards([...operator(everything, 'widget-operator'), widget], 'helm')).toEqual(['warning Widget/a']);
  });

  it('follows an aggregated role, and keeps a RoleBinding to its namespace', () => {
    const [workload, serviceAccount, role, binding] = operator([]);
    const aggregated = { ...role, aggregationRule: { clusterRoleSelectors: [{ matchLabels: { to: 'operator' } }] } };
    const source = object(`ClusterRole.${RBAC}//widgets`, { labels: { to: 'operator' }, rules: updates });
    const input = [...annotated(KEEP, workload, serviceAccount, aggregated, binding), source, widget];
    expect(firstOf(input, 'helm').message).toContain('ClusterRole widgets is deleted first');
    const boundIn = (namespace) => [
      ...operator(updates).slice(0, 3),
      object(`RoleBinding.${RBAC}/${namespace}/operator`, { roleRef: binding.roleRef, subjects: binding.subjects }),
      widget,
    ];
    expect([hazards(boundIn('shop'), 'helm'), hazards(boundIn('other'), 'helm')]).toEqual([['error Widget/a'], []]);
  });
});

describe('a hook', () => {
  const hook = (event, command, name = 'clean') =>
    annotated(
      { 'helm.sh/hook': event },
      object('Job.batch/ops/clean', { spec: pods(name, { containers: [{ name: 'main', command }] }) }),
    );
  const mayDelete = annotated(
    { 'helm.sh/hook': 'pre-delete' },
    ...account('clean', [rule('example.com', ['widgets'], ['delete'])]),
  );
  const severities = (input) =>
    analysisOf(input, { preset: 'helm', delete: true }).review.findings.map(({ severity }) => severity);

  it('that deletes the object first is a cure', () => {
    const input = [
      ...bundle,
      ...mayDelete,
      ...hook('pre-delete', ['kubectl', 'delete', 'widgets.example.com', '--all']),
    ];
    expect(hazards(input, 'helm')).toEqual(['note Widget/a']);
    expect(hazards(input, 'argocd')).toEqual(['note Widget/a']);
  });

  it.each([
    ['pre-delete', 'kubectl delete secret widget-tls'],
    ['pre-delete', 'kubectl delete widget a --wait=false'],
    ['post-delete', 'kubectl delete widget a'],
  ])('for %s that runs "%s" is none', (event, script) => {
    expect(severities([...bundle, ...mayDelete, ...hook(event, ['sh', '-c', script])])).toEqual(['error']);
  });

  it('cannot run after its ServiceAccount is gone', () => {
    expect(hazards([...operator([]), ...hook('post-delete', [], 'operator')], 'helm')).toEqual(['error Job/clean']);
    expect(hazards([...operator([]), ...hook('pre-delete', [], 'operator')], 'helm')).toEqual([]);
  });
});

describe('what a clean-up needs', () => {
  const tenant = account('tenant', [], 'shop');
  const user = (groupKind, spec) => object(`${groupKind}/shop/a`, { spec: { serviceAccountName: 'tenant', ...spec } });
  const RELEASE = 'HelmRelease.helm.toolkit.fluxcd.io';
  const KUSTOMIZATION = 'Kustomization.kustomize.toolkit.fluxcd.io';

  it.each([
    [RELEASE, {}, 'flux', 'warning'],
    [RELEASE, {}, 'helm', 'error'],
    [RELEASE, { suspend: true }, 'helm', undefined],
    [KUSTOMIZATION, { prune: true }, 'helm', 'error'],
    [KUSTOMIZATION, { prune: false }, 'helm', undefined],
    ['PackageInstall.packaging.carvel.dev', {}, 'kustomize', 'error'],
    ['App.kappctrl.k14s.io', {}, 'kapp', undefined],
    ['App.kappctrl.k14s.io', { noopDelete: true }, 'helm', undefined],
  ])('the account of a %s %j, under %s', (groupKind, spec, preset, severity) => {
    expect(hazards([...tenant, user(groupKind, spec)], preset)).toEqual(
      severity ? [`${severity} ${groupKind.split('.')[0]}/a`] : [],
    );
  });

  it("the account's binding, its Namespace, and a kubeconfig", () => {
    const [serviceAccount, role, binding] = tenant;
    expect(hazards([...annotated(KEEP, serviceAccount, role), binding, user(RELEASE)], 'helm')).toEqual([
      'error HelmRelease/a',
    ]);
    expect(hazards([object('Namespace//shop'), user(RELEASE, { serviceAccountName: 'default' })], 'flux')).toEqual([
      'warning HelmRelease/a',
    ]);
    const remote = user(RELEASE, {
      kubeConfig: { secretRef: { name: 'remote' } },
      valuesFrom: [{ kind: 'Secret', name: 'values' }],
    });
    expect(hazards([object('Secret/shop/remote'), remote], 'helm')).toEqual(['error HelmRelease/a']);
    expect(hazards([object('Secret/shop/values'), remote], 'helm')).toEqual([]);
  });

  it('an AppProject, which its own finalizer holds only for the Applications beside it', () => {
    const project = object('AppProject.argoproj.io/argocd/p');
    const app = (namespace) => finalized(object(`Application.argoproj.io/${namespace}/a`, { spec: { project: 'p' } }));
    expect(hazards([project, app('argocd')], 'argocd')).toEqual(['warning Application/a']);
    expect(hazards([finalized(project), app('argocd')], 'argocd')).toEqual([]);
    expect(hazards([finalized(project), app('team')], 'argocd')).toEqual(['warning Application/a']);
    expect(hazards([...annotated(wave(1), finalized(project)), app('argocd')], 'argocd')).toEqual([
      'error Application/a',
    ]);
  });

  it("the Secret behind a ProviderConfig, and an unknown kind's credentials", () => {
    const secretRef = { namespace: 'ops', name: 'cloud' };
    const config = object('ProviderConfig.aws.upbound.io//default', { spec: { credentials: { secretRef } } });
    const bucket = (spec) => object('Bucket.s3.aws.upbound.io//logs', { spec });
    const secret = object('Secret/ops/cloud');
    expect(hazards([config, secret, bucket({})], 'helm')).toEqual(['error Bucket/logs']);
    expect(hazards([config, ...annotated(KEEP, secret), bucket({})], 'helm')).toEqual([]);
    expect(hazards([config, secret, bucket({ deletionPolicy: 'Orphan' })], 'helm')).toEqual([]);
    expect(hazards([secret, { ...widget, spec: { credentialsSecretRef: secretRef } }], 'helm')).toEqual([
      'warning Widget/a',
    ]);
    expect(hazards([secret, { ...widget, spec: { outputSecretRef: secretRef } }], 'helm')).toEqual([]);
  });
});

describe('Suggest an order', () => {
  const whole = [...bundle, crd(WIDGET), object('Namespace//ops'), object('Namespace//shop')];

  it.each(['helm', 'kustomize'])('cures it under %s with one rule, which holds only if the tool waits', (preset) => {
    const { suggestion, settings } = suggested(whole, preset);
    expect(suggestion).toMatchObject({ changes: [expect.anything()], cured: [expect.anything()], remaining: [] });
    expect(deleting(whole, preset, settings).findings.filter(({ code }) => code === 'order-hazard')).toMatchObject([
      { severity: 'note', message: expect.stringContaining('only under a tool that waits in between') },
    ]);
  });

  it('offers no rule for a race, and says what helps', () => {
    const { suggestion } = suggested(whole, 'argocd');
    expect(suggestion.order).toBeUndefined();
    expect(JSON.stringify(suggestion.remaining)).toContain('sync-wave');
  });
});

it('names all that has to be kept, so that one round of advice is enough', () => {
  for (const kind of ['Deployment', 'ServiceAccount', 'ClusterRole', 'ClusterRoleBinding'])
    expect(JSON.stringify(firstOf(bundle, 'flux').fix).split('Or keep')[1]).toContain(`${kind} operator`);
});

it('follows the connection that an unknown kind names', () => {
  const queue = finalized(object('Queue.example.com/shop/jobs', { spec: { connectionRef: { name: 'broker' } } }));
  expect(hazards([queue, object('BrokerConnection.example.com/shop/broker')], 'argocd')).toEqual([
    'warning Queue/jobs',
  ]);
});

it('leads from dependency levels, where no rule helps, to a tool that can be told to wait', () => {
  const input = [crd(WIDGET), ...bundle];
  expect(suggested(input).suggestion.order).toBeUndefined();
  expect(firstOf(input).fix).toContain("choose your tool's preset");
  const later = [crd(WIDGET), ...operator(updates), ...annotated(wave(1), widget)];
  expect(hazards(later, 'argocd')).toEqual([]);
});
