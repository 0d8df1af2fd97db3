import { describe, expect, it } from 'vitest';
import { restoreBatches } from '../../../src/core/transfer/batches';
import { allCreatedPatch, createBody, finishingPatch } from '../../../src/core/transfer/bodies';
import { stepTable } from '../../../src/core/transfer/describe';
import { itemsOf } from '../../../src/core/transfer/items';
import { planRestore } from '../../../src/core/transfer/restore';
import { moveSteps } from '../../../src/core/transfer/steps';
import { servedAs } from '../../../src/core/transfer/target';
import { merged } from '../../../src/core/util/json';
import { plainText } from '../../../src/core/util/prose';
import { live } from '../../support/builders';
import { analysisOf, short } from '../../support/planning';

const HIERARCHY = { 'clusterctl.cluster.x-k8s.io/move-hierarchy': '' };
const account = live('Account.infrastructure.cluster.x-k8s.io//shared', { labels: HIERARCHY, spec: { region: 'n' } });
const shape = live('ClusterClass.cluster.x-k8s.io/fleet/shape');
const east = live('Cluster.cluster.x-k8s.io/fleet/east', { spec: { topology: { classRef: { name: 'shape' } } } });
const notes = live('ConfigMap/fleet/notes', { owners: [east] });
const analysis = analysisOf([account, shape, east, notes]);
const objects = analysis.plan.lanes.flat();
const { items } = itemsOf(objects, analysis.input.inventory);
const uids = new Map(items.map((item) => [item, `new-${item.object.name}`]));
const itemNamed = (name) => items.find(({ object }) => object.name === name);

function targetWith(held = new Map(), more = {}) {
  const resources = new Map(objects.map((one) => [servedAs(one), { name: 'things', isNamespaced: !!one.namespace }]));
  return { resources, namespaces: new Map(), objects: held, clusters: [], ...more };
}

/** What a server would hold after these steps. */
function after(steps, keepPaused = false, held = new Map()) {
  for (const { action, id } of steps) {
    const item = items.find(({ object }) => object.id === id);
    if (action === 'create') held.set(id, merged(createBody(item, uids), { metadata: { uid: uids.get(item) } }));
    if (action === 'mark') held.set(id, merged(held.get(id), allCreatedPatch(item, uids)));
    if (action === 'finish' || action === 'unpause')
      held.set(id, merged(held.get(id), finishingPatch(item, uids, keepPaused)));
  }
  return held;
}

const said = (steps) => steps.map(({ action, id, name }) => `${action} ${name ?? short(id)}`);
const errorsOf = ({ findings }) =>
  findings.filter(({ severity }) => severity === 'error').map(({ code, message }) => `${code} ${plainText(message)}`);
const whole = planRestore(items, targetWith(), {});

describe('a restore into an empty target', () => {
  it('creates in plan order, and unpauses classes and then Clusters when all else is finished', () => {
    expect(said(whole.steps)).toEqual([
      'create-namespace fleet',
      'create ClusterClass/shape',
      'create Account/shared',
      'create Cluster/east',
      'create ConfigMap/notes',
      'mark Cluster/east',
      'finish Account/shared',
      'finish ConfigMap/notes',
      'unpause ClusterClass/shape',
      'unpause Cluster/east',
    ]);
    expect(whole.findings).toEqual([]);
    expect(JSON.parse(JSON.stringify(whole.steps))).toEqual(whole.steps);
  });

  it('unpauses nothing if asked to keep the pause, and leaves that to a resume', () => {
    const { steps } = planRestore(items, targetWith(), { keepPaused: true });
    expect(said(steps).join()).not.toContain('unpause');
    const resumed = planRestore(items, targetWith(after(steps, true)), { resume: true });
    expect(said(resumed.steps).slice(-2)).toEqual(['unpause ClusterClass/shape', 'unpause Cluster/east']);
  });

  it('is the list that the dry run prints', () => {
    expect(stepTable(whole).split('\n').slice(0, 2)).toEqual([
      '   create   Namespace//fleet',
      '1  create   ClusterClass.cluster.x-k8s.io/fleet/shape',
    ]);
  });

  it("is the list that a move plays, with the source's steps around it", () => {
    const played = said(moveSteps(analysis));
    const onSource = played.filter((step) => /^(pause|delete|keep) /.test(step));
    expect(played.filter((step) => !onSource.includes(step))).toEqual(said(whole.steps).slice(1));
    expect(played.slice(0, 2)).toEqual(['pause Cluster/east', 'pause ClusterClass/shape']);
    expect(played.slice(-6, -2)).toEqual([
      'delete ConfigMap/notes',
      'delete Cluster/east',
      'keep Account/shared',
      'delete ClusterClass/shape',
    ]);
  });
});

it.each([...whole.steps.keys()])('a restore that stops after step %i is finished by a resume', (stop) => {
  const held = after(whole.steps.slice(0, stop + 1));
  const resumed = planRestore(items, targetWith(new Map(held)), { resume: true });
  expect(errorsOf(resumed)).toEqual([]);
  expect(after(resumed.steps, false, held)).toEqual(after(whole.steps));
});

describe('refusals are findings', () => {
  const holding = (name, body) => new Map([[itemNamed(name).object.id, body]]);
  const ending = { metadata: { deletionTimestamp: '2026-01-01T00:00:00Z' } };

  it.each([
    ['a namesake', targetWith(holding('notes', { metadata: { uid: 'x' } })), ['target-conflict ConfigMap/fleet/notes']],
    ['the source itself', targetWith(holding('notes', notes)), ['target-conflict ConfigMap/fleet/notes']],
    [
      'an unfinished restore',
      targetWith(after(whole.steps.slice(0, 2))),
      ['half-moved ClusterClass.cluster.x-k8s.io/fleet/shape'],
    ],
    [
      'a namespace that is being deleted',
      targetWith(new Map(), { namespaces: new Map([['fleet', ending]]) }),
      ['target-namespace fleet'],
    ],
    [
      'a kind that is not served',
      targetWith(new Map(), { resources: new Map([...targetWith().resources].slice(0, -1)) }),
      ['target-kind ConfigMap at v1 (1 object)'],
    ],
  ])('%s', (_, target, errors) => expect(errorsOf(planRestore(items, target, {}))).toEqual(errors));

  it('but a cluster-scoped namesake is reused, with a warning if it differs', () => {
    const restore = planRestore(items, targetWith(holding('shared', { spec: { region: 's' } })), {});
    expect(said(restore.steps).filter((step) => step.includes('shared'))).toEqual(['reuse Account/shared']);
    expect(restore.findings.map(({ severity, code }) => `${severity} ${code}`)).toEqual(['warning target-conflict']);
  });
});

describe('steps that may go together', () => {
  const maps = ['a', 'b', 'c'].map((name) => live(`ConfigMap/fleet/${name}`, { owners: [east] }));
  function batchesOf(input, settings) {
    const { plan, input: read } = analysisOf(input, settings);
    const planned = plan.lanes.flat();
    const resources = new Map(planned.map((one) => [servedAs(one), { name: 'things', isNamespaced: true }]));
    const restore = planRestore(itemsOf(planned, read.inventory).items, targetWith(new Map(), { resources }), {});
    const batches = restoreBatches(restore, plan, new Map());
    expect(batches.flat()).toEqual(restore.steps);
    return batches.slice(1).map((batch) => `${batch[0].action} ${batch.map(({ id }) => id.split('/')[2]).join('')}`);
  }

  it('are those of one group, weight and kind', () => {
    expect(batchesOf([east, ...maps], { order: { first: [], last: [{ name: 'a' }] } })).toEqual([
      'create east',
      'create bc',
      'create a',
      'mark east',
      'finish bca',
      'unpause east',
    ]);
  });

  it('leave out an owner and its dependent, and the object that has to lose its mark last', () => {
    const [a, b] = ['a', 'b'].map((name) => live(`ConfigMap/fleet/${name}`));
    const c = live('ConfigMap/fleet/c', { owners: [a] });
    expect(batchesOf([a, b, c], { lanes: 'single' })).toEqual([
      'create ab',
      'create c',
      'mark c',
      'finish ab',
      'finish c',
    ]);
  });
});
