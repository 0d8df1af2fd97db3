import { describe, expect, it } from 'vitest';
import { plainText } from '../../../src/core/util/prose';
import { suggestionFor } from '../../../src/view/findings';
import { analysisOf, short } from '../../support/planning';
import { crd, firstFinding, found, manifest } from './support';

const wave = (number) => ({ 'argocd.argoproj.io/sync-wave': String(number) });
const hook = (event) => ({ 'helm.sh/hook': event });
const AS_WRITTEN = { first: [], last: [] };

const service = (name = 'guard', annotations) =>
  manifest('v1', 'Service', name, { annotations, spec: { selector: { app: name } } });
const backend = ({ name = 'guard', kind = 'Deployment', annotations, pod = {} } = {}) =>
  manifest('apps/v1', kind, name, {
    annotations,
    spec: { template: { metadata: { labels: { app: name } }, spec: pod } },
  });
const rule = (resources, rest) => [{ operations: ['CREATE'], apiGroups: ['*'], resources, ...rest }];
const webhook = (resources, { name = 'guard', annotations, ...rest } = {}) =>
  manifest('admissionregistration.k8s.io/v1', 'MutatingWebhookConfiguration', name, {
    namespace: '',
    annotations,
    webhooks: [{ clientConfig: { service: { namespace: 'fleet', name } }, rules: rule(resources), ...rest }],
  });
const widget = (annotations, version = 'v1') => manifest(`example.com/${version}`, 'Widget', 'w', { annotations });
const about = (severity) => (severity ? [`${severity} order-hazard Widget/w`] : []);

/** A dump leaves out the text of a match condition, so these are not planned again from one. */
const foundAsLoaded = (input, preset) =>
  analysisOf(input, { preset }).review.findings.map(
    ({ severity, code, object }) => `${severity} ${code} ${short(object.id)}`,
  );

describe('an object that a new webhook intercepts', () => {
  const input = (own, backends) => [service(), backend({ annotations: backends }), webhook(['widgets']), widget(own)];

  it.each([
    [{ preset: 'helm' }, 'error', 'post-install'],
    [{ preset: 'tilt' }, 'error', 'resource_deps'],
    [{ preset: 'kustomize', order: { first: [], last: [{ kind: 'Widget' }] } }, 'error', 'kubectl rollout status'],
    [{ preset: 'argocd' }, 'warning', 'sync-wave'],
    [{ preset: 'velero' }, 'warning', 'second restore'],
    [{ preset: 'flux', order: { first: [], last: [{ kind: 'Widget' }] } }, 'note', 'dependsOn'],
  ])('under %j is a(n) %s, with advice on %s and no order for a cure', (settings, severity, advice) => {
    expect(found(input(), settings)).toEqual(about(severity));
    expect(firstFinding(input(), settings)).toMatchObject({ fixes: [], fix: expect.stringContaining(advice) });
    const { order, cured, remaining } = suggestionFor(analysisOf(input(), settings));
    expect([order, cured, remaining.map(({ why }) => plainText(why).includes(advice))]).toEqual([
      undefined,
      [],
      [true],
    ]);
  });

  it.each(['kustomize', 'flux'])('passes under %s, which creates webhooks last', (preset) => {
    expect(found(input(), { preset })).toEqual([]);
  });

  it.each([
    ['argocd', wave(1), undefined, undefined],
    ['argocd', undefined, wave(1), 'error'],
    ['helm', hook('post-install'), undefined, 'note'],
    ['helm', hook('pre-install'), undefined, undefined],
    ['helm', undefined, hook('pre-install'), 'error'],
  ])('under %s, with %j and a backend with %j, gives %s', (preset, own, backends, severity) => {
    expect(found(input(own, backends), { preset })).toEqual(about(severity));
  });

  it('passes if the input has no workload for the Service, which may be running', () => {
    expect(found([service(), webhook(['widgets']), widget()], { preset: 'helm' })).toEqual([]);
  });

  it('is one finding, however many webhooks the backend serves', () => {
    const second = { ...webhook(['*/*'], { objectSelector: {} }), kind: 'ValidatingWebhookConfiguration' };
    second.webhooks[0].rules[0].apiGroups = ['example.com'];
    expect(found([...input(), second], { preset: 'helm' })).toEqual(about('error'));
  });

  it('is no hazard where only its Pods are intercepted, since controllers try again', () => {
    const spared = { objectSelector: { matchLabels: { app: 'shop' } } };
    expect(
      found([service(), backend(), webhook(['pods'], spared), backend({ name: 'shop' })], { preset: 'tilt' }),
    ).toEqual([]);
  });
});

describe('an object that has to be converted', () => {
  const definition = crd('example.com', 'Widget');
  definition.spec.versions = [{ name: 'v1' }, { name: 'v2', storage: true }];
  definition.spec.conversion = { webhook: { clientConfig: { service: { namespace: 'fleet', name: 'guard' } } } };
  const input = (object) => [definition, service(), backend(), object];
  const lines = (object, preset) => found(input(object), { preset });

  it.each([
    ['kustomize', 'error'],
    ['flux', 'error'],
    ['argocd', 'warning'],
  ])('under %s is a(n) %s, unless it has the stored version', (preset, severity) => {
    expect([lines(widget(), preset), lines(widget(undefined, 'v2'), preset)]).toEqual([about(severity), []]);
  });

  it("fails Flux's dry run for good, and passes in a later wave", () => {
    expect(plainText(analysisOf(input(widget()), { preset: 'flux' }).review.findings[0].message)).toContain(
      'trying again does not help',
    );
    expect(lines(widget(wave(1)), 'argocd')).toEqual([]);
  });
});

describe('an object of an aggregated API', () => {
  const api = (annotations) =>
    manifest('apiregistration.k8s.io/v1', 'APIService', 'v1.example.com', {
      namespace: '',
      annotations,
      spec: { service: { namespace: 'fleet', name: 'guard' } },
    });
  const input = (annotations) => [service(), backend(), api(), widget(annotations)];

  it.each(['helm', 'flux', 'argocd', 'kustomize', 'tilt'])('is an error under %s', (preset) => {
    expect(found(input(), { preset })).toEqual(about('error'));
  });

  it('is not cured by sorting the APIService first', () => {
    const early = analysisOf(input().reverse(), { preset: 'tilt', order: AS_WRITTEN });
    expect(suggestionFor(early)).toMatchObject({ order: undefined, cured: [], remaining: [{}] });
  });

  it('passes in a later wave that skips the dry run', () => {
    const skips = { ...wave(1), 'argocd.argoproj.io/sync-options': 'SkipDryRunOnMissingResource=true' };
    expect(found(input(skips), { preset: 'argocd' })).toEqual([]);
  });

  it('stalls Argo CD if its backend is in a later wave', () => {
    expect(found([service(), backend({ annotations: wave(1) }), api()], { preset: 'argocd' })).toEqual([
      'error order-hazard APIService/v1.example.com',
    ]);
  });
});

describe("a webhook that intercepts its backend's Pods", () => {
  const locked = (severity, name = 'guard') =>
    severity ? [`${severity} order-hazard MutatingWebhookConfiguration/${name}`] : [];
  const input = (rest, resources = ['pods']) => [service(), backend(), webhook(resources, rest)];
  const notIn = (key, value) => ({ matchExpressions: [{ key, operator: 'NotIn', values: [value] }] });

  it.each(['helm', 'flux', 'argocd', 'kustomize', 'tilt', 'velero', undefined])('is a warning under %s', (preset) => {
    expect(found(input(), { preset })).toEqual(locked('warning'));
    expect(suggestionFor(analysisOf(input(), { preset }))).toMatchObject({ order: undefined, cured: [] });
  });

  it.each([
    ['Deployment', 'replicasets', 'warning'],
    ['DaemonSet', 'replicasets', undefined],
    ['StatefulSet', 'controllerrevisions', 'warning'],
    ['DaemonSet', 'pods/*', 'warning'],
    ['Deployment', 'pods/binding', 'warning'],
    ['Deployment', 'pods/exec', undefined],
  ])('of a %s, as %s, gives %s', (kind, resource, severity) => {
    expect(found([service(), backend({ kind }), webhook([resource])], { preset: 'helm' })).toEqual(locked(severity));
  });

  it.each([
    [{ failurePolicy: 'Ignore' }],
    [{ namespaceSelector: notIn('kubernetes.io/metadata.name', 'fleet') }],
    [{ namespaceSelector: { matchLabels: { inject: 'on' } } }],
    [{ objectSelector: notIn('app', 'guard') }],
    [{ rules: rule(['pods'], { scope: 'Cluster' }) }],
    [{ rules: rule(['pods'], { operations: ['UPDATE', 'DELETE'] }) }],
    [{ rules: rule(['pods'], { apiVersions: ['v2'] }), matchPolicy: 'Exact' }],
  ])('is none with %j', (rest) => {
    expect(found(input(rest), { preset: 'helm' })).toEqual([]);
  });

  it("reads the Namespace's labels", () => {
    const namespace = (labels) => manifest('v1', 'Namespace', 'fleet', { namespace: '', labels });
    const rest = input({ namespaceSelector: notIn('guard', 'off') });
    expect([{ guard: 'off' }, {}].map((labels) => found([namespace(labels), ...rest], { preset: 'helm' }))).toEqual([
      [],
      locked('warning'),
    ]);
    expect(firstFinding(rest, { preset: 'helm' }).message).toContain('which is not in the input');
  });

  it.each([
    ["request.namespace != 'fleet'", undefined],
    ['object.metadata.namespace != "kube-system"', 'warning'],
    ["!(request.namespace in ['a', 'fleet'])", undefined],
    ["!request.userInfo.username.startsWith('system:')", undefined],
    ['!("system:nodes" in request.userInfo.groups)', 'warning'],
    ['!(request.resource.group == "coordination.k8s.io" && request.resource.resource == "leases")', 'warning'],
    ["!has(object.metadata.labels.app) || object.metadata.labels['app'] != 'guard'", undefined],
    ["'inject' in object.metadata.labels && object.spec.hostNetwork", undefined],
    ["object.spec.containers.exists(c, c.name == 'x')", 'note'],
    ["request.namespace == 'fleet' ? false : true", undefined],
    ['has(object.spec)', 'note'],
    ["request.namespace != 'fleet'\n", 'note'],
    ['(((', 'note'],
  ])('with the condition %j gives %s', (expression, severity) => {
    expect(foundAsLoaded(input({ matchConditions: [{ name: 'c', expression }] }), 'helm')).toEqual(locked(severity));
  });

  it('is a note where the tool waits for the backend first', () => {
    expect(found(input({ annotations: wave(1) }), { preset: 'argocd' })).toEqual(locked('note'));
  });

  it("is found where two spare their own Pods but not each other's", () => {
    const one = (name) => [
      service(name),
      backend({ name }),
      webhook(['pods'], { name, objectSelector: notIn('app', name) }),
    ];
    expect(found([...one('a'), ...one('b')], { preset: 'helm' })).toEqual([
      ...locked('warning', 'a'),
      ...locked('warning', 'b'),
    ]);
  });

  it('can be cured by an order where it intercepts only what the tool itself creates', () => {
    const pod = { volumes: [{ secret: { secretName: 'tls' } }] };
    const early = [service(), backend({ pod }), webhook(['secrets']), manifest('v1', 'Secret', 'tls')];
    expect(found(early, { preset: 'tilt' })).toEqual(locked('warning'));
    const { order } = suggestionFor(analysisOf(early, { preset: 'tilt' }));
    expect(found(early, { preset: 'tilt', order })).toEqual([]);
  });
});
