import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { moveorder } from '../support/cli';
import { addFilter, linkOf, openShare, planOf, savedBy, stepSwitches } from './sharing';
import {
  button,
  cards,
  cluster,
  dialog,
  example,
  expect,
  expectRules,
  importOrder,
  load,
  loadObjects,
  notice,
  paste,
  select,
  tab,
  test,
  verdict,
} from './support';

const FROZEN_LINK = readFileSync('tests/fixtures/formats/link-v1.txt', 'utf8').trim();
const FROZEN_FRAGMENT = new URL(FROZEN_LINK).hash;

/** Only the cards near the viewport are in the page, and this one has room for a whole example. */
const TALL = { width: 1700, height: 1200 };

/** A browser that has nothing stored. */
async function stranger(browser, address) {
  const page = await browser.newPage({ viewport: TALL });
  await page.goto(address);
  return page;
}

test('a link carries rules, options and mutators, and no object unless it is asked to', async ({ page, browser }) => {
  await load(page, example('aws-cluster'));
  await importOrder(page, 'first: [Machine]');
  await select(page, 'Group by').selectOption('references');
  await addFilter(page, '.a = 1');
  await openShare(page, false);
  await expect(dialog(page)).not.toContainText('objects:');
  await button(page, 'Close').click();

  const other = await stranger(browser, await linkOf(page, false));
  await expect(other.getByRole('region', { name: 'Shared work' })).toContainText(
    'with no objects. Its mutators are switched off',
  );
  await expectRules(other, 'First', ['Machine']);
  await tab(other, 'Mutators').click();
  await expect(stepSwitches(other)).not.toBeChecked();
  await load(other, example('aws-cluster'));
  await expect(select(other, 'Group by')).toHaveValue('references');
  await other.close();
});

test('with the objects, the receiver sees the same plan, also after a reload', async ({ page, browser }) => {
  await page.setViewportSize(TALL);
  await load(page, example('left-behind-credential'));
  const broken = await linkOf(page, true);
  const before = await planOf(page);
  await button(page, 'Try it').first().click();
  await expect(verdict(page)).toContainText('no problem found');

  const other = await stranger(browser, broken);
  await expect.poll(() => planOf(other)).toEqual(before);
  await expect(verdict(other)).toContainText('1 needed but left behind');
  await other.goto(await linkOf(page, true));
  await expect(verdict(other)).toContainText('with 1 fix not yet run');
  expect(new URL(other.url()).hash).toBe('');
  await other.reload();
  await expect(verdict(other)).toContainText('with 1 fix not yet run');
  await expect.poll(() => planOf(other)).toEqual(await planOf(page));

  await button(other, 'Export').click();
  await expect(other.getByRole('radio', { name: 'Manifests in order' })).toBeDisabled();
  await other.close();
});

test('opening a link leaves the current work whole, and there are three ways back', async ({ page }) => {
  await loadObjects(page, [cluster('mine')]);
  await importOrder(page, 'first: [Mine]');
  const expectMine = async () => {
    await expectRules(page, 'First', ['Mine']);
    await expect(cards(page)).toHaveText([/mine/]);
  };
  await page.goto(`./${FROZEN_FRAGMENT.slice(0, -20)}`);
  await expect(notice(page)).toContainText('This link is damaged: it was cut short');
  await expectMine();
  for (const goBack of [
    () => button(page, 'Back to my work').click(),
    () => button(page, 'Undo').click(),
    () => page.goBack(),
  ]) {
    await page.goto(`./${FROZEN_FRAGMENT}`);
    await expect(verdict(page)).toContainText('cut-down copy');
    await goBack();
    await expectMine();
  }
  await paste(page, FROZEN_LINK);
  await expect(verdict(page)).toContainText('cut-down copy');
  await importOrder(page, 'first: [Edited]');
  for (const [rule, next] of [
    ['Mine', () => button(page, 'Keep as mine').click()],
    ['Edited', () => {}],
  ]) {
    const fresh = await page.context().newPage();
    await fresh.goto('./');
    await expectRules(fresh, 'First', [rule]);
    await fresh.close();
    await next();
  }
});

test('too large for a link, it goes as a workspace file or a snapshot', async ({
  page,
  browser,
  baseURL,
}, testInfo) => {
  await loadObjects(
    page,
    Array.from({ length: 1500 }, () => cluster(randomUUID())),
  );
  await addFilter(page, '.a = 1');
  await openShare(page, true);
  await expect(dialog(page)).toContainText('too large for a link');
  await expect(dialog(page)).toContainText('without the last 1,400 objects');
  const workspace = await savedBy(page, 'Workspace file', testInfo);
  const snapshot = await savedBy(page, 'HTML snapshot', testInfo);

  const other = await stranger(browser, baseURL);
  for (const { path } of [workspace, snapshot]) {
    await load(other, path);
    await expect(other.getByRole('button', { name: /^Inputs/ })).toContainText(path.split('/').at(-1));
    await expect(verdict(other)).toContainText('1,500 objects move');
    await other.getByRole('button', { name: /^Inputs/ }).click();
  }
  await other.goto(pathToFileURL(snapshot.path).href);
  await expect(verdict(other)).toContainText('1,500 objects move');
  await tab(other, 'Mutators').click();
  await stepSwitches(other).check();
  await expect(verdict(other)).toContainText('1,500 mutated');
  await expect(button(other, 'Backup zip')).toBeDisabled();
  await other.reload();
  await expect(verdict(other)).toContainText('1,500 mutated');
  await other.close();
});

test('plan -o html opens by itself, and a reload shows the file as it is now', async ({ browser }, testInfo) => {
  const path = testInfo.outputPath('plan.html');
  const write = (...flags) =>
    writeFileSync(path, moveorder(['plan', example('aws-cluster'), '-o', 'html', ...flags]).stdout);
  write();
  const page = await stranger(browser, pathToFileURL(path).href);
  await expect(page.getByRole('heading', { name: 'Group 1' })).toBeVisible();
  write('--preset', 'tilt');
  await page.reload();
  await expect(select(page, 'Order')).toHaveValue('tilt');
  await page.close();
});
