import { describe, expect, it } from 'vitest';
import { matchesLabelSelector, parseLabelSelector } from '../../src/core/kube/labelSelector';
import { object } from '../support/builders';
import { addTo, CAPI, clusterFields, clusterId, machineId } from './model/fleet';
import { idOf } from './model/server';
import { World } from './model/world';

const NAME = `${CAPI}/cluster-name`;
const WAIT = { waitMs: 60_000 };
const available = (status) => ({
  conditions: [
    { type: 'Available', status },
    { type: 'ControlPlaneInitialized', status: 'True' },
  ],
});
const namesIn = (server) => server.all('Cluster').map(({ metadata }) => metadata.name);
const pausedIn = (server) => server.all('Cluster').flatMap(({ spec, metadata }) => (spec.paused ? metadata.name : []));

/** Its Clusters are Available, and their parts have their labels. The target's controllers take over those that `serves` says. */
function fleet(serves = () => true) {
  const world = new World();
  for (const one of world.source.all()) {
    const [, name] = /^([abc])(-|$)/.exec(one.metadata.name) ?? [];
    if (name) world.edit(idOf(one), { metadata: { labels: { [NAME]: name } } });
    if (one.kind === 'Cluster') world.source.patch(idOf(one), { status: available('True') });
  }
  world.watch = () => {
    for (const { metadata, spec, status } of world.target.all('Cluster')) {
      if (spec.paused || status?.conditions[0].status === 'True') continue;
      const isServed = serves(metadata.name);
      world.target.patch(clusterId(metadata.name), { status: available(isServed ? 'True' : 'False') });
      if (isServed) world.target.patch(machineId(`${metadata.name}-0`), { status: { nodeRef: { name: 'node' } } });
    }
  };
  return world;
}

async function wholeMove() {
  const world = fleet();
  await world.run('start');
  return world.state();
}

describe('a move in waves', () => {
  it('ends as one move does, and pauses no Cluster before its wave', async () => {
    const world = fleet();
    const [events, paused] = [[], new Set()];
    const outcome = await world.run('start', { batchSize: 1, ...WAIT }, (event) => {
      if (/^wave/.test(event.type)) events.push(event);
      paused.add(pausedIn(world.source).join());
    });
    expect([outcome, world.last.message]).toEqual([
      'done',
      'Moved 3 Clusters to target, in 3 waves. Its controllers have taken each over.',
    ]);
    expect([...paused]).toEqual(['', 'a', 'b', 'c']);
    expect(events).toEqual([
      { type: 'waves', waves: [['a'], ['b'], ['c']] },
      ...['a', 'b', 'c'].map((name, at) => ({ type: 'wave', number: at + 1, of: 3, clusters: [name] })),
    ]);
    expect(world.state()).toEqual(await wholeMove());
  });

  it('gives the first wave a labelled Secret that no Cluster names, and deletes it with the last', async () => {
    const world = fleet();
    const id = 'Secret/fleet/by-convention';
    world.source.add(object(id, { labels: { 'clusterctl.cluster.x-k8s.io/move': '' }, data: { text: 'one' } }));
    const places = () => [world.source, world.target].map((server) => server.all().some((one) => idOf(one) === id));
    expect([await world.run('start', { clusters: ['a'] }), ...places()]).toEqual(['done', true, true]);
    expect([await world.run('start', { batchSize: 1 }), ...places()]).toEqual(['done', false, true]);
  });

  it("reads the other Clusters' parts once in a wave, and not while it is paused", async () => {
    const world = fleet();
    const { watch } = world;
    const whilePaused = [];
    world.watch = (request) => {
      if (pausedIn(world.source).includes('a') && /^source GET fleet\/machines/.test(request.line))
        whilePaused.push(new URLSearchParams(request.path.split('?')[1]).get('labelSelector'));
      watch();
    };
    await world.run('start', { batchSize: 1 });
    expect(new Set(whilePaused)).toEqual(new Set([`${NAME} notin (b,c)`]));
  });

  it('keeps what only a part of a later Cluster needs', async () => {
    const world = fleet();
    world.edit(machineId('a-0'), { spec: { bootstrap: { dataSecretName: 'login' } } });
    let isKept = true;
    const outcome = await world.run('start', { batchSize: 1 }, () => {
      isKept &&= !world.source.objects.has(machineId('c-0')) || world.source.objects.has('Secret/fleet/login');
    });
    expect([outcome, isKept]).toEqual(['done', true]);
  });

  it('is not upset by what a later Cluster makes meanwhile', async () => {
    const world = fleet();
    world.before(/^target POST/, () =>
      world.act(() => {
        const owner = addTo(world.source, 'Secret/fleet/c-new', {
          labels: { [NAME]: 'c' },
          owners: [world.source.objects.get(clusterId('c'))],
        });
        world.promises.want(owner);
        world.promises.want(addTo(world.source, 'ConfigMap/fleet/below', { owners: [owner] }));
      }),
    );
    expect(await world.run('start', { batchSize: 1 })).toBe('done');
    expect(world.state().target).toContain('ConfigMap/fleet/below <c-new');
  });

  it('loses no dependent of a kind that it does not read again', async () => {
    const world = fleet();
    world.before(/^target POST .*a-boot/, () =>
      world.act(() =>
        addTo(world.source, 'ServiceAccount/fleet/late', { owners: [world.source.objects.get(machineId('a-0'))] }),
      ),
    );
    await world.run('start', { batchSize: 1 });
    expect(world.last.said).toContain('ServiceAccount late');
    expect(world.source.objects.has('ServiceAccount/fleet/late')).toBe(true);
  });

  it('writes nothing if a late wave would be refused', async () => {
    const world = fleet();
    world.target.add(object('Namespace//fleet'));
    world.foreign.push(world.target.add(object('Secret/fleet/c-boot', { data: { text: 'theirs' } })));
    expect([await world.run('start', { batchSize: 1 }), world.writes]).toEqual(['target-conflict', []]);
  });

  it('takes the named Clusters in the order given, or those of a selector', async () => {
    const moved = async (flags) => {
      const world = fleet();
      return [await world.run('start', flags), namesIn(world.target)];
    };
    expect(await moved({ clusters: ['c', 'a'], batchSize: 1 })).toEqual(['done', ['c', 'a']]);
    expect(await moved({ selector: parseLabelSelector('cni=yes') })).toEqual(['done', ['a', 'b']]);
    expect(await moved({ selector: parseLabelSelector('cni=no') })).toEqual(['stopped', []]);
  });

  it('counts and names a Cluster that stays paused', async () => {
    const world = fleet();
    world.source.patch(clusterId('a'), { spec: { paused: true } });
    await world.run('start', { batchSize: 1, ignore: ['paused'], ...WAIT });
    expect(world.last.message).toBe(
      'Moved 3 Clusters to target, in 3 waves. Still paused: a. Its controllers have taken the others over.',
    );
  });

  it('leaves a Cluster that came after the question', async () => {
    const world = fleet();
    const status = world.source.objects.get(clusterId('a')).status;
    await world.run('start', { batchSize: 2 }, ({ type, number }) => {
      if (type === 'wave' && number === 1)
        world.act(() => addTo(world.source, clusterId('late'), { ...clusterFields('late'), status }));
    });
    expect([namesIn(world.source), pausedIn(world.source)]).toEqual([['late'], []]);
    expect(world.source.all('ClusterClass')).toHaveLength(1);
  });

  it.each(['resume', 'rollback'])('ends well by a %s, wherever it is killed', async (intent) => {
    const task = { batchSize: 2, ...WAIT };
    const [whole, count] = [await wholeMove(), fleet()];
    await count.run('start', task);
    for (let at = 0; at < count.writes.length; at += 5) {
      const world = fleet();
      world.meddle = (number) => number === at && 'kill after';
      expect(await world.run('start', task)).toBe('killed');
      const outcome = await world.run(intent, task);
      if (intent === 'rollback' && outcome === 'done') {
        expect([pausedIn(world.source), pausedIn(world.target)], `write ${at}`).toEqual([[], []]);
        expect([...namesIn(world.target), ...namesIn(world.source)].sort()).toEqual(['a', 'b', 'c']);
      }
      expect(intent === 'resume' ? outcome : await world.run('resume', task), `write ${at}`).toBe('done');
      expect(world.state(), `write ${at}`).toEqual(whole);
    }
  });
});

describe("an earlier wave's Cluster that is applied to the source again", () => {
  const task = { batchSize: 1, clusters: ['a', 'b'] };
  const applyAgain = (world) => world.act(() => addTo(world.source, clusterId('a'), clusterFields('a')));

  it.each([
    ['before the next wave', 'wave', {}, ['a']],
    ['in the next wave', 'step', {}, ['a', 'b']],
    ["in the next wave's wait", 'awaiting', WAIT, ['a', 'b']],
  ])('is paused %s, and can be left there', async (_, moment, wait, arrived) => {
    let [wave, isApplied] = [0, false];
    const world = fleet((name) => name === 'a' || isApplied);
    const outcome = await world.run('start', { ...task, ...wait }, ({ type, number }) => {
      wave = number ?? wave;
      if (wave < 2 || type !== moment || isApplied) return;
      isApplied = true;
      applyAgain(world);
    });
    expect([outcome, pausedIn(world.source), namesIn(world.target)]).toEqual([
      expect.stringContaining('recreated'),
      ['a'],
      arrived,
    ]);
    expect(await world.run('resume', { ...task, ...wait })).toContain('recreated');
    expect(await world.run('resume', { ...task, ...wait, ignore: ['recreated'] })).toBe('done');
    expect([namesIn(world.source).sort(), pausedIn(world.source), namesIn(world.target)]).toEqual([
      ['a', 'c'],
      ['a'],
      ['a', 'b'],
    ]);
  });
});

describe('a resume between two waves', () => {
  const task = { batchSize: 1, ...WAIT };
  const afterOneWave = async (flags) => {
    const world = fleet();
    await world.run('start', { clusters: ['a'], ...flags });
    world.writes.length = 0;
    return world;
  };

  it.each([
    ['without the flags that chose', {}, 'give the flags of that run'],
    ['with only --wait', WAIT, 'give the flags of that run'],
    ['for a name that neither side has', { ...task, clusters: ['a', 'bb'] }, 'a Cluster called bb'],
    ['for labels that neither side has', { ...task, selector: parseLabelSelector('cni=no') }, 'that was chosen'],
  ])('is refused %s', async (_, flags, reason) => {
    const world = await afterOneWave();
    expect([await world.run('resume', flags), world.writes]).toEqual(['stopped', []]);
    expect(world.last.message).toContain(reason);
  });

  it('waits in the namespace that a mutator chooses', async () => {
    const steps = [{ type: 'renameNamespace', with: { from: 'fleet', to: 'prod' } }];
    const world = new World();
    await world.run('start', { clusters: ['a'], steps });
    expect([await world.run('resume', { ...task, steps }), namesIn(world.source)]).toEqual(['unwell', ['b', 'c']]);
  });

  it('does not pass over a Cluster that somebody has paused in the target', async () => {
    const world = await afterOneWave();
    world.act(() => world.target.patch(clusterId('a'), { spec: { paused: true } }));
    expect([await world.run('resume', task), world.writes]).toEqual(['unwell', []]);
  });

  it("does not take such a pause for clusterctl's once the source is empty", async () => {
    const world = await afterOneWave({ clusters: undefined });
    world.act(() => world.target.patch(clusterId('a'), { spec: { paused: true } }));
    expect([await world.run('resume', task), world.writes]).toEqual(['stopped', []]);
    expect([await world.run('resume', { ...task, ignore: ['paused'] }), world.writes]).toEqual(['done', []]);
  });
});

describe('--wait', () => {
  it('stops after a wave that the target does not take over, and goes on only once it has', async () => {
    let isMended = false;
    const world = fleet(() => isMended);
    const task = { batchSize: 1, ...WAIT };
    expect(await world.run('start', task)).toBe('unwell');
    expect(world.last).toMatchObject({ result: 'unwell', handed: { clusters: ['a'] }, next: ['resume'] });
    expect(world.last.said).toMatch(/was Available in the source.*Wave 1 of 3: .*still runs the 2 Clusters/s);
    expect(await world.run('resume', task)).toBe('unwell');
    expect([namesIn(world.source), pausedIn(world.source)]).toEqual([['b', 'c'], []]);
    isMended = true;
    expect([await world.run('resume', task), world.state()]).toEqual(['done', await wholeMove()]);
  });

  it('does not take a target without controllers for well', async () => {
    const world = new World();
    expect(await world.run('start', WAIT)).toBe('unwell');
    expect(world.last.said).toContain('has no status in the target');
    expect(await world.run('resume', WAIT)).toBe('unwell');
  });

  it('does not take a Cluster that vanishes during a resume for well', async () => {
    const world = fleet(() => false);
    await world.run('start', { clusters: ['a'] });
    const vanish = () => [clusterId('a'), machineId('a-0')].map((id) => world.target.objects.delete(id));
    const outcome = await world.run('resume', { clusters: ['a'], ...WAIT }, ({ type }) => {
      if (type === 'awaiting') world.act(vanish);
    });
    expect([outcome, world.last.said]).toEqual(['unwell', expect.stringContaining('a is gone in the target')]);
  });

  const afterUnpause = async (deed) => {
    const world = fleet();
    let looks = 0;
    const { watch } = world;
    world.watch = ({ line }) => {
      watch();
      const isOver = world.target.all('Cluster').filter(({ status }) => status).length === 3;
      if (isOver && /^target GET fleet\/machines/.test(line) && ++looks === 2) world.act(() => deed(world));
    };
    return [await world.run('start', WAIT), world];
  };

  it('stops at once when the target replaces a Machine', async () => {
    const [outcome, world] = await afterUnpause(({ target }) => target.remove(machineId('b-0')));
    expect([outcome, world.last.said]).toEqual([
      'unwell',
      expect.stringContaining('b-0 is being deleted in the target'),
    ]);
  });

  it('waits for a new Machine to have its node', async () => {
    const [outcome, world] = await afterUnpause(({ target }) =>
      addTo(target, machineId('b-1'), { spec: { clusterName: 'b' } }),
    );
    expect([outcome, world.last.said]).toEqual(['unwell', expect.stringContaining('b-1 has no node')]);
  });

  it('pauses a Cluster that comes back to the source, and offers no move back', async () => {
    const [outcome, world] = await afterUnpause(({ source }) => addTo(source, clusterId('c'), clusterFields('c')));
    expect([outcome, world.last.result, pausedIn(world.source)]).toEqual(['recreated', 'stopped', ['c']]);
  });

  it('pauses a Cluster that an apply brings back a moment after its class', async () => {
    const [outcome, world] = await afterUnpause((world) => {
      addTo(world.source, `ClusterClass.${CAPI}/fleet/shape`, { spec: { size: 1 } });
      world.before(/^target GET \S+\/shape/, () =>
        world.act(() => addTo(world.source, clusterId('a'), clusterFields('a'))),
      );
    });
    expect([outcome, pausedIn(world.source)]).toEqual(['recreated', ['a']]);
  });

  it('does not pause a Cluster that somebody has moved back meanwhile', async () => {
    const [outcome, world] = await afterUnpause(({ source, target }) => {
      target.objects.delete(clusterId('c'));
      addTo(source, clusterId('c'), clusterFields('c'));
    });
    expect([outcome, pausedIn(world.source)]).toEqual(['unwell', []]);
  });

  it.each([
    [5, 'done'],
    [500, 'not-provisioned'],
  ])(
    'waits for a Machine that has its node after %i readings, and pauses nothing before',
    async (readings, expected) => {
      const world = fleet();
      world.source.patch(machineId('b-0'), { status: { nodeRef: null } });
      let left = readings;
      const outcome = await world.run('start', WAIT, ({ type, side }) => {
        if (type !== 'awaiting' || side !== 'source') return;
        expect(world.writes).toEqual([]);
        if (--left === 0) world.source.patch(machineId('b-0'), { status: { nodeRef: { name: 'b' } } });
      });
      expect(outcome).toBe(expected);
    },
  );

  it('refuses a rollout that does not end, which without it is only a warning', async () => {
    const outcomes = [];
    for (const flags of [WAIT, {}, { ...WAIT, ignore: ['not-at-rest'] }]) {
      const world = fleet();
      const conditions = [...available('True').conditions, { type: 'RollingOut', status: 'True' }];
      world.source.patch(clusterId('a'), { status: { conditions } });
      outcomes.push(await world.run('start', flags));
    }
    expect(outcomes).toEqual(['not-at-rest', 'done', 'done']);
  });

  it('does not wait where another error would refuse the move anyway', async () => {
    const world = fleet();
    world.source.patch(machineId('b-0'), { status: { nodeRef: null } });
    world.source.patch(clusterId('a'), { spec: { paused: true } });
    const types = [];
    expect(await world.run('start', WAIT, ({ type }) => types.push(type))).toContain('paused');
    expect(types).not.toContain('awaiting');
  });
});

it.each([
  ['a=b', 1],
  [' a == b , !c ', 1],
  ['a!=b', 0],
  ['z!=b', 1],
  ['a in (x, b),example.com/d notin (e)', 0],
  ['a in (x, b),example.com/d', 1],
  ['empty=', 1],
  ['', undefined],
  ['a=b,', undefined],
  ['a=b c', undefined],
  ['a in b', undefined],
  ['a>1', undefined],
])('reads the selector %j', (text, matches) => {
  const selector = parseLabelSelector(text);
  expect(selector && Number(matchesLabelSelector(selector, { a: 'b', 'example.com/d': 'e', empty: '' }))).toBe(matches);
});
