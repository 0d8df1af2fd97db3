import { EventEmitter, on, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { loadAll } from 'js-yaml';
import { expect, it, vi } from 'vitest';
import { idOf } from '../cluster/model/server';
import { openTab } from './browser';
import { sessionOf } from './support';

/** Stands for `moveorder ui`. While `gate` is set, each dump waits for it. */
const command = Object.assign(new EventEmitter(), { source: [], target: [], gate: undefined });

vi.mock('../../src/app/store/bridge', () => ({
  TOKEN: 'token',
  tokenIn: () => undefined,
  async askBridge(route) {
    if (!route) return Response.json({ source: 'old', target: 'new', namespace: '', references: [], flags: {} });
    command.emit('asked');
    await command.gate;
    return Response.json({ apiVersion: 'v1', kind: 'List', items: command[route.slice(1)] });
  },
  async *newsFromBridge() {
    const later = on(command, 'news');
    yield { source: command.source.map(sightingOf), target: command.target.map(sightingOf) };
    for await (const [news] of later) yield news;
  },
}));

const objectsIn = (name) => loadAll(readFileSync(`src/app/inputs/examples/${name}.yaml`, 'utf8'));
const isCluster = ({ kind }) => kind === 'Cluster';
const sightingOf = (one) => ({ id: idOf(one), ...(isCluster(one) && { cluster: { isPaused: !!one.spec.paused } }) });

it('keeps the source of a move that ends during a slow reading', async () => {
  const [source, target] = ['interrupted-source', 'interrupted-target'].map(objectsIn);
  Object.assign(command, { source, target });
  const tab = await openTab();
  await vi.waitUntil(() => sessionOf(tab).view?.target, 30_000);
  const { useFollowing } = await import('../../src/app/store/following');

  command.gate = once(command, 'open');
  await once(command, 'asked');
  const moving = source.filter(({ metadata }) => metadata.namespace === 'logistics');
  command.source = source.filter((one) => !moving.includes(one));
  command.target = target.map((one) => (isCluster(one) ? { ...one, spec: { ...one.spec, paused: false } } : one));
  command.emit('news', { source: moving.map((one) => ({ id: idOf(one), isGone: true })) });
  command.emit('news', { target: command.target.filter(isCluster).map(sightingOf) });
  await vi.waitUntil(() => useFollowing.getState().progress?.outcome === 'moved', 30_000);
  command.emit('open');

  await vi.waitUntil(() => !useFollowing.getState().progress, 30_000);
  expect(sessionOf(tab).view).toMatchObject({ target: { moment: 'after' }, totals: { planned: moving.length } });
});
