import { describe, expect, it } from 'vitest';
import { Analyser } from '../../../src/core/analysis/analysis';
import { plainText } from '../../../src/core/util/prose';
import { comparisonView } from '../../../src/view/comparison';
import { suggestionFor } from '../../../src/view/findings';
import { analysisOf } from '../../support/planning';
import { afterFix, CAPI, cluster, crd, firstFinding, found, live, MOVE, manifest, SEEN, widget } from './support';

const INPUT_ORDER = { preset: 'tilt', order: { first: [], last: [] } };
const namespace = manifest('v1', 'Namespace', 'fleet', { namespace: '' });
const account = manifest('v1', 'ServiceAccount', 'robot');
const settings = (annotations) => manifest('v1', 'ConfigMap', 'settings', { annotations });
const pod = manifest('v1', 'Pod', 'p', { spec: { serviceAccountName: 'robot' } });
const workload = (apiVersion, kind, spec, annotations) =>
  manifest(apiVersion, kind, 'w', { annotations, spec: { template: { metadata: { labels: { app: 'w' } }, spec } } });
const deployment = (spec, annotations) => workload('apps/v1', 'Deployment', spec, annotations);
const reads = (rest) => ({ containers: [{ envFrom: [{ configMapRef: { name: 'settings', ...rest } }] }] });

describe('in any tool', () => {
  it('is an error where the create fails, and the rule offered cures it', () => {
    expect(found([pod, account], INPUT_ORDER)).toEqual(['error order-hazard Pod/p']);
    expect(firstFinding([pod, account], INPUT_ORDER).fix).toBe('Add the rule ServiceAccount to the start of First.');
    expect(afterFix([pod, account], INPUT_ORDER)).toEqual([]);
  });

  it('knows that an object needs its Namespace and its CRD', () => {
    expect(found([account, namespace], INPUT_ORDER)).toEqual(['error order-hazard ServiceAccount/robot']);
    expect(found([manifest('example.com/v1', 'Widget', 'w'), crd('example.com', 'Widget')], INPUT_ORDER)).toEqual([
      'error order-hazard Widget/w',
    ]);
  });

  it('is quiet where the reference merely waits', () => {
    expect(found([deployment({ serviceAccountName: 'robot', ...reads() }), account, settings()], INPUT_ORDER)).toEqual(
      [],
    );
  });

  it('is a warning where optional environment comes late', () => {
    expect(found([deployment(reads({ optional: true })), settings()], INPUT_ORDER)).toEqual([
      'warning order-hazard Deployment/w',
    ]);
  });

  it.each([
    ['ingress.k8s.aws/alb', 'error'],
    ['k8s.io/ingress-nginx', 'warning'],
    ['example.com/other', 'note'],
  ])('rates an Ingress before a class of %s as a(n) %s', (controller, severity) => {
    const input = [
      manifest('networking.k8s.io/v1', 'Ingress', 'i', { spec: { ingressClassName: 'c' } }),
      manifest('networking.k8s.io/v1', 'IngressClass', 'c', { namespace: '', spec: { controller } }),
    ];
    expect(found(input, { preset: 'kustomize' })).toEqual([`${severity} order-hazard Ingress/i`]);
  });
});

describe('a webhook before its backend', () => {
  const input = (resources, rest) => [
    manifest('admissionregistration.k8s.io/v1', 'MutatingWebhookConfiguration', 'm', {
      namespace: '',
      webhooks: [
        {
          clientConfig: { service: { namespace: 'fleet', name: 's' } },
          rules: [{ operations: ['CREATE'], apiGroups: ['*'], resources }],
          ...rest,
        },
      ],
    }),
    manifest('v1', 'Service', 's', { spec: { selector: { app: 'w' } } }),
    deployment({}),
  ];

  it.each([['deployments'], ['pods']])('is a hazard when it intercepts the backend as %s', (resource) => {
    expect(found(input([resource]), { preset: 'tilt' })).toEqual([
      'warning order-hazard MutatingWebhookConfiguration/m',
    ]);
  });

  it.each([
    ['intercepts other kinds', ['widgets'], {}],
    ['may fail', ['*'], { failurePolicy: 'Ignore' }],
    [
      'spares the namespace',
      ['*'],
      {
        namespaceSelector: {
          matchExpressions: [{ key: 'kubernetes.io/metadata.name', operator: 'NotIn', values: ['fleet'] }],
        },
      },
    ],
  ])('is none when it %s', (_, resources, rest) => {
    expect(found(input(resources, rest), { preset: 'tilt' })).toEqual([]);
  });
});

describe('by tool', () => {
  it('Flux fails a Pod in the stage of its ServiceAccount, whatever the order', () => {
    expect(found([account, pod], { preset: 'flux' })).toEqual(['error order-hazard Pod/p']);
    expect(firstFinding([account, pod], { preset: 'flux' })).toMatchObject({
      fixes: [],
      fix: expect.stringContaining('dependsOn'),
    });
    expect(found([account, pod], { preset: 'kustomize' })).toEqual([]);
  });

  it('Helm waits for a hook Job, but not for a hook Deployment', () => {
    const hook = { 'helm.sh/hook': 'pre-install' };
    expect(found([settings(), workload('batch/v1', 'Job', reads(), hook)], { preset: 'helm' })).toEqual([
      'error order-hazard Job/w',
    ]);
    expect(found([settings(), deployment(reads(), hook)], { preset: 'helm' })).toEqual([]);
    expect(found([settings(hook), workload('batch/v1', 'Job', reads(), hook)], { preset: 'helm' })).toEqual([]);
  });

  it('Helm cannot install a custom resource whose CRD is a template of the same chart', () => {
    const chart = (folder) =>
      `# Source: c/${folder}/crd.yaml\n${JSON.stringify(crd('example.com', 'Widget'))}\n---\n${JSON.stringify(manifest('example.com/v1', 'Widget', 'w'))}`;
    expect([found(chart('templates'), { preset: 'helm' }), found(chart('crds'), { preset: 'helm' })]).toEqual([
      ['error order-hazard Widget/w'],
      [],
    ]);
  });

  it('Helm drops a misspelt hook that something needs', () => {
    expect(found([settings({ 'helm.sh/hook': 'preinstall' }), deployment(reads())], { preset: 'helm' })).toEqual([
      'error left-behind ConfigMap/settings',
    ]);
  });

  it('Argo CD waits between waves, but not inside one', () => {
    const wave = { 'argocd.argoproj.io/sync-wave': '1' };
    expect(found([settings(wave), deployment(reads())], { preset: 'argocd' })).toEqual([
      'error order-hazard Deployment/w',
    ]);
    expect(
      found([settings(), deployment(reads())], {
        preset: 'argocd',
        order: { first: [{ kind: 'Deployment' }], last: [] },
      }),
    ).toEqual([]);
  });
});

describe('an ownerless extension object under move lanes', () => {
  const extension = [
    { ...widget('w', { spec: { clusterName: 'a' } }), apiVersion: 'addons.example.com/v1' },
    crd('addons.example.com', 'Widget', [SEEN, MOVE]),
  ];
  const noRules = { order: { first: [], last: [] } };

  it('is a note where only the order avoids the hazard, and a warning where it does not', () => {
    expect(found([cluster(), ...extension])).toEqual(['note order-hazard Widget/w']);
    expect(found([cluster(), ...extension], noRules)).toEqual(['warning order-hazard Widget/w']);
  });

  it('is cured for good by an owner, and down to a note by a rule', () => {
    expect([0, 1].map((which) => afterFix([cluster(), ...extension], noRules, which))).toEqual([
      [],
      ['note order-hazard Widget/w'],
    ]);
  });

  it('has no rule to offer when a class puts the Cluster in a later group', () => {
    const input = [
      live(CAPI, 'ClusterClass', 'c'),
      cluster('a', { spec: { topology: { classRef: { name: 'c' } } } }),
      ...extension,
    ];
    const { order, remaining } = suggestionFor(analysisOf(input));
    expect([order, remaining.map(({ headline }) => plainText(headline))]).toEqual([
      undefined,
      ['Widget is created before the Cluster that it needs'],
    ]);
    expect(afterFix(input)).toEqual([]);
  });
});

describe('a suggested order', () => {
  it('cures a chain with the fewest rules', () => {
    const input = [pod, account, settings(), namespace];
    const { order, cured, remaining } = suggestionFor(analysisOf(input, INPUT_ORDER));
    expect(order.first.length + order.last.length).toBe(2);
    expect([cured.length, remaining]).toEqual([2, []]);
    expect(found(input, { ...INPUT_ORDER, order })).toEqual([]);
  });

  it('changes nothing where there is no hazard', () => {
    expect(suggestionFor(analysisOf([namespace, account, pod], INPUT_ORDER))).toMatchObject({
      order: undefined,
      changes: [],
      displaced: 0,
    });
  });
});

it('a comparison says which hazards come and go', () => {
  const early = analysisOf([pod, account], INPUT_ORDER);
  const sound = new Analyser().run(early.input, { assumed: {}, preset: 'tilt' });
  const { gone, come } = comparisonView(early, sound).hazards;
  expect([gone.map(plainText), come]).toEqual([['Pod is created before the ServiceAccount that it needs'], []]);
  expect(comparisonView(sound, early).hazards.come).toEqual(gone);
});
