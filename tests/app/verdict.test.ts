import { describe, expect, it } from 'vitest';
import { browser, openTab } from './browser';
import { calm, cluster, inputOf, load, sessionOf, setFirst } from './support';

const LABEL = { type: 'setLabel', with: { key: 'moved', value: 'yes' }, enabled: true };

/** A tab with a plan, and each doubt that its verdict has had since, without repeats. */
async function watched(mutators = undefined) {
  const tab = await openTab();
  await load(tab, 'first.json', cluster('first'));
  tab.changeSettings({ mutators });
  await calm(tab);
  const doubts = [];
  const note = () => {
    const doubt = tab.doubtAbout(sessionOf(tab).view) ?? 'none';
    if (doubt !== doubts.at(-1)) doubts.push(doubt);
  };
  for (const store of [tab.useSession, tab.useWorkspace]) store.subscribe(note);
  return { tab, doubts };
}

describe('the verdict is in doubt', () => {
  it('until the mutators have run', async () => {
    const { tab, doubts } = await watched();
    tab.changeSettings({ mutators: [LABEL] });
    await calm(tab);
    expect(doubts).toEqual(['none', 'the mutators are still running', 'none']);
  });

  it.each(['add', 'addTarget'])('until an input is in the plan (%s)', async (how) => {
    const { tab, doubts } = await watched();
    await tab[how](Promise.resolve([inputOf('second.json', JSON.stringify(cluster('second')))]));
    await calm(tab);
    expect(doubts.slice(-2)).toEqual(['second.json is still being read', 'none']);
  });

  it('while an edit takes long to check', async () => {
    const { tab, doubts } = await watched();
    browser.traps['clusterctl-secrets'] = 'hangs';
    tab.changeSettings({ preset: 'clusterctl-secrets' });
    await expect.poll(() => doubts).toEqual(['none', 'the latest change is still being checked']);
  });
});

describe('the verdict stays as it is', () => {
  it('over an edit of the rules, with mutators', async () => {
    const { tab, doubts } = await watched([LABEL]);
    setFirst(tab, 'Secret');
    await calm(tab);
    expect(doubts).toEqual(['none']);
  });

  it('for mutators that are switched off', async () => {
    const { tab, doubts } = await watched();
    tab.changeSettings({ mutators: [{ ...LABEL, enabled: false }] });
    await calm(tab);
    expect(doubts).toEqual(['none']);
  });

  it('while live clusters are read again', async () => {
    const { tab, doubts } = await watched();
    tab.addInputs([{ ...inputOf('source', JSON.stringify(cluster('first'))), isLive: true }], []);
    await calm(tab);
    expect(doubts).toEqual(['none']);
  });
});
