import { expect, it } from 'vitest';
import { Presence } from '../../src/app/store/presence';

const [CLUSTER, MACHINE, IDENTITY] = [
  'Cluster.cluster.x-k8s.io/fleet/a',
  'Machine.cluster.x-k8s.io/fleet/m',
  'Identity//i',
];
const ROSTER = [CLUSTER, IDENTITY, MACHINE].map((id) => ({ id, cardId: id, isKept: id === IDENTITY }));
const cluster = (isPaused, mark, id = CLUSTER) => ({ id, cluster: { isPaused, mark } });
const gone = (id) => ({ id, isGone: true });

function atRest() {
  const presence = new Presence();
  presence.take({ source: [cluster(false), { id: MACHINE }, { id: IDENTITY }], target: [{ id: IDENTITY }] }, 0, true);
  const take = (news, now = 0) => {
    const isWork = presence.take(news, now);
    const { phase, done, total, outcome } = presence.progressOf(ROSTER, undefined);
    return [isWork, `${phase} ${done}/${total}`, outcome].filter((one) => one !== undefined);
  };
  return { presence, take };
}

it("follows clusterctl's move, which has no marks, to its end", () => {
  const { presence, take } = atRest();
  expect(take({ source: [cluster(true)] }, 5)).toEqual([true, 'pause 1/1']);
  expect(take({ target: [cluster(true)] }, 6)).toEqual([true, 'create 2/3']);
  expect(take({ target: [{ id: MACHINE }] })).toEqual([true, 'create 3/3']);
  expect(take({ source: [gone(MACHINE)] })).toEqual([true, 'delete 1/2']);
  expect(take({ source: [gone(CLUSTER)] })).toEqual([true, 'unpause 0/1']);
  expect(take({ target: [cluster(false)] })).toEqual([true, 'unpause 1/1', 'moved']);
  expect(presence.pausedAt(ROSTER)).toBe(5);
});

it('follows a move into another namespace, after its marks are gone too', () => {
  const { take } = atRest();
  const [mark, copy] = [{ namespace: 'fleet' }, CLUSTER.replace('fleet', 'new')];
  take({ source: [cluster(true, mark)], target: [cluster(true, mark, copy), { id: MACHINE.replace('fleet', 'new') }] });
  take({ source: [gone(MACHINE), gone(CLUSTER)] });
  expect(take({ target: [cluster(false, undefined, copy)] }).at(-1)).toBe('moved');
});

it('sees a rollback end', () => {
  const { take } = atRest();
  take({ source: [cluster(true)], target: [cluster(true)] });
  expect(take({ source: [cluster(false)], target: [gone(CLUSTER)] }).at(-1)).toBe('back');
});

it('tells a rollback from a move by its latest change', () => {
  const { presence } = atRest();
  let progress = presence.progressOf(ROSTER, undefined);
  const isGoingBack = (news) => {
    presence.take(news, 0);
    progress = presence.progressOf(ROSTER, progress);
    return progress.isGoingBack;
  };
  expect(isGoingBack({ source: [cluster(true)], target: [cluster(true), { id: MACHINE }] })).toBe(false);
  expect(isGoingBack({ source: [gone(MACHINE)] })).toBe(false);
  expect(isGoingBack({ source: [{ id: MACHINE }] })).toBe(true);
  expect(isGoingBack({ target: [cluster(true)] })).toBe(true);
  expect(isGoingBack({ target: [gone(MACHINE)] })).toBe(true);
  expect(isGoingBack({ target: [{ id: MACHINE }] })).toBe(false);
});

it('takes neither a backup nor the life of a running Cluster for a move', () => {
  const { take } = atRest();
  expect(take({ source: [gone(MACHINE), cluster(false)], target: [{ id: 'Secret/fleet/x' }] })[0]).toBe(false);
  expect(take({ source: [cluster(true, { kind: 'backup', namespace: 'fleet' })] })[0]).toBe(false);
});

it('does not take a Machine that was replaced before the pause for the start of the deletes', () => {
  const { take } = atRest();
  expect(take({ source: [gone(MACHINE), cluster(true)], target: [cluster(true)] })[1]).toBe('create 2/3');
});

it('notices a Cluster that is unpaused on both sides', () => {
  const { presence, take } = atRest();
  take({ target: [cluster(true)] });
  expect(presence.runningTwice).toEqual([]);
  take({ target: [cluster(false)] });
  expect(presence.runningTwice).toEqual(['fleet/a']);
});
