import { describe, expect, it } from 'vitest';
import { dropAt } from '../../src/app/canvas/gaps';
import { plainText } from '../../src/core/util/prose';
import { Engine } from '../../src/view/engine';
import { crd, live } from '../support/builders';
import { readingsOf } from '../support/planning';

const LABEL = 'cluster.x-k8s.io/cluster-name';
const clusterId = (name) => `Cluster.cluster.x-k8s.io/ns/${name}`;

function clusterOf(name) {
  const cluster = live(clusterId(name));
  const set = live(`MachineSet.cluster.x-k8s.io/ns/${name}-set`, { owners: [cluster] });
  return [
    cluster,
    set,
    ...['x', 'y'].map((one) =>
      live(`Machine.cluster.x-k8s.io/ns/${one}-${name}`, { owners: [set], labels: { 'example.com/Pool': one } }),
    ),
    live(`Secret/ns/${name}-kubeconfig`),
    live(`ConfigMap/ns/notes-${name}`, { labels: { [LABEL]: name } }),
  ];
}

function start(names, extra = []) {
  const engine = new Engine();
  engine.addInput('one', readingsOf([...names.flatMap(clusterOf), ...extra]));
  const update = (request = {}) =>
    engine.update({ inputIds: ['one'], settings: { assumed: {} }, unfolded: [], ...request });
  return { engine, update, view: update() };
}

const many = (count) => Array.from({ length: count }, (_, at) => `c${1000 + at}`);
const namesOf = (rows) => rows.map(({ name }) => name);

describe('search', () => {
  it.each([
    ['machineset', ['a1-set', 'b1-set']],
    ['KUBECONFIG b1', ['b1-kubeconfig']],
    ['secret/a1', ['a1-kubeconfig']],
    ['Machine.cluster.x-k8s.io/ns/x-a1', ['x-a1']],
    ['`Secret/ns/a1-kubeconfig`', ['a1-kubeconfig']],
    ['machine.other.io/ns/x-a1', []],
    ['cluster', ['a1', 'b1']],
    ['elsewhere', ['far']],
    ['example.com/pool=x', ['x-a1', 'x-b1']],
    ['pool= b1', ['x-b1', 'y-b1']],
    ['cluster-name=a', []],
    ['ool=x', []],
    ['constructor= .*', []],
    [' ', []],
  ])('for "%s"', (query, names) => {
    const { engine } = start(['a1', 'b1'], [live('Secret/elsewhere/far')]);
    expect(namesOf(engine.results(query, 0, 10))).toEqual(names);
    expect(engine.search(query).total).toBe(names.length);
  });

  it('puts an exact name first, and counts the matches on each card', () => {
    const { engine, view } = start(['aa', 'a-a', 'a1', 'set']);
    expect(namesOf(engine.results('set', 0, 2))).toEqual(['set', 'notes-set']);
    const machines = view.swimlanes.at(-1).cards[0];
    expect([...engine.search('pool=y').cards]).toEqual([[machines.id, 4]]);
  });

  it('puts first the object whose id it is given', () => {
    const extra = ['Secret/ns/ns', 'Secret/ns/a', 'Secret/a/ns', 'ClusterRole.rbac.authorization.k8s.io//system:a'];
    const { engine } = start(
      ['a', 'aa'],
      extra.map((id) => live(id)),
    );
    const ids = engine.rows('', 0, 100).map(({ objectId }) => objectId);
    expect(ids).toEqual(expect.arrayContaining(extra));
    expect(ids.map((id) => engine.results(id, 0, 1)[0]?.objectId)).toEqual(ids);
  });

  it('opens a long stack at a result', () => {
    const { engine, update } = start(many(130));
    const [{ foldKey, objectId, step }] = engine.results('c1077', 0, 1);
    const { cards } = update({ unfolded: [foldKey], openAt: objectId }).swimlanes[1];
    expect(cards.map(({ count }) => count)).toEqual([50, ...Array(50).fill(1), 30]);
    expect(cards.filter(({ hasFoldButton }) => hasFoldButton)).toEqual([cards[1]]);
    expect(engine.inspect({ objectId }).card).toMatchObject({ type: 'member', names: 'c1077', step });
  });
});

describe('the filter to one Cluster', () => {
  const namesake = live('ConfigMap/other/namesake', { labels: { [LABEL]: 'b' } });

  it('shows what it owns at any depth, softly or by label, under the steps of the whole plan', () => {
    const { engine, update } = start(['a', 'b', 'c'], [namesake, crd('Widget.example.com')]);
    const whole = engine.rows('', 0, 100);
    const view = update({ cluster: clusterId('b') });
    const rows = engine.rows('', 0, 100);
    expect(namesOf(rows)).toEqual(['notes-b', 'b', 'b-kubeconfig', 'b-set', 'x-b', 'y-b']);
    expect(whole).toEqual(expect.arrayContaining(rows));
    expect(view.filter).toMatchObject({ name: 'b', shown: 6, hidden: 13 });
    expect(view.swimlanes.map(({ hidden }) => hidden)).toEqual([2, 2, 4, 4, 1]);
    const [machines] = view.swimlanes[3].cards;
    expect(machines).toMatchObject({ count: 2, step: 11, lastStep: 14 });
    expect(engine.members(machines.id, 0).members.map(({ step }) => step)).toEqual([11, 14]);
    expect(engine.search('pool=x')).toMatchObject({ total: 1, hidden: 2 });
  });

  it('leaves the verdict and the exports alone', () => {
    const { engine, update, view } = start(['a', 'b']);
    const manifests = engine.exportText('manifests');
    expect(update({ cluster: clusterId('b') })).toMatchObject({ verdict: view.verdict, totals: view.totals });
    expect(engine.exportText('manifests')).toBe(manifests);
  });

  it('works out a drop in the unfiltered lane', () => {
    const { engine, update, view } = start(['a', 'b', 'c']);
    const drop = ({ swimlanes }, from, index) =>
      engine.answerDrop(dropAt(swimlanes, swimlanes[2].cards[from], { lane: 2, index }));
    const [earlier, later] = [drop(view, 1, 0), drop(view, 0, 1)];
    const filtered = update({ cluster: clusterId('b') });
    expect(drop(filtered, 1, 0).order).toEqual(earlier.order);
    expect(drop(filtered, 0, 1).order).toEqual(later.order);
    expect(plainText(drop(filtered, 1, 0).caption.at(-1))).toBe('It takes along 2 objects that the filter hides.');
    expect(drop(filtered, 1, 1)).toEqual({ outcome: 'unchanged' });
  });

  it('shows everything when the Cluster is not loaded', () => {
    const { update, view } = start(['a']);
    expect(update({ cluster: clusterId('gone') })).toEqual(view);
  });

  it('offers a few of many Clusters, and finds any', () => {
    const { engine } = start(many(130));
    expect(engine.clusters('').clusters).toHaveLength(50);
    expect(engine.clusters('').total).toBe(130);
    expect(namesOf(engine.clusters('1129').clusters)).toEqual(['c1129']);
  });
});

describe('the list', () => {
  it.each([undefined, clusterId('b')])('gives the same rows by page, and finds each again (filter: %s)', (cluster) => {
    const { engine, update } = start(['a', 'b', 'c']);
    update({ cluster });
    const all = engine.rows('', 0, 100);
    expect(all).toHaveLength(cluster ? 6 : 18);
    expect([0, 4, 8, 12, 16, 20].flatMap((first) => engine.rows('', first, 4))).toEqual(all);
    expect(all.map(({ objectId, lane }) => engine.rowIndex({ objectId, lane }))).toEqual([...all.keys()]);
    expect(all[0]).toMatchObject({ lane: 'Not moved, at risk', step: undefined, weight: undefined });
  });
});
