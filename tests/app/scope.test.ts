import { describe, expect, it } from 'vitest';
import { object } from '../support/builders';
import { openTab } from './browser';
import { calm, firstOf, inputOf, load, offeredFixes, sessionOf, setFirst, settingsOf, tenant } from './support';

const droppedIn = (tab) => tab.useWorkspace.getState().dropped;
const idsOf = (tab) => tab.useWorkspace.getState().inputs.map(({ id }) => id);

async function withTriedFix() {
  const tab = await openTab();
  await load(tab, 'both.json', ...tenant('east'), ...tenant('west'));
  tab.tryFix((await offeredFixes(tab))[0]);
  await calm(tab);
  expect(await tab.engine.exportText('runbook')).toContain('Run these first');
  return tab;
}

describe('a tried fix', () => {
  it.each([
    ['another namespace', (tab) => tab.changeSettings({ namespace: 'west' })],
    ['lanes that are no move', (tab) => tab.changeSettings({ preset: 'tilt' })],
    ['other text', (tab) => tab.replaceFile(idsOf(tab)[0], 'both.json', JSON.stringify(tenant('north')))],
    ['an input that moves instead', (tab) => load(tab, 'more.json', ...tenant('big', 'a'), ...tenant('big', 'b'))],
  ])('ends with %s, aloud, and Undo brings it back', async (_, change) => {
    const tab = await withTriedFix();
    await change(tab);
    await calm(tab);
    expect(await tab.engine.exportText('runbook')).not.toContain('Run these first');
    expect(droppedIn(tab)).toEqual(['the tried fixes']);
    tab.undo();
    await calm(tab);
    expect([settingsOf(tab).tried.length, droppedIn(tab)]).toEqual([1, []]);
  });

  it('stays through a change of rules, and an input that only adds to the picture', async () => {
    const tab = await withTriedFix();
    setFirst(tab, 'Secret');
    await load(tab, 'extra.json', object('ConfigMap/east/notes'));
    expect(settingsOf(tab).tried).toHaveLength(1);
  });
});

describe('a namespace', () => {
  it('ends with its input, even if the next one has a namespace of that name', async () => {
    const tab = await openTab();
    await load(tab, 'both.json', ...tenant('east'), ...tenant('west'));
    tab.changeSettings({ namespace: 'west' });
    await load(tab, 'north.json', ...tenant('north'), object('ConfigMap/west/stray'));
    tab.removeInputs([idsOf(tab)[0]]);
    await calm(tab);
    expect(sessionOf(tab).view).toMatchObject({ namespace: 'north', verdict: { leftBehind: 1 } });
    expect(droppedIn(tab)).toEqual(['the namespace west']);
  });

  it('does not pass to a new input that has the name of one that was removed', async () => {
    const tab = await openTab();
    await load(tab, 'dump.json', ...tenant('east'));
    await load(tab, 'more.json', ...tenant('west'));
    tab.changeSettings({ namespace: 'west' });
    tab.removeInputs([idsOf(tab)[0]]);
    await load(tab, 'dump.json', ...tenant('north'), object('ConfigMap/west/stray'));
    tab.removeInputs([idsOf(tab)[0]]);
    expect(settingsOf(tab).namespace).toBeUndefined();
  });

  it('outlasts a reload, but not a file that lacks it, and the chosen Clusters go with it', async () => {
    const first = await openTab();
    await load(first, 'both.json', ...tenant('east'), ...tenant('west'));
    first.changeSettings({ namespace: 'west' });
    first.changeSettings({ clusters: ['west'] });
    const tab = await first.reload();
    expect(settingsOf(tab)).toMatchObject({ namespace: 'west', clusters: ['west'] });
    await load(tab, 'north.json', ...tenant('north'));
    expect(droppedIn(tab)).toEqual(['the namespace west', 'the choice of Clusters']);
    expect(sessionOf(tab).view.totals.planned).toBe(2);
  });

  it('takes the filter to one of its Clusters with it', async () => {
    const tab = await openTab();
    await load(tab, 'both.json', ...tenant('east'), ...tenant('west'));
    tab.filterTo('Cluster.cluster.x-k8s.io/east/east');
    await calm(tab);
    tab.changeSettings({ namespace: 'west' });
    await calm(tab);
    expect([sessionOf(tab).cluster, sessionOf(tab).view.filter]).toEqual([undefined, undefined]);
  });
});

describe("the browser's history", () => {
  async function withLink() {
    const tab = await openTab();
    setFirst(tab, 'Theirs');
    await calm(tab);
    const { fragment } = await tab.engine.share(false);
    setFirst(tab, 'Mine');
    tab.history.follow(fragment);
    await expect.poll(() => firstOf(tab)).toEqual(['Theirs']);
    return tab;
  }

  it('leads back to shared work after "Back to my work"', async () => {
    const tab = await withLink();
    tab.goBackToOwn();
    tab.history.go(-1);
    expect(firstOf(tab)).toEqual(['Theirs']);
    tab.history.go(-1);
    expect(firstOf(tab)).toEqual(['Mine']);
  });

  it('keeps its entry when Undo follows Back', async () => {
    const tab = await withLink();
    tab.history.go(-1);
    tab.undo();
    expect(firstOf(tab)).toEqual(['Theirs']);
    tab.history.go(-1);
    expect(firstOf(await tab.reload())).toEqual(['Mine']);
  });
});

it('a reload knows which workspace file held the objects', async () => {
  const tab = await openTab();
  await load(tab, 'east.json', ...tenant('east'));
  await tab.add([inputOf('work.json', await tab.engine.workspaceText(true))]);
  expect((await tab.reload()).current()).toMatchObject({
    isShared: true,
    inputNames: ['work.json'],
    pendingFixes: undefined,
  });
});

it('an example that is asked for twice is loaded once', async () => {
  const tab = await openTab();
  await Promise.all([tab.addExample({ file: 'web-shop.yaml' }), tab.addExample({ file: 'web-shop.yaml' })]);
  await tab.addExample({ file: 'web-shop.yaml' });
  expect(idsOf(tab)).toHaveLength(1);
});
