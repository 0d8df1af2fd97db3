import { describe, expect, it } from 'vitest';
import { completionsAfter } from '../../src/app/rules/completions';
import { writePresetIndex } from '../../src/core/order/presetIndex';
import { browser, openTab } from './browser';
import { calm, example, firstOf, noticeOf, sessionOf, setFirst, settingsOf } from './support';

const ACME = 'apiVersion: moveorder/v2\ntitle: Acme\nfirst: [Widget]\ntieBreak: helm\nlanes: single';

describe('a saved preset', () => {
  it('that was written with nothing loaded leaves the lanes to the input', async () => {
    const tab = await openTab();
    const { lanes, ...order } = tab.inForceWith({ first: [{ kind: 'Service' }], last: [] });
    tab.savePreset({ name: 'mine', order, lanes });
    const later = await openTab();
    later.changeSettings({ preset: 'clusterctl' });
    await later.add([example('web-shop')]);
    later.chooseSavedPreset(later.useSavedPresets.getState().presets[0]);
    await calm(later);
    expect(sessionOf(later).view).toMatchObject({ lanes: 'references', order, totals: { excluded: 0 } });
  });
});

it('a text without a tie-break or lanes takes back those that were chosen', async () => {
  const tab = await openTab();
  const rules = { first: [], last: [] };
  tab.setOrderFile({ ...rules, tieBreak: 'helm', lanes: 'single' });
  tab.setOrderFile(rules);
  await calm(tab);
  expect(sessionOf(tab).view).toMatchObject({ lanes: 'move', order: { tieBreak: 'clusterctl' } });
});

describe("a host's presets", () => {
  it('are listed by the index, and one that is broken does not hide the others', async () => {
    browser.hosted = {
      'presets/index.json': writePresetIndex(['flux.yaml', 'acme.yaml', 'broken.yml', 'gone.yaml']),
      'presets/acme.yaml': ACME,
      'presets/broken.yml': 'first: []\nlanes: up',
    };
    const { presets, faults } = await (await openTab()).loadHostPresets();
    expect(presets).toMatchObject([{ name: 'acme', title: 'Acme', lanes: 'single' }]);
    expect(faults.map(({ message }) => message)).toEqual([
      expect.stringContaining('presets/broken.yml, line 2: Expected lanes to be one of'),
      'presets/gone.yaml: The index lists it, but the host has no such file.',
    ]);
    expect(browser.requests).not.toContain('presets/flux.yaml');
  });

  it('open by ?preset without a line in the index, beside earlier work, and edits outlast a reload', async () => {
    setFirst(await openTab(), 'Mine');
    browser.hosted = { 'presets/acme.yaml': ACME };
    const tab = await openTab({ search: '?preset=acme' });
    await expect
      .poll(() => settingsOf(tab))
      .toMatchObject({ lanes: 'single', order: { name: 'acme', tieBreak: 'helm' } });
    expect([tab.history.entries.length, firstOf(await openTab())]).toEqual([1, ['Mine']]);
    tab.focus();
    setFirst(tab, 'Edited');
    expect(firstOf(await tab.reload())).toEqual(['Edited']);
  });

  it('are not needed for a built-in one', async () => {
    expect(settingsOf(await openTab({ search: '?preset=helm' })).preset).toBe('helm');
  });

  it.each(['nope', '../secret', 'index'])(
    'say that there is no %s, and ask for nothing outside the folder',
    async (name) => {
      const tab = await openTab({ search: `?preset=${name}` });
      await expect.poll(() => noticeOf(tab)).toContain('There is no preset of that name here.');
      expect(browser.requests.filter((path) => !/^presets\/\w+\.\w+$/.test(path))).toEqual([]);
    },
  );

  it.each([
    ['{"files', 'It is not valid JSON.'],
    [writePresetIndex(['../other.yaml']), 'Expected a file name such as my-team.yaml, not "../other.yaml".'],
  ])('refuse the index %j', async (text, message) => {
    browser.hosted = { 'presets/index.json': text };
    const { faults } = await (await openTab()).loadHostPresets();
    expect([faults[0].message, browser.requests.length]).toEqual([`presets/index.json: ${message}`, 1]);
  });
});

it.each([
  ['', 'tieBreak'],
  ['lanes: ', 'references'],
  ['- ', 'Widget'],
  ['- {group: apps, ', 'namespace'],
  ['- {kind: ', 'Widget'],
])('the YAML tab completes %j with %s', (start, label) => {
  expect(completionsAfter(start, ['Widget']).map((offer) => offer.label)).toContain(label);
});
