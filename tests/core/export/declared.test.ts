import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { exportView, render } from '../../../src/core/analysis/exports';
import { plainText } from '../../../src/core/util/prose';
import { orderOf, seeded, tieBreak } from '../../support/arbitraries';
import { crd, live, object, objects, rules } from '../../support/builders';
import { analysisOf, lanesOf, read, report, short } from '../../support/planning';

const DEPENDS_ON = 'config.kubernetes.io/depends-on';
const GROUP = 'kapp.k14s.io/change-group';
const RULE = 'kapp.k14s.io/change-rule';
const TOOLS = ['kapp', 'cli-utils'];

function exported(to, input, settings) {
  const analysis = analysisOf(input, settings);
  const { text, losses } = render(to, analysis);
  const annotations = Object.fromEntries(read(text()).manifests.map(({ id, annotations }) => [short(id), annotations]));
  return { analysis, text: text(), annotations, losses: losses.map(plainText).join('\n') };
}

const single = (slots, more = {}) => ({ lanes: 'single', order: { ...rules(slots, 'kustomize'), ...more } });
const APP = objects('ConfigMap/ns/c Deployment.apps/ns/d Service/ns/s');

describe.each(TOOLS)('--to %s', (to) => {
  it('makes the tool run the weights, against its own habits', () => {
    const { text } = exported(to, APP, single('Deployment * ConfigMap'));
    expect(lanesOf(text, { preset: to })).toEqual([['Deployment/d'], ['Service/s'], ['ConfigMap/c']]);
    expect(lanesOf(text, { preset: to, delete: true })).toEqual([['ConfigMap/c'], ['Service/s'], ['Deployment/d']]);
  });

  it('brings a Namespace and a CRD forward, and says so', () => {
    const input = [...objects('Namespace//ns Widget.example.com/ns/w Service/ns/s'), crd('Widget.example.com')];
    const { text, losses } = exported(to, input, single('Widget * Namespace CustomResourceDefinition'));
    expect(lanesOf(text, { preset: to }).slice(1)).toEqual([['Widget/w'], ['Service/s']]);
    expect(losses).toContain('brings 2 objects forward: Namespace ns and CustomResourceDefinition');
  });

  it('leaves out a hook that the tool would take for a manifest', () => {
    const hook = object('Job.batch/ns/wipe', { annotations: { 'helm.sh/hook': 'pre-delete' } });
    const { annotations, losses } = exported(to, [...APP, hook], { preset: 'helm' });
    expect(Object.keys(annotations)).toEqual(['ConfigMap/c', 'Service/s', 'Deployment/d']);
    expect(losses).toContain('It leaves out 1 object');
  });

  it('adds a bounded amount to each object', () => {
    const many = ['ConfigMap', 'Service'].flatMap((kind) =>
      Array.from({ length: 2000 }, (_, at) => object(`${kind}/ns/n${at}`)),
    );
    const { annotations } = exported(to, many, single('Service *'));
    const sizes = Object.values(annotations).map((own) => JSON.stringify(own).length);
    expect(Math.max(...sizes)).toBeGreaterThan(50);
    expect(Math.max(...sizes)).toBeLessThan(300);
  });

  it('masks Secrets in the preview only', () => {
    const analysis = analysisOf(
      [object('Secret/ns/s', { stringData: { key: 'hunter2' } }), ...APP],
      single('Secret *'),
    );
    expect(exportView(to, analysis).preview).not.toContain('hunter2');
    expect(render(to, analysis).text()).toContain('hunter2');
  });

  it('names the stall that waiting brings', () => {
    const pod = { volumes: [{ name: 'v', configMap: { name: 'c' } }] };
    const input = [APP[0], object('Deployment.apps/ns/d', { spec: { template: { spec: pod } } })];
    expect(exportView(to, analysisOf(input, single('Deployment *'))).hazards.map(plainText)).toEqual([
      'Deployment is created before the ConfigMap that it needs: Deployment d.',
    ]);
  });
});

describe('kapp', () => {
  it('takes an order of deleting that is not the reverse', () => {
    const own = { first: [{ kind: 'Service' }], last: [{ kind: 'ConfigMap' }] };
    const { text } = exported('kapp', APP, single('Deployment * ConfigMap', { delete: own }));
    expect(lanesOf(text, { preset: 'kapp' }).flat()).toEqual(['Deployment/d', 'Service/s', 'ConfigMap/c']);
    expect(lanesOf(text, { preset: 'kapp', delete: true }).flat()).toEqual([
      'Service/s',
      'Deployment/d',
      'ConfigMap/c',
    ]);
  });

  it('keeps the rule that fits, and removes the one that does not', () => {
    const input = [
      object('ConfigMap/ns/c', { annotations: { [GROUP]: 'c' } }),
      object('Service/ns/s', {
        annotations: { [`${RULE}.fits`]: 'upsert before upserting c', [RULE]: 'delete before deleting c' },
      }),
    ];
    const { annotations, losses } = exported('kapp', input, single('Service *'));
    expect(annotations['Service/s']).toHaveProperty([`${RULE}.fits`]);
    expect(annotations['Service/s']).not.toHaveProperty([RULE]);
    expect(losses).toContain('It removes change rules that contradict this order, from 1 object: Service s.');
  });

  it('writes no rule for deleting from the groups of a move', () => {
    const cluster = live('Cluster.cluster.x-k8s.io/ns/a');
    const { text } = exported('kapp', [cluster, live('Secret/ns/s', { owners: [cluster] })], { preset: 'clusterctl' });
    expect(text).toContain('upsert after upserting');
    expect(text).not.toContain('delete after deleting');
  });

  it('replaces an earlier export', () => {
    const first = exported('kapp', APP, single('Deployment * ConfigMap')).text;
    const settings = single('ConfigMap *');
    expect(exported('kapp', first, settings).annotations).toEqual(exported('kapp', APP, settings).annotations);
  });

  it('orphans what the order keeps, and passes a Config on as it is', () => {
    const config = { apiVersion: 'kapp.k14s.io/v1alpha1', kind: 'Config', minimumRequiredVersion: '0.50.0' };
    const kept = object('Secret/ns/key', { annotations: { 'helm.sh/resource-policy': 'keep' } });
    const { text } = exported('kapp', [...APP, kept, config], { preset: 'helm' });
    expect(read(text).manifests.at(-1).body).toEqual(config);
    expect(
      report(text, { preset: 'kapp', delete: true })
        .notMoved.map(({ id }) => short(id))
        .sort(),
    ).toEqual(['Config/kapp', 'Secret/key']);
  });
});

describe('cli-utils', () => {
  it('is made from the deletion when that is asked for', () => {
    const own = { first: [{ kind: 'Service' }], last: [{ kind: 'ConfigMap' }] };
    const { text, losses } = exported('cli-utils', APP, { ...single('Service *', { delete: own }), delete: true });
    expect(lanesOf(text, { preset: 'cli-utils', delete: true }).flat()).toEqual([
      'Service/s',
      'Deployment/d',
      'ConfigMap/c',
    ]);
    expect(losses).toContain('The rules for creating are not exported.');
  });

  it('keeps the entry that fits, and removes the one that does not', () => {
    const annotations = { [DEPENDS_ON]: '/namespaces/ns/ConfigMap/c, apps/namespaces/ns/Deployment/d' };
    const input = [APP[0], APP[1], object('Service/ns/s', { annotations })];
    const result = exported('cli-utils', input, single('Deployment * ConfigMap'));
    expect(result.annotations['Service/s']).toEqual({ [DEPENDS_ON]: 'apps/namespaces/ns/Deployment/d' });
    expect(result.losses).toContain('contradict this order, from 1 object: Service s.');
  });

  it('does not let a kept object keep all that comes before it', () => {
    const kept = object('Secret/ns/key', { annotations: { 'cli-utils.sigs.k8s.io/on-remove': 'keep' } });
    const { text, losses } = exported('cli-utils', [...APP, kept], single('* Secret'));
    expect(report(text, { preset: 'cli-utils', delete: true }).notMoved.map(({ id }) => id)).toEqual(['Secret/ns/key']);
    expect(losses).toContain('no dependency holds back 1 object that it keeps: Secret key.');
  });

  it('names the chosen namespace for an object without one', () => {
    const input = objects('ConfigMap//c Service//s');
    const chosen = exported('cli-utils', input, { ...single('Service *'), namespace: 'shop' });
    expect(chosen.annotations['ConfigMap/c']).toEqual({ [DEPENDS_ON]: '/namespaces/shop/Service/s' });
    expect(chosen.losses).not.toContain('suits only');
    expect(exported('cli-utils', input, single('Service *')).losses).toContain('the file suits only default');
  });

  it('says that the tool refuses an entry which leads nowhere', () => {
    const broken = object('Service/ns/s', { annotations: { [DEPENDS_ON]: '/namespaces/ns/Secret/gone' } });
    expect(exported('cli-utils', [broken], single('*')).losses).toContain('stops before it applies anything');
  });
});

describe('any order', () => {
  const IDS =
    `Namespace//a Namespace//b ConfigMap/a/x ConfigMap/b/x Secret/a/x ServiceAccount/a/x Service/a/x Service/b/x
    Deployment.apps/a/x Deployment.apps/a/y Role.rbac.authorization.k8s.io/a/x RoleBinding.rbac.authorization.k8s.io/a/x
    Widget.example.com/a/x CustomResourceDefinition.apiextensions.k8s.io//widgets.example.com`.split(/\s+/);
  const entry = fc.constantFrom(...new Set(IDS.map((id) => id.replace(/[./].*/, '')))).map((kind) => ({ kind }));
  const entryOf = (id) =>
    id.replace(
      /^(\w+)\.?(.*)\/(.*)\//,
      (_, kind, group, namespace) => `${group}/${namespace && `namespaces/${namespace}/`}${kind}/`,
    );
  const group = fc.constantFrom('g', 'h');
  const rule = fc
    .tuple(fc.constantFrom('upsert * upserting', 'delete * deleting'), fc.constantFrom('before', 'after'), group)
    .map(([words, order, name]) => `${words.replace('*', order)} ${name}`);
  const manifests = fc.shuffledSubarray(IDS, { minLength: 2 }).chain((ids) => {
    const annotations = fc.record(
      {
        [GROUP]: group,
        [RULE]: rule,
        [DEPENDS_ON]: fc.constantFrom(...ids.map(entryOf)),
        'argocd.argoproj.io/sync-wave': fc.constantFrom('-1', '1'),
      },
      { requiredKeys: [] },
    );
    const build = (id) => (annotations) =>
      id.startsWith('Custom') ? crd('Widget.example.com', { annotations }) : object(id, { annotations });
    return fc.tuple(...ids.map((id) => annotations.map(build(id))));
  });
  const settings = fc.record({
    lanes: fc.constantFrom('single', 'references', 'flux', 'argocd', 'kapp', 'cli-utils'),
    order: fc
      .tuple(orderOf(entry), tieBreak, fc.option(orderOf(entry), { nil: undefined }))
      .map(([lists, tieBreak, own]) => ({ ...lists, tieBreak, delete: own })),
  });
  /** Only these may leave their step, since the tool has rules of its own for them. */
  const mayMove = ({ kind }) => kind === 'Namespace' || kind === 'CustomResourceDefinition';

  it.each([
    ['kapp', undefined],
    ['kapp', true],
    ['cli-utils', undefined],
    ['cli-utils', true],
  ])('comes back from the file for %s (deleting: %s)', (to, deletes) => {
    let pairs = 0;
    fc.assert(
      fc.property(manifests, settings, (input, settings) => {
        const { analysis, text } = exported(to, input, { ...settings, delete: deletes });
        const { lanes, weightOf } = analysis.plan;
        const { plan, assignment } = analysisOf(text, { preset: to, delete: deletes });
        expect(assignment.faults.filter(({ isIgnored }) => !isIgnored)).toEqual([]);
        const placed = new Map(plan.lanes.flatMap((members, lane) => members.map((one) => [one.id, { one, lane }])));
        const authored = lanes.flatMap((members, lane) =>
          members
            .filter((one) => !mayMove(one))
            .map((one) => ({ ...placed.get(one.id), step: 100 * lane + weightOf(one) })),
        );
        for (const early of authored) {
          for (const late of authored.filter(({ step }) => step > early.step)) {
            expect(late.lane).toBeGreaterThan(early.lane);
            expect(assignment.awaits?.(late.one, early.one)).not.toBe(false);
            pairs++;
          }
        }
      }),
      seeded(125),
    );
    expect(pairs).toBeGreaterThan(1000);
  });
});
