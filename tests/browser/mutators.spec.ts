import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { strFromU8, unzipSync } from 'fflate';
import {
  button,
  card,
  cluster,
  details,
  expect,
  file,
  loadObjects,
  notice,
  object,
  ownedBy,
  select,
  tab,
  test,
  verdict,
} from './support';

const a = cluster('a');
const secret = { ...object('Secret', 's', { uid: 's', ...ownedBy(a) }), data: { key: 'aHVudGVyMg==' } };
const steps = (page) => page.getByRole('list', { name: 'Steps' }).getByRole('listitem');

async function addStep(page, type, fields) {
  await select(page, 'Add a step').selectOption(type);
  for (const [name, text] of Object.entries(fields))
    await page.getByRole('textbox', { name: new RegExp(`^${name}`) }).fill(text);
  await button(page, 'Add').click();
  await expect(select(page, 'Add a step')).toBeAttached();
}

async function removeSteps(page) {
  for (let left = await steps(page).count(); left > 0; left--) await button(page, `Remove step ${left}`).click();
  await expect(steps(page)).toHaveCount(0);
}

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await download.path());
}

test.beforeEach(async ({ page }) => {
  await loadObjects(page, [a, secret]);
  await tab(page, 'Mutators').click();
});

test('jq filters run in the page', async ({ page, context }) => {
  await test.step('a jq step is written, is counted and shows a masked diff; jq loads no sooner', async () => {
    const requests = [];
    context.on('request', (request) => requests.push(request.url()));
    await addStep(page, 'setLabel', { Key: 'moved', 'Only for': 'Cluster' });
    await expect(steps(page)).toContainText(['Changes 1 object']);
    await expect(card(page, 'Cluster')).toHaveAccessibleName(/Group 1.*changed by mutators/);
    expect(requests.filter((url) => url.includes('jq'))).toEqual([]);

    await addStep(page, 'jq', { Filter: '.type = "Opaque" | .data.key = "bmV3"', 'Only for': 'Secret' });
    await expect(verdict(page)).toContainText('2 mutated');
    await card(page, 'Secret s').click();
    await tab(page, 'Diff').click();
    await expect(details(page).locator('.added')).toHaveText(['+  key: •••••••• (changed)', '+type: Opaque']);
    await expect(details(page)).not.toContainText(/aHVu|bmV3/);
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  });

  await removeSteps(page);
  await card(page, 'Cluster a').click();
  await tab(page, 'Why here').click();

  await test.step('an endless filter is stopped, and the page works meanwhile and afterwards', async () => {
    await addStep(page, 'jq', { Filter: 'until(false; .)' });
    await card(page, 'Secret s').click();
    await expect(details(page)).toContainText('It moves because');
    await expect(page.getByRole('alert')).toContainText(/Step 1 .* failed on Cluster.*stopped after 5 seconds/, {
      timeout: 40_000,
    });
    await expect(verdict(page)).toContainText('a mutator failed');
    await button(page, 'Edit step 1').click();
    await page.getByRole('textbox', { name: 'Filter' }).fill('.x = 1');
    await button(page, 'Save').click();
    await expect(steps(page)).toContainText(['Changes 2 objects']);
  });
});

test('steps are edited, and their result is saved', async ({ page }) => {
  await test.step('steps are reordered, switched off, edited, undone, exported and imported', async () => {
    await addStep(page, 'removeLabel', { Key: 'x' });
    await addStep(page, 'setLabel', { Key: 'x' });
    await expect(steps(page)).toContainText(['Changes 0 objects', 'Changes 2 objects']);
    await button(page, 'Move step 2 up').click();
    await expect(page.getByRole('region', { name: 'Result' })).toContainText('2 of 2');
    await expect(steps(page)).toContainText([/Set a label.*Changes 2/, /Remove a label.*Changes 2/]);
    await page.getByRole('checkbox', { name: '1. Set a label' }).uncheck();
    await expect(steps(page)).toContainText(['Switched off', 'Changes 0 objects']);

    await button(page, 'Edit step 1').click();
    await page.getByRole('textbox', { name: 'Value' }).fill('not valid');
    await button(page, 'Save').click();
    await expect(page.getByRole('alert')).toContainText("A label's value");
    await button(page.getByRole('form'), 'Cancel').click();

    const pipeline = await saved(page, 'Export steps');
    await button(page, 'Remove step 1').click();
    const picker = page.locator('.mutators input[type=file]');
    await picker.setInputFiles(file('bad.yaml', 'kind: Other'));
    await expect(notice(page)).toContainText('bad.yaml, line 1');
    await expect(steps(page)).toHaveCount(1);
    await picker.setInputFiles(file('steps.yaml', pipeline));
    await expect(steps(page)).toContainText(['Switched off', 'Remove a label']);
    await button(page, 'Undo').click();
    await expect(steps(page)).toHaveCount(1);
  });

  await removeSteps(page);

  await test.step('exported steps can be dropped back, and the export dialog restores with them', async () => {
    await addStep(page, 'mergePatch', { Patch: 'metadata: {labels: {moved: "yes"}}' });
    const exported = await saved(page, 'Export steps');
    await button(page, 'Undo').click();
    await page.getByRole('button', { name: /^Inputs/ }).click();
    await page.locator('.intake input[type=file]').first().setInputFiles(file('mutators.yaml', exported));
    await expect(steps(page)).toContainText(['Changes 2 objects']);
    await expect(verdict(page)).not.toContainText('problem in the input');

    for (const [opener, command] of [
      [
        'Export',
        'moveorder restore backup --order kindorder.yaml -n fleet --mutators mutators.yaml --kubeconfig target.kubeconfig',
      ],
      ['What to run', '--to-kubeconfig target.kubeconfig -n fleet --mutators mutators.yaml'],
    ]) {
      await button(page, opener).click();
      await expect(page.getByRole('dialog')).toContainText(command);
      await button(page, 'Close').click();
    }
  });

  await removeSteps(page);

  await test.step('the result downloads as a backup and as YAML, unless an owner is broken', async () => {
    await addStep(page, 'renameNamespace', { To: 'prod' });
    const files = unzipSync(await saved(page, 'Backup zip'));
    expect(Object.keys(files)).toEqual(['Cluster_prod_a.yaml', 'Secret_prod_s.yaml']);
    expect(JSON.parse(strFromU8(files['Secret_prod_s.yaml']))).toEqual({
      ...secret,
      metadata: { ...secret.metadata, namespace: 'prod' },
    });
    expect(String(await saved(page, 'One YAML file'))).toMatch(/kind: Cluster[\s\S]*---[\s\S]*aHVudGVyMg==/);

    await addStep(page, 'mergePatch', { Patch: 'metadata: {name: b}', 'Only for': 'Cluster' });
    await expect(card(page, 'Secret s')).toHaveAttribute('aria-label', /error: broken owner/);
    await expect(button(page, 'Backup zip')).toBeDisabled();
  });
});
