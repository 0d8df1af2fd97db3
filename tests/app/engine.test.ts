import { describe, expect, it } from 'vitest';
import { browser, openTab } from './browser';
import { cluster, inputNamesOf, load, noticeOf, sessionOf, setFirst, settingsOf } from './support';

const FIRST = 'Cluster.cluster.x-k8s.io/fleet/first';

async function openPlan() {
  const tab = await openTab();
  await load(tab, 'first.json', cluster('first'));
  return tab;
}

const foundIn = (tab) => tab.useSearch.getState().found;

it('exports the latest edit, even while the worker is busy with the one before', async () => {
  const tab = await openPlan();
  for (const kind of ['Sooner', 'Later']) setFirst(tab, kind);
  expect(await tab.engine.exportText('kindorder')).toContain('Later');
});

describe('a worker in trouble', () => {
  it('can be cancelled while it plans, which takes back the edit', async () => {
    const tab = await openPlan();
    browser.traps['clusterctl-secrets'] = 'hangs';
    const before = settingsOf(tab);
    tab.changeSettings({ preset: 'clusterctl-secrets' });
    await expect.poll(() => sessionOf(tab).task?.canCancel).toBe(true);
    tab.cancelTask();
    expect(settingsOf(tab)).toBe(before);
    tab.selectObject(FIRST);
    await expect.poll(() => tab.useInspection.getState().inspection?.card.step).toBe(1);
  });

  it('goes on without an input that kills every worker', async () => {
    const tab = await openPlan();
    browser.traps['deadly.yaml'] = 'dies';
    await load(tab, 'deadly.yaml', cluster('second'));
    expect(noticeOf(tab)).toMatch(/^deadly.yaml stopped the engine twice.*Broken/);
    expect(inputNamesOf(tab)).toEqual(['first.json']);
    await load(tab, 'harmless.yaml', cluster('second'));
    expect(sessionOf(tab).view.totals.planned).toBe(2);
  });

  it('ends in a message, not a loop, if a question kills every worker', async () => {
    const tab = await openPlan();
    browser.traps.inspect = 'dies';
    tab.selectObject(FIRST);
    await expect.poll(() => sessionOf(tab).failure).toBe('Broken');
    expect(browser.workers.size).toBe(0);
    tab.clearSelection();
    tab.restartEngine();
    tab.setQuery('first');
    await expect.poll(() => foundIn(tab)?.total).toBe(1);
  });

  it('blames no input if none starts, and takes up the work on a restart', async () => {
    browser.startsWorkers = false;
    const tab = await openPlan();
    expect([sessionOf(tab).failure, sessionOf(tab).task]).toEqual(['Not started', undefined]);
    browser.startsWorkers = true;
    tab.restartEngine();
    await tab.settled();
    expect(sessionOf(tab)).toMatchObject({ failure: undefined, view: { totals: { planned: 1 } } });
  });

  it('still opens the link that it died on', async () => {
    const { fragment } = await (await openPlan()).engine.share(true);
    browser.traps.openWorkspace = 'dies';
    const tab = await openTab({ hash: fragment });
    await expect.poll(() => sessionOf(tab).failure).toBe('Broken');
    browser.traps = {};
    tab.restartEngine();
    await expect.poll(() => inputNamesOf(tab)).toEqual(['Shared link']);
  });
});

describe('the latest answer', () => {
  it('is the only one used, and the questions in between are never asked', async () => {
    const tab = await openPlan();
    const latest = new tab.LatestAnswer();
    const used = [];
    for (const query of ['f', 'fi', 'fir', 'none'])
      latest.ask(
        (engine) => engine.search(query),
        ({ total }) => used.push([query, total]),
      );
    await expect.poll(() => used).toEqual([['none', 0]]);
    expect(browser.calls.filter((name) => name === 'search')).toHaveLength(2);
  });

  it('is dropped when nobody wants it any more', async () => {
    const tab = await openPlan();
    tab.setQuery('first');
    tab.setQuery('');
    // The worker answers in turn.
    await tab.ask((engine) => engine.timeline());
    expect([browser.calls.includes('search'), foundIn(tab)]).toEqual([true, undefined]);
  });

  it('is about the plan as it stands, even if that changed while the question was out', async () => {
    const tab = await openPlan();
    tab.setQuery('second');
    await load(tab, 'second.json', cluster('second'));
    await expect.poll(() => foundIn(tab)).toMatchObject({ query: 'second', total: 1 });
  });

  it('still comes after a question has failed', async () => {
    const tab = await openPlan();
    const latest = new tab.LatestAnswer();
    const used = [];
    latest.ask(() => Promise.reject(new Error('No such thing')), used.push);
    latest.ask(
      async () => 'answer',
      (answer) => used.push(answer),
    );
    await expect.poll(() => used).toEqual(['answer']);
    expect(sessionOf(tab).failure).toBe('No such thing');
  });
});
