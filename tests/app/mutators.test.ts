import { describe, expect, it } from 'vitest';
import { summaryOf } from '../../src/core/mutate/step';
import { plainText } from '../../src/core/util/prose';
import { openTab } from './browser';
import { calm, inputOf, load, offeredFixes, sessionOf, settingsOf, tenant } from './support';

const step = (type, given, selector) => ({ type, with: given, selector, enabled: true });
const LABEL = step('setLabel', { key: 'moved', value: 'yes' });
const CLUSTER = 'Cluster.cluster.x-k8s.io/east/east';

async function mutated(mutators, tab) {
  tab ??= await openTab();
  await load(tab, 'east.json', ...tenant('east').map((one) => ({ ...one, extra: { cutAway: 1 } })));
  tab.changeSettings({ mutators });
  await calm(tab);
  return tab;
}

const mutationOf = (tab) => sessionOf(tab).view.mutation;

describe('the result', () => {
  it('is that of the latest steps, however soon after an edit it is saved', async () => {
    const tab = await mutated([LABEL]);
    for (const key of ['sooner', 'later']) tab.changeSettings({ mutators: [step('setLabel', { key, value: 'x' })] });
    const { blob } = await tab.mutatedFile('yaml');
    expect(await blob.text()).toContain('later: x');
  });

  it.each([
    [
      'a file is cut short',
      '{"apiVersion":"v1","kind":"Secret","metadata":{"na',
      'The input was not read whole. Mend more.json',
    ],
    [
      'an object is defined twice',
      JSON.stringify({ ...tenant('east')[2], type: 'other', metadata: { name: 'key-of-east', namespace: 'east' } }),
      'is defined twice',
    ],
  ])('is refused if %s', async (_, text, refusal) => {
    const tab = await mutated([LABEL]);
    expect(await tab.engine.mutatedFile('zip')).toBeDefined();
    await tab.add([inputOf('more.json', text)]);
    await calm(tab);
    expect(mutationOf(tab)).toMatchObject({ canBeSaved: false, refusal: expect.stringContaining(refusal) });
    expect(await tab.engine.mutatedFile('zip')).toBeUndefined();
  });

  it.each([
    [{ metadata: { labels: { n: 1 } } }, 'a value in metadata.labels that is not text'],
    [{ metadata: { labels: { n: 'a b' } } }, 'a value in metadata.labels that a label cannot have'],
    [{ metadata: { annotations: { 'a b': 'c' } } }, 'a value in metadata.annotations whose key is not valid'],
    [{ metadata: { namespace: 'Bad_NS' } }, 'a namespace that is not valid'],
    [{ metadata: { name: 'Bad Name' } }, 'a name that is not valid'],
  ])('is refused, with the reason, after %j', async (patch, reason) => {
    const tab = await mutated([step('mergePatch', patch)]);
    expect(mutationOf(tab).damage.map(plainText).join()).toContain(reason);
    expect([mutationOf(tab).canBeSaved, await tab.engine.mutatedFile('yaml')]).toEqual([false, undefined]);
  });

  it('says that it holds a tried fix', async () => {
    const tab = await mutated([LABEL]);
    tab.tryFix((await offeredFixes(tab))[0]);
    await calm(tab);
    expect(mutationOf(tab).caveats.map(plainText).join()).toContain('tried fixes, which no cluster has yet');
  });
});

it('the diff goes as far as the step that failed, and has no part of that step', async () => {
  const half = step('jsonPatch', [
    { op: 'add', path: '/half', value: 1 },
    { op: 'test', path: '/kind', value: 'Cluster' },
  ]);
  const tab = await mutated([LABEL, step('setField', { path: 'spec.paused', value: true }), half]);
  const diff = await tab.engine.diff(CLUSTER);
  expect([/moved.*paused/s.test(diff), diff.includes('half')]).toEqual([true, false]);
  expect(await tab.engine.exportText('runbook')).toContain('Mutator step 3 failed');
});

it('a step that misses a field of the kept objects is a note, and no failure', async () => {
  const first = await openTab();
  await first.setKeepsObjects(true);
  await mutated([step('jsonPatch', [{ op: 'remove', path: '/extra/cutAway' }])], first);
  await expect.poll(() => first.current().kept?.isStored).toBe(true);
  const tab = await first.reload();
  await expect
    .poll(() => sessionOf(tab).view?.mutation)
    .toMatchObject({ failure: undefined, undecided: 0, canBeSaved: false });
  expect(plainText(sessionOf(tab).view.assumptions.at(-1).text)).toContain('cannot be run on a cut-down copy');
});

describe('sharing', () => {
  it('tells both sides if the mutators change the verdict, after a reload too', async () => {
    const sender = await mutated([step('setField', { path: 'metadata.labels.n', value: 1 })]);
    const errors = sessionOf(sender).view.verdict.problems.error;
    const { fragment, receiversVerdict } = await sender.engine.share(true);
    const tab = await openTab({ hash: fragment });
    await expect.poll(() => sessionOf(tab).view?.verdict.summary).toBe(receiversVerdict);
    expect(sessionOf(tab).view.verdict.problems.error).toBe(errors - 1);
    const reloaded = await tab.reload();
    expect(settingsOf(reloaded).sendersVerdict).toMatchObject({ errors, hasFailed: false });
    await expect.poll(() => sessionOf(reloaded).view?.totals.objects).toBe(3);
    reloaded.changeSettings({ mutators: [] });
    await calm(reloaded);
    expect((await reloaded.engine.share(true)).receiversVerdict).toBeUndefined();
  });

  it('says nothing, and stays in the first format, if they do not', async () => {
    const { receiversVerdict, preview } = await (await mutated([LABEL])).engine.share(true);
    expect([receiversVerdict, preview.split('\n')[0]]).toEqual([undefined, 'apiVersion: moveorder/v3']);
  });
});

it.each([
  ['1.30', 'spec.v = 1.3 (number)'],
  ['0755', 'spec.v = 493 (number)'],
  ['no', 'spec.v = false (boolean)'],
  ['"1.30"', 'spec.v = "1.30" (text)'],
  ['{a: [on]}', 'spec.v.a[0] = true (boolean)'],
])('a field that is set to %s shows its value and type', async (value, summary) => {
  const { engine } = await openTab();
  expect(summaryOf(await engine.stepOf({ type: 'setField', texts: { path: 'spec.v', value }, selector: '' }))).toBe(
    summary,
  );
});
