// What a released version left half done, as frozen samples of both clusters.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { applyAgain } from './model/actors';
import { isManaged } from './model/promises';
import { idOf } from './model/server';
import { World } from './model/world';

const BEFORE = new World().state();

function worldAt(state) {
  const world = new World();
  for (const side of ['source', 'target']) {
    const server = world[side];
    for (const one of server.all().filter(isManaged)) server.objects.delete(idOf(one));
    for (const one of state[side]) server.objects.set(idOf(one), one);
    server.version = 1000;
  }
  Object.assign(world, { moving: state.flags.clusters });
  world.promises.excuse();
  return world;
}

describe.each(['marks-v1.json', 'marks-v2.json'])('%s', (file) => {
  const { backup, states } = JSON.parse(readFileSync(`tests/fixtures/formats/${file}`, 'utf8'));

  it.each(states)('a $kind with $flags that was killed before "$before" resumes, or rolls back', async (state) => {
    const undisturbed = new World();
    await undisturbed.run('start', state.flags);
    const flags = state.kind === 'restore' ? { backup: new Map(Object.entries(backup)) } : {};
    const sidesOf = (both) => (state.kind === 'restore' ? both.target : both);
    const [on, back] = [worldAt(state), worldAt(state)];
    const isUntouched = !JSON.stringify(state).includes('moveorder/');
    expect(await on.run('resume', isUntouched ? { ...flags, ...state.flags } : flags)).toBe('done');
    expect(sidesOf(on.state())).toEqual(sidesOf(undisturbed.state()));
    const isCommitted =
      /isDeleting|isComplete|all-created/.test(JSON.stringify(state)) ||
      (state.kind === 'move' && !state.source.some(({ metadata }) => metadata.name === 'a-0'));
    const { length } = back.writes;
    expect(await back.run('rollback', flags)).toBe(isCommitted ? 'half-moved' : 'done');
    expect(isCommitted ? back.writes.length : sidesOf(back.state())).toEqual(isCommitted ? length : sidesOf(BEFORE));
  });

  it('keeps the real CA if the source was applied again', async () => {
    const world = worldAt(
      states.findLast(
        ({ kind, flags, before }) => kind === 'move' && !flags.clusters && /^target PATCH clusterclass/.test(before),
      ),
    );
    applyAgain(world, 'a');
    expect([await world.run('resume'), await world.run('rollback'), world.writes]).toEqual([
      'recreated',
      'half-moved',
      [],
    ]);
  });
});
