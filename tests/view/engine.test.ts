import { describe, expect, it } from 'vitest';
import { plainText } from '../../src/core/util/prose';
import { Engine } from '../../src/view/engine';
import { crd, live, object, objects, rules } from '../support/builders';
import { readingsOf } from '../support/planning';

function start(input, settings = {}) {
  const engine = new Engine();
  engine.addInput('one', readingsOf(input));
  const update = (changes = {}, unfolded = []) =>
    engine.update({ inputIds: ['one'], settings: { assumed: {}, ...settings, ...changes }, unfolded });
  const view = update();
  const drop = (request) => {
    const answer = engine.answerDrop({
      lane: 0,
      toLane: request.lane ?? 0,
      from: 0,
      count: 1,
      to: 0,
      as: 'kind',
      ...request,
    });
    return { ...answer, caption: answer.caption?.map(plainText) };
  };
  return { engine, view, update, drop, why: (objectId) => engine.inspect({ objectId }).why.map(plainText) };
}

const cards = ({ swimlanes }) =>
  swimlanes.map(({ cards }) =>
    cards.map(({ type, kind, count, qualifier }) => [type, kind, count, qualifier].filter(Boolean).join(' ')),
  );
const single = (slots, tieBreak) => ({ lanes: 'single', order: rules(slots, tieBreak) });
const secrets = (count) => Array.from({ length: count }, (_, at) => object(`Secret/ns/s${100 + at}`));

const cluster = live('Cluster.cluster.x-k8s.io/ns/c', { spec: { topology: { class: 'k' } } });
const machines = ['m1', 'm2'].map((name) => live(`Machine.cluster.x-k8s.io/ns/${name}`, { owners: [cluster] }));
const FLEET = [
  live('ClusterClass.cluster.x-k8s.io/ns/k'),
  cluster,
  ...machines,
  live('Secret/ns/c-ca', { data: { key: 'hunter2' } }),
  live('Secret/ns/boot', { owners: [machines[0]] }),
  live('ConfigMap/ns/stray'),
];

describe('the board', () => {
  it('folds runs of one kind, and ends with what is not moved', () => {
    const { view } = start(FLEET);
    expect(cards(view)).toEqual([
      ['object ClusterClass 1'],
      ['object Cluster 1'],
      ['object Secret 1', 'stack Machine 2'],
      ['object Secret 1'],
      ['object ConfigMap 1'],
    ]);
    expect(view.swimlanes.map(({ name, cards }) => [name, cards[0].step])).toEqual([
      ['Group 1', 1],
      ['Group 2', 2],
      ['Group 3', 3],
      ['Group 4', 6],
      ['Not moved', undefined],
    ]);
    expect(view.totals).toMatchObject({ objects: 7, planned: 6, excluded: 1 });
  });

  it('keeps apart two kinds of one name, and the parts of a kind that rules split', () => {
    expect(cards(start(objects('A.x.io/ns/a A.y.io/ns/a'), single('*')).view)).toEqual([
      ['object A 1 x.io', 'object A 1 y.io'],
    ]);
    expect(cards(start(secrets(3), single('Secret/s102 *')).view)).toEqual([
      ['object Secret 1 pinned by name', 'stack Secret 2'],
    ]);
  });

  it("keeps a stack's id when the order changes", () => {
    const { view, update } = start(FLEET);
    expect(update({ order: rules('Machine *') }).swimlanes[2].cards[0].id).toBe(view.swimlanes[2].cards[1].id);
  });

  it('opens 50 of a stack in place, and pages through all of it', () => {
    const { engine, view, update } = start(secrets(60), single('*'));
    const [stack] = view.swimlanes[0].cards;
    const { members, pages } = engine.members(stack.id, 1);
    expect([pages, members.length, members[0]]).toEqual([
      2,
      10,
      { objectId: 'Secret/ns/s150', label: 's150', step: 51 },
    ]);
    expect(cards(update({}, [stack.foldKey]))).toEqual([[...Array(50).fill('member Secret 1'), 'more Secret 10']]);
  });

  it('joins the edges between two stacks into one', () => {
    const { engine, view } = start(FLEET);
    const [owner, stack] = [view.swimlanes[1].cards[0], view.swimlanes[2].cards[1]];
    expect(
      engine.wiring({ firstLane: 0, lastLane: 9, showsAll: false }).edges.filter(({ to }) => to === stack.id),
    ).toEqual([{ from: owner.id, to: stack.id, type: 'ownerReference', count: 2 }]);
  });

  it('counts the kinds that no rule names, in the order in which each is first created', () => {
    const input = objects('Service/ns/z Secret/ns/b Service/ns/a ConfigMap/ns/c');
    const { view } = start(input, single('ConfigMap *', 'argocd'));
    expect(view.unlisted.map(({ kind, count }) => `${kind} ${count}`)).toEqual(['Service 2', 'Secret 1']);
  });

  it('forgets a source that is removed', () => {
    const { engine } = start(FLEET);
    expect(engine.update({ inputIds: [], settings: { assumed: {} }, unfolded: [] }).swimlanes).toEqual([]);
    expect(engine.inspect({ objectId: 'Secret/ns/boot' })).toBeUndefined();
  });
});

describe('why an object is where it is', () => {
  it('says why it moves, why in that group and why at that place', () => {
    expect(start(FLEET).why('Secret/ns/c-ca')).toEqual([
      'It moves because it belongs to Cluster c.',
      'It is in group 3 because its owner, Cluster c, is in group 2. That is a soft owner, which clusterctl adds because the Secret is named after the Cluster.',
      'It is 1st there: the rule Every core/v1 kind gives it weight −3, and Machine m1, which is after it, weighs 0.',
    ]);
  });

  it('gives the cause and the remedy for what stays', () => {
    expect(start(FLEET).why('ConfigMap/ns/stray')).toEqual([
      'It stays because it has no owner and no move label.',
      'The label clusterctl.cluster.x-k8s.io/move would select it.',
    ]);
  });

  it.each([
    ['flux', 'It is 2nd there: no rule matches (weight 0), and by kind it sorts after A z.'],
    ['tilt', 'It is 2nd there: no rule matches (weight 0), and it comes after A z in the input.'],
    ['argocd', 'It is 1st there: no rule matches (weight 0), and by name it sorts before A z.'],
  ])('names what broke the tie under %s', (tieBreak, text) => {
    expect(start(objects('A/ns/z B/ns/a'), single('*', tieBreak)).why('B/ns/a')).toEqual([text]);
  });

  it("does not blame a pull for Velero's putting CRDs first", () => {
    const { why } = start([crd('A.x.io'), object('Secret/ns/s')], single('Secret *', 'velero'));
    expect(why('Secret/ns/s')).toEqual([
      'It is 2nd there: the rule Secret gives it weight −1, and under this tie-break every CustomResourceDefinition comes first.',
    ]);
  });

  it('says that Argo CD pulled a Namespace forward', () => {
    const { why } = start(objects('Namespace//ns Pod/ns/p'), { lanes: 'argocd', order: rules('* Namespace') });
    expect(why('Namespace//ns').at(-1)).toBe(
      'It is 1st there: it is pulled forward to just before Pod p, the first object that needs it.',
    );
  });

  it('does not credit a weight for the place of an object after a Namespace pulled from a later wave', () => {
    const late = object('Namespace//ns', { annotations: { 'argocd.argoproj.io/sync-wave': '5' } });
    const { why } = start([late, ...objects('A/far/a B/ns/b')], { lanes: 'argocd', order: rules('Namespace *') });
    expect(why('B/ns/b').at(-1)).toBe(
      'It is 3rd there: no rule matches (weight 0), and Namespace ns is pulled ahead of it.',
    );
  });

  it('lists the winning rule first', () => {
    expect(
      start(secrets(1), single('Secret * Secret/s100'))
        .engine.inspect({ objectId: 'Secret/ns/s100' })
        .rules.map(({ weight }) => weight),
    ).toEqual([1, -1]);
  });

  it("shows a Secret's manifest without its values", () => {
    expect(start(FLEET).engine.manifest('Secret/ns/c-ca')).toContain('data:\n  key: ••••••••\n');
  });
});

describe('the answer to a drop', () => {
  it('says what the rule is, and what else it covers', () => {
    expect(start(FLEET, { order: rules('Secret *') }).drop({ lane: 2, from: 0, to: 2 })).toMatchObject({
      outcome: 'edit',
      order: rules('* Secret'),
      caption: ['Moves Secret to Last, at weight +1.', 'The rule also covers 1 object in other groups.'],
    });
  });

  it('says that pinned objects stay behind', () => {
    expect(
      start([...secrets(3), object('A/ns/a')], single('* Secret/s102')).drop({ from: 1, count: 2, to: 0 }).caption,
    ).toEqual(['Adds Secret to First, at weight −1.', 'It leaves behind 1 Secret object that other rules place.']);
  });

  it('asks first beyond 3 pins', () => {
    const { drop } = start(
      [...'ABCDEFGHIJ'].map((kind) => object(`${kind}/ns/a`)),
      single('*'),
    );
    expect(drop({ from: 9, to: 3 })).toMatchObject({
      confirm: undefined,
      caption: ['Adds J to First, at weight −1.', 'Pins A, B and C so that nothing else moves.'],
    });
    expect(drop({ from: 9, to: 4 }).confirm).toEqual(['A', 'B', 'C', 'D']);
  });

  it('declines beyond 20 name pins, and offers the ends of the stack, which work', () => {
    const { drop } = start(secrets(60), single('*'));
    const { caption, alternatives } = drop({ from: 5, to: 30, as: 'object' });
    expect(caption[0]).toContain('more than 20 rules that each name one object');
    expect(alternatives.map((shortcut) => [shortcut.label, drop(shortcut.drop).order])).toEqual([
      ['Put first in its stack', rules('Secret/s105 *')],
      ['Put last in its stack', rules('* Secret/s105')],
    ]);
  });

  it.each([
    [
      'earlier',
      { lane: 3, toLane: 0 },
      [
        'Owners are created first, and this chain of 3 owners puts it in group 4:',
        'Secret boot ← Machine m1 (ownerReference) ← Cluster c (ownerReference) ← ClusterClass k (soft)',
      ],
    ],
    [
      'later',
      { lane: 2, from: 1, count: 2, toLane: 3 },
      [
        'Take Machine m1, the first of these 2.',
        expect.stringContaining('always takes the earliest group'),
        'It would also no longer come before Secret boot, which it owns.',
      ],
    ],
    ['out of the move', { toLane: 4 }, ['An order sets when an object is created, never whether it is.']],
    [
      'into the move',
      { lane: 4, toLane: 0 },
      [
        'It stays because it has no owner and no move label.',
        'The label clusterctl.cluster.x-k8s.io/move would select it.',
      ],
    ],
  ])('refuses a drag %s, with the reason', (_, request, caption) => {
    expect(start(FLEET).drop(request)).toMatchObject({ outcome: 'refused', caption });
  });

  const hooks = ['a', 'b'].map((name) =>
    object(`Job.batch/ns/${name}`, { annotations: { 'helm.sh/hook': 'pre-install' } }),
  );
  const generated = { apiVersion: 'batch/v1', kind: 'Job', metadata: { generateName: 'run-' } };

  it.each([
    ['helm', hooks, { from: 1 }, 'Helm runs hooks of equal weight by name'],
    ['velero', [crd('A.x.io'), object('Secret/ns/s')], { from: 1 }, 'every CustomResourceDefinition comes first'],
    [
      'argocd',
      objects('Namespace//ns Pod/ns/p'),
      { from: 1 },
      'Argo CD pulls each Namespace and CRD ahead of its first user',
    ],
    [
      'argocd',
      objects('Namespace//ns Pod/ns/p'),
      { to: 1, as: 'object' },
      'Argo CD pulls each Namespace and CRD ahead of its first user',
    ],
    ['flux', objects('Namespace//ns Pod/ns/p'), { toLane: 1 }, 'Flux picks the stage by kind'],
    ['tilt', [generated, generated], { from: 1, as: 'object' }, 'cannot tell it apart'],
    ['argocd', [generated, generated], { from: 1, as: 'object' }, 'cannot tell it apart'],
  ])('refuses what %s does not allow, case %#', (preset, input, request, reason) => {
    expect(start(input, { preset }).drop(request)).toMatchObject({
      outcome: 'refused',
      caption: [expect.stringContaining(reason)],
    });
  });
});

describe('a comparison', () => {
  it.each([
    ['objects', objects('A/ns/a B/ns/a')],
    ['rules', ''],
  ])('is of %s', (of, input) => {
    const [left, right] = ['A B *', 'B A *'].map((slots) => ({ assumed: {}, ...single(slots) }));
    expect(start(input).engine.compare(left, right)).toMatchObject({ of, displaced: 1 });
  });
});

describe('the restore command', () => {
  const backup = [live('Cluster.cluster.x-k8s.io/fleet/a')];
  const commandOf = (input, settings, target = 'kindorder') =>
    start(input, settings).engine.previewExport(target).restore?.command;

  it('names the exported file, and any lanes that are not the default', () => {
    expect(commandOf(backup, {}, 'json')).toBe(
      'moveorder restore backup --order kindorder.json -n fleet --kubeconfig target.kubeconfig',
    );
    expect(commandOf(backup, { preset: 'tilt' })).toContain(' --lanes single ');
  });

  it('is not offered for an app, or beside another format', () => {
    expect([commandOf([object('ConfigMap/shop/a')], {}), commandOf(backup, {}, 'go')]).toEqual([undefined, undefined]);
  });
});
