// The promises, while anybody acts between any two requests. The world judges every write, and what each exit 0 claims.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { object } from '../support/builders';
import { followAdvice, HARMFUL, HARMLESS } from './model/actors';
import { isManaged, isMarked } from './model/promises';
import { idOf, isTerminating } from './model/server';
import { World } from './model/world';

const OPTIONS = { seed: Number(process.env.SEED ?? 7), numRuns: Number(process.env.RUNS ?? 25), endOnFailure: true };
const MOVES = [
  {},
  { concurrency: 8 },
  { toNamespace: 'prod' },
  { clusters: ['a'] },
  { clusters: ['a', 'c'], toNamespace: 'prod', concurrency: 8 },
];
const WAVES = [
  { batchSize: 1, clusters: ['c', 'a'] },
  { batchSize: 2, toNamespace: 'prod', concurrency: 8 },
];
const FAULTS = ['kill before', 'kill after', 'late', 'sleep', 'lost', '429', '500', '500 after'];
const ACTORS = { ...HARMLESS, ...HARMFUL };

/** An event comes after so many writes, and then after so many further requests. */
const scenarioWith = (deeds, moves = MOVES) =>
  fc.record({
    flags: fc.constantFrom(...moves),
    events: fc.array(
      fc.record({
        writes: fc.noBias(fc.nat(110)),
        requests: fc.constantFrom(0, 0, 0, 1, 2, 3, 10, 30),
        what: fc.noBias(fc.oneof(fc.constantFrom(...FAULTS, 'deliver'), fc.constantFrom(...deeds))),
        pick: fc.nat(11),
      }),
      { minLength: 2, maxLength: 8, size: 'max' },
    ),
    intents: fc.array(fc.constantFrom('resume', 'rollback'), { minLength: 6, maxLength: 6 }),
    hasOwnLogin: fc.boolean(),
  });

/** Runs until an end, with the events on the way, and then lets all that was delayed arrive. */
async function play(world, { flags, events, intents }) {
  const pending = events.map((event) => ({ ...event }));
  world.watch = () => {
    const event = pending.find((one) => one.writes <= world.writes.length && one.requests-- <= 0);
    if (!event) return undefined;
    pending.splice(pending.indexOf(event), 1);
    world.story.push(`* ${event.what} ${event.pick}`);
    if (event.what === 'deliver') world.deliver();
    ACTORS[event.what]?.(world, event.pick);
    return FAULTS.includes(event.what) ? event.what : undefined;
  };
  const outcomes = [await world.run('start', flags)];
  for (const intent of intents)
    if (!/^(done|rolled back)$/.test(outcomes.at(-1))) outcomes.push(await world.run(intent, flags));
  world.watch = () => undefined;
  world.deliver();
  await world.wake();
}

const isUnfinished = ({ source, target }) =>
  [...source.all(), ...target.all()].some((one) => isMarked(one) && !isTerminating(one));

function worldFor({ flags, hasOwnLogin }) {
  const world = new World();
  const landing = flags.toNamespace ?? 'fleet';
  if (hasOwnLogin && (!flags.clusters || flags.clusters.includes('c'))) {
    world.target.add(object(`Namespace//${landing}`));
    world.foreign.push(world.target.add(object(`Secret/${landing}/login`, { data: { text: 'one' } })));
  }
  return world;
}

it('ends as an undisturbed move or as none, through kills, late requests, lost answers and edits', async () => {
  const withoutLate = ({ source, target }) =>
    [source, target].map((side) => side.filter((line) => !line.includes('/late')));
  const ends = new Map();
  for (const flags of MOVES) {
    const world = new World();
    await world.run('start', flags);
    ends.set(flags, world.state());
  }
  const property = fc.asyncProperty(scenarioWith(Object.keys(HARMLESS)), async (scenario) => {
    const world = worldFor(scenario);
    const start = world.state();
    await play(world, scenario);
    if (isUnfinished(world)) expect(await world.run('resume', scenario.flags), world.story.join('\n')).toBe('done');
    const hasMoved = world.target.all('Cluster').length > 0;
    expect(world.promises.faults()).toEqual([]);
    expect(withoutLate(world.state()), world.story.join('\n')).toEqual(
      withoutLate(hasMoved ? ends.get(scenario.flags) : start),
    );
  });
  await fc.assert(property, OPTIONS);
}, 3_600_000);

it('keeps the promises among GitOps controllers and people, and every stop has a way out', async () => {
  const property = fc.asyncProperty(scenarioWith(Object.keys(ACTORS), [...MOVES, ...WAVES]), async (scenario) => {
    const world = worldFor(scenario);
    await play(world, scenario);
    const ignore = [];
    for (const intent of ['resume', 'resume', 'resume', 'rollback', 'resume', 'rollback', 'resume', 'rollback']) {
      if (!isUnfinished(world)) break;
      await world.run(intent, { ...scenario.flags, ignore });
      ignore.push(...followAdvice(world, world.last.codes));
    }
    expect(isUnfinished(world), world.story.join('\n')).toBe(false);
  });
  await fc.assert(property, OPTIONS);
}, 3_600_000);

it('keeps them in a restore too, which never makes again what a running Cluster has lost', async () => {
  const backup = new Map();
  await new World().run('start', { folder: backup });
  const deeds = ['writes statuses', ...Object.keys(HARMFUL).filter((deed) => /target|copy/.test(deed))];
  const property = fc.asyncProperty(scenarioWith(deeds), async (scenario) => {
    const world = worldFor(scenario);
    world.act(() =>
      world.source
        .all()
        .filter(isManaged)
        .map((one) => world.source.objects.delete(idOf(one))),
    );
    const flags = { ...scenario.flags, backup };
    await play(world, { ...scenario, flags });
    const ignore = [];
    for (const intent of ['resume', 'resume', 'resume', 'rollback', 'resume']) {
      if (!isUnfinished(world)) break;
      await world.run(intent, { ...flags, ignore });
      ignore.push(...followAdvice(world, world.last.codes));
    }
    expect(isUnfinished(world), world.story.join('\n')).toBe(false);
  });
  await fc.assert(property, OPTIONS);
}, 3_600_000);
