import { describe, expect, it } from 'vitest';
import { received, workspaceOf } from '../../../src/core/analysis/sharing';
import { reportOf } from '../../../src/core/export/report';
import { taught } from '../../../src/core/providers/teach';
import { readReferences, writeReferences } from '../../../src/core/workspace/references';
import { analysisOf, report } from '../../support/planning';
import { cluster, configMap, crd, found, INFRA, live, MOVE, manifest, SEEN, secret, widget } from './support';

const a = cluster();
const base = [a, crd('example.com', 'Widget', [SEEN]), secret('a-ca')];
const user = (spec, rest) => widget('w', { owners: [a], spec, ...rest });
const pool = (name, rest) => live('example.org/v1', 'AddressPool', name, rest);
const alarms = (input, settings) => found(input, settings).filter((line) => !line.startsWith('note'));

const TELLING = {
  'a field named for the kind': [user({ loginSecret: 'login' }), secret('login')],
  'a synonym, in a list': [user({ zones: [{ id: 1 }, { credentials: 'login' }] }), secret('login')],
  'a conventional reference': [user({ tokenSecretRef: { name: 'login' } }), secret('login')],
  'a name with its namespace': [
    user({ endpoint: { name: 'login', namespace: 'far' } }),
    secret('login', { namespace: 'far' }),
  ],
  'keys of its own': [user({ secretName2: 'x', authName: 'z', apiSecretName: 'login' }), secret('login')],
  'a namespace under a key of its own': [
    user({ secretName: 'login', secretNamespace: 'far' }),
    secret('login', { namespace: 'far' }),
  ],
  'a conventional name of a cluster-scoped referrer': [
    crd('example.com', 'Account', [SEEN, MOVE], 'Cluster'),
    live('example.com/v1', 'Account', 'acct', { namespace: '', spec: { secretName: 'login' } }),
    secret('login', { namespace: 'example-system' }),
  ],
  'a qualified name': [user({ trustConfigMap: 'far/login' }), configMap('login', { namespace: 'far' })],
  'a stated kind': [user({ source: { kind: 'AddressPool', name: 'login' } }), pool('login')],
  'the last word of a kind': [user({ pool: 'login' }), pool('login')],
  'a rare name': [user({ backing: 'rack-7' }), pool('rack-7')],
  'an annotation': [user({}, { annotations: { 'example.com/api-secret': 'login' } }), secret('login')],
  'a cluster-scoped referrer': [
    crd('example.com', 'Account', [SEEN, MOVE], 'Cluster'),
    live('example.com/v1', 'Account', 'acct', { namespace: '', spec: { secret: 'login' } }),
    secret('login', { namespace: 'example-system' }),
  ],
};

describe.each(Object.entries(TELLING))('%s', (_, objects) => {
  const input = [...base, ...objects];
  const { kind, metadata } = objects.at(-1);
  const { inferred } = analysisOf(input).review.findings[0] ?? {};
  // Through the file, as the command line would get it.
  const teaching = (suggestion) => ({ references: readReferences(writeReferences(taught([], [suggestion]))).files });

  it('is a warning that says it was inferred', () => {
    expect(found(input)).toEqual([`warning left-behind ${kind}/${metadata.name}`]);
    expect(report(input).findings[0]).toMatchObject({
      inferred: true,
      message: expect.stringContaining('is inferred'),
    });
  });

  it('is an error once confirmed, and gone once dismissed', () => {
    expect(found(input, teaching(inferred.confirm))).toEqual([`error left-behind ${kind}/${metadata.name}`]);
    expect(found(input, teaching(inferred.dismiss))).toEqual([]);
  });

  it('can be confirmed by whoever gets a link', () => {
    const workspace = { ...workspaceOf(analysisOf(input), true), ...teaching(inferred.confirm) };
    expect(reportOf(received(workspace)).findings.map(({ severity }) => severity)).toEqual(['error']);
  });
});

it.each(
  Object.entries({
    'a common word': [user({ mode: 'default', tier: 'main' }), secret('default'), pool('main')],
    'the name of the Cluster': [user({ prefix: 'a-1', owner: 'a-1' }), cluster('a-1'), configMap('a-1')],
    'a namesake that moves': [user({ secret: 'a-ca' }), configMap('a-ca')],
    'a label': [
      user({ labels: { secret: 'api-key' }, selector: { matchLabels: { x: 'api-key' } } }),
      secret('api-key'),
    ],
    'another namespace': [user({ secret: 'api-key' }), secret('api-key', { namespace: 'far' })],
    'a reference to elsewhere': [user({ auth: { name: 'api-key', namespace: 'far' } }), secret('api-key')],
    'another kind': [user({ source: { kind: 'ConfigMap', name: 'api-key' } }), secret('api-key')],
    'a host name': [user({ hostName: 'node-1', secretKey: 'node-1' }), secret('node-1')],
    'a workload of the same name': [user({ release: 'web-1', app: 'web-1' }), live('apps/v1', 'Deployment', 'web-1')],
    'a kind that was read from its source': [
      live(INFRA, 'AWSMachine', 'm', { owners: [a], spec: { sshKeyName: 'ops-key' } }),
      secret('ops-key'),
    ],
  }),
)('stays quiet about %s', (_, objects) => {
  expect(alarms([...base, ...objects])).toEqual([]);
});

describe("a CRD's schema", () => {
  const described = (schema) => {
    const definition = crd('example.com', 'Widget', [SEEN]);
    const spec = { properties: { auth: schema } };
    definition.spec.versions = [{ name: 'v0' }, { name: 'v1', schema: { openAPIV3Schema: { properties: { spec } } } }];
    return [a, secret('a-ca'), definition];
  };

  it('makes a plain field telling', () => {
    const objects = [user({ auth: 'login' }), secret('login')];
    expect(alarms([...described({}), ...objects])).toEqual([]);
    expect(alarms([...described({ description: 'The secret\nto log in with.' }), ...objects])).toEqual([
      'warning left-behind Secret/login',
    ]);
  });

  it('clears a field that is a choice, or that it describes as something else', () => {
    const objects = [user({ auth: 'oauth-2' }), secret('oauth-2')];
    expect(alarms([...described({}), ...objects])).toHaveLength(1);
    expect(found([...described({ enum: ['oauth-2'] }), ...objects])).toEqual([]);
    expect(alarms([...described({ description: 'The protocol.' }), ...objects])).toEqual([]);
  });
});

it('dismisses one variable of a topology, not all', () => {
  const variables = ['one', 'two'].map((name) => ({ name: `${name}Secret`, value: name }));
  const input = [cluster('a', { spec: { topology: { variables } } }), secret('one'), secret('two')];
  const { confirm, dismiss } = analysisOf(input).review.findings[0].inferred;
  expect(found(input, { references: taught([], [dismiss]) })).toEqual(['warning left-behind Secret/two']);
  expect(found(input, { references: taught([], [confirm]) })).toEqual([
    'error left-behind Secret/one',
    'warning left-behind Secret/two',
  ]);
});

it("only notes the template of an unknown provider's manifests, which its controller may adopt", () => {
  const plane = manifest('controlplane.cluster.x-k8s.io/v1', 'NewControlPlane', 'cp', { spec: { template: 'cp-1' } });
  const root = manifest('cluster.x-k8s.io/v1beta1', 'Cluster', 'a', {
    spec: { controlPlaneRef: { apiVersion: plane.apiVersion, kind: plane.kind, name: 'cp' } },
  });
  expect(found([root, plane, manifest(INFRA, 'NewMachineTemplate', 'cp-1')])).toEqual([
    'note left-behind NewMachineTemplate/cp-1',
  ]);
});

it.each([
  ['no rule at all', {}],
  ['a path with a typo', { references: [{ path: 'spec.acount', to: 'Secret' }] }],
  ['a rule without a kind', { references: [{ path: 'spec.account' }] }],
  ['a rule with the wrong kind', { references: [{ path: 'spec.account', to: 'ConfigMap' }] }],
  ['the dismissal of another field', { ignore: ['spec.other'] }],
])('is not clear about a weak match that %s leaves open', (_, entry) => {
  const input = [...base, crd('cluster.x-k8s.io', 'Cluster', [SEEN]), user({ account: 'prod' }), secret('prod')];
  const verdictWith = (...suggestions) =>
    report(input, {
      references: taught(
        [],
        suggestions.map((one) => ({ groupKind: 'Widget.example.com', ...one })),
      ),
    }).verdict;
  expect(verdictWith(entry).status).not.toBe('clear');
  expect(verdictWith(entry).summary).toContain('1 suspected reference is neither confirmed nor dismissed');
  expect(verdictWith({ ignore: ['spec.account'] }, {}).status).toBe('clear');
});

describe('a judgement', () => {
  const KIND = 'Widget.example.com';
  const inputWith = (spec, ...others) => [...base, crd('cluster.x-k8s.io', 'Cluster', [SEEN]), user(spec), ...others];
  const lessonsOf = (input) => analysisOf(input).review.findings[0].inferred;
  const saved = (files) => ({ references: readReferences(writeReferences(files)).files });

  it.each(['confirm', 'dismiss'])(
    'to %s leaves the kind unknown, until the user says that it is complete',
    (choice) => {
      const input = inputWith({ loginSecret: 'one' }, secret('one'));
      const suggestion = lessonsOf(input)[choice];
      const unknownWith = (...suggestions) => report(input, saved(taught([], suggestions))).verdict.unknownKinds;
      const complete = { groupKind: KIND, references: [] };
      expect([unknownWith(suggestion), unknownWith(suggestion, suggestion)]).toEqual([[KIND], [KIND]]);
      expect([unknownWith(suggestion, complete), unknownWith(complete, suggestion)]).toEqual([undefined, undefined]);
    },
  );

  it.each([
    ['names', { secrets: ['one', 'two'] }],
    ['mappings', { secretRefs: [{ name: 'one' }, { name: 'two' }] }],
    ['fields', { logins: [{ secretName: 'one' }, { secretName: 'two' }] }],
    ['nested names', { logins: [{ secret: { name: 'one' } }, { secret: { name: 'two' } }] }],
  ])('to dismiss covers one item of a list of %s', (_, spec) => {
    const input = inputWith(spec, secret('one'), secret('two'));
    expect(found(input, saved(taught([], [lessonsOf(input).dismiss])))).toEqual(['warning left-behind Secret/two']);
  });

  it('to dismiss does not cover a namesake of another kind', () => {
    const refs = ['Secret', 'ConfigMap'].map((kind) => ({ apiVersion: 'v1', kind, name: 'one' }));
    const input = inputWith({ refs }, secret('one'), live('v1', 'ConfigMap', 'one'));
    expect([found(input).length, found(input, saved(taught([], [lessonsOf(input).dismiss]))).length]).toEqual([2, 1]);
  });
});

it("treats a kind that is named like one of JavaScript's own properties as any other", () => {
  const findingsFor = (kind) =>
    found([
      ...base,
      user({ peer: 'peer-1', otherRef: { apiVersion: 'v1', kind, name: 'absent' } }),
      live('v1', kind, 'peer-1'),
    ]);
  expect(findingsFor('constructor')).toEqual(findingsFor('builder'));
  expect(findingsFor('builder')).not.toEqual([]);
});
