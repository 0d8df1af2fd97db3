import { describe, expect, it } from 'vitest';
import { object } from '../support/builders';
import { openTab } from './browser';
import {
  calm,
  cluster,
  inputNamesOf,
  inputOf,
  load,
  noticeOf,
  offeredFixes,
  sessionOf,
  settingsOf,
  tenant,
} from './support';

const file = (name, ...objects) => inputOf(name, JSON.stringify(objects));
const SOURCE = file('old.json', cluster('prod'));
const TARGET = file('new.json', object('Namespace//fleet'));

const workspaceOf = (tab) => tab.useWorkspace.getState();
const awaitedIn = (tab) => workspaceOf(tab).awaited.map(({ name }) => name);
const targetsIn = (tab) => workspaceOf(tab).inputs.flatMap(({ name, isTarget }) => (isTarget ? name : []));
const idOf = (tab, name) => workspaceOf(tab).inputs.find((input) => input.name === name).id;

async function withTarget() {
  const tab = await openTab();
  await tab.add([SOURCE, { ...TARGET, isTarget: true }]);
  await calm(tab);
  return tab;
}

describe('after a reload', () => {
  it.each(['old.json', 'later.json'])('the target is asked for beside %s, and the verdict says so', async (name) => {
    const tab = await (await (await withTarget()).reload()).reload();
    await load(tab, name, cluster('prod'));
    expect(awaitedIn(tab)).toEqual(['new.json']);
    expect(sessionOf(tab).view.verdict.open).toContain('the target is not loaded again');
    await tab.addTarget(Promise.resolve([file('other.json', cluster('other'))]));
    await calm(tab);
    expect(sessionOf(tab).view.verdict.summary).not.toContain('not loaded again');
  });

  it('a link and a runbook say what is missing, and the receiver awaits it too', async () => {
    const sender = await (await withTarget()).reload();
    await load(sender, 'old.json', cluster('prod'));
    const { verdict } = sessionOf(sender).view;
    expect(await sender.engine.exportText('runbook')).toContain('since the target is not loaded again');
    expect((await sender.engine.share(false)).preview).not.toContain('new.json');
    const tab = await openTab({ hash: (await sender.engine.share(true)).fragment });
    await expect.poll(() => sessionOf(tab).view?.verdict).toEqual(verdict);
    const reloaded = await tab.reload();
    await expect.poll(() => sessionOf(reloaded).view?.verdict).toEqual(verdict);
    expect(awaitedIn(reloaded)).toEqual(['new.json']);
  });

  it('a verdict that was clear stays open until every source is back, or is done without', async () => {
    const first = await openTab();
    await load(first, 'app.json', object('ConfigMap/shop/a'));
    await load(first, 'more.json', object('ConfigMap/shop/b'));
    const tab = await first.reload();
    await load(tab, 'app.json', object('ConfigMap/shop/a'));
    expect([awaitedIn(tab), sessionOf(tab).view.verdict.status]).toEqual([['more.json'], 'unknown']);
    tab.changeWorkspace({ awaited: [] });
    await calm(tab);
    expect(sessionOf(tab).view.verdict.status).toBe('clear');
    expect(awaitedIn(await tab.reload())).toEqual(['app.json']);
  });

  it('each file goes back to its side', async () => {
    const tab = await (await withTarget()).reload();
    await tab.add([TARGET, SOURCE]);
    expect([targetsIn(tab), awaitedIn(tab)]).toEqual([['new.json'], []]);
  });

  it('a target that was removed is not asked for', async () => {
    const first = await withTarget();
    first.removeInputs([idOf(first, 'new.json')]);
    expect(awaitedIn(await first.reload())).toEqual(['old.json']);
  });

  it('neither an example nor a new tab asks for the target', async () => {
    const tab = await (await withTarget()).reload();
    await tab.addExample({ file: 'web-shop.yaml' });
    expect([awaitedIn(tab), awaitedIn(await openTab())]).toEqual([[], []]);
  });

  it.each([
    ['left alone', () => {}, ['Shared link', 'Shared link (target)'], []],
    ['replaced', (tab) => tab.addTarget(Promise.resolve([TARGET])), ['Shared link'], ['new.json']],
    ['removed', (tab) => tab.removeInputs([idOf(tab, 'Shared link (target)')]), ['Shared link'], []],
  ])("a link's source is back if its target was %s", async (_, change, names, awaited) => {
    const first = await openTab({ hash: (await (await withTarget()).engine.share(true)).fragment });
    await expect.poll(() => inputNamesOf(first)).toHaveLength(2);
    await change(first);
    const tab = await first.reload();
    await expect.poll(() => inputNamesOf(tab)).toEqual(names);
    expect(awaitedIn(tab)).toEqual(awaited);
  });
});

it.each([
  ['before', ['notes.json', 'east.json']],
  ['after', ['east.json', 'notes.json']],
])('a tried fix outlasts an unrelated input that was loaded %s its own', async (_, names) => {
  const contents = { 'east.json': tenant('east'), 'notes.json': [object('ConfigMap/east/notes')] };
  const tab = await openTab();
  for (const name of names) await load(tab, name, ...contents[name]);
  tab.tryFix((await offeredFixes(tab))[0]);
  tab.removeInputs([idOf(tab, 'notes.json')]);
  await calm(tab);
  expect([settingsOf(tab).tried.length, workspaceOf(tab).dropped]).toEqual([1, []]);
});

describe("the app's own files among manifests", () => {
  const references = (kinds) => `apiVersion: moveorder/v1\nkind: References\nkinds: ${kinds}\n`;
  const FAULTY = inputOf('faulty.yaml', references('3'));
  const SOUND = inputOf('sound.yaml', references('{Widget.example.com: {references: []}}'));
  const STEPS = inputOf('steps.yaml', 'apiVersion: moveorder/v1\nkind: MutatorPipeline\nsteps: 3\n');

  it.each([
    ['References', [FAULTY, SOURCE], 'faulty.yaml'],
    ['References, before sound ones', [FAULTY, SOUND, SOURCE], 'faulty.yaml'],
    ['References, in a pick of many', [{ name: 'many', files: [...SOURCE.files, ...FAULTY.files] }], 'faulty.yaml'],
    ['mutators', [SOURCE, STEPS], 'steps.yaml'],
  ])('have their fault told: %s', async (_, inputs, name) => {
    const tab = await openTab();
    // Its end is a change of the workspace that comes after the notice.
    tab.changeSettings({ namespace: 'gone' });
    await tab.add(inputs);
    await calm(tab);
    expect(noticeOf(tab)).toContain(`${name}, line 3`);
    expect(sessionOf(tab)).toMatchObject({ notice: { tone: 'refusal' }, view: { totals: { objects: 1 } } });
  });
});

describe('saved presets', () => {
  const preset = (name, kind) => ({ name, order: { first: [{ kind }], last: [], tieBreak: 'helm' } });
  const kindsIn = (presets) => presets.map(({ order }) => order.first[0].kind);

  it('can each be brought back, and what that overwrites too', async () => {
    const tab = await openTab();
    const state = tab.useSavedPresets.getState;
    for (const one of [preset('a', 'A'), preset('b', 'B'), preset('b', 'B')]) tab.savePreset(one);
    for (const name of ['a', 'a', 'b']) tab.deletePreset(name);
    tab.savePreset(preset('a', 'Later'));
    for (const lost of state().lost) tab.bringBack(lost);
    expect(kindsIn(state().presets)).toEqual(['A', 'B']);
    expect(kindsIn(state().lost.map((one) => one.preset))).toEqual(['Later']);
  });
});
