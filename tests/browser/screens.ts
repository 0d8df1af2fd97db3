import { addFilter, keepObjects, openShare } from './sharing';
import {
  button,
  card,
  cluster,
  details,
  dialog,
  example,
  expect,
  file,
  importOrder,
  load,
  loadObjects,
  notice,
  object,
  ownedBy,
  select,
  tab,
} from './support';

/** A narrow screen shows one pane at a time. */
async function show(page, pane) {
  const choice = button(page.getByRole('navigation', { name: 'Panes' }), pane);
  const unfold = button(page, 'Edit the rules');
  if (await choice.isVisible()) await choice.click();
  else if (pane === 'Order' && (await unfold.isVisible())) await unfold.click();
}

async function visitDialog(page, look, opener, text) {
  await page.getByRole('button', { name: opener }).click();
  await expect(dialog(page)).toContainText(text);
  await look(`the dialog behind ${opener.source}`);
  await button(page, 'Close').click();
}

/** Walks that pass every screen between them. Each starts on the first screen, and calls `look` at every stop. */
export const WALKS = {
  async 'the start and bad input'(page, look) {
    await look('first screen');
    await visitDialog(page, look, /^Keys and marks$/, 'In the minimap');
    await page.locator('input[type=file]').first().setInputFiles(file('broken.yaml', 'kind: [Secret\n'));
    await expect(page.getByText('holds no Kubernetes objects')).toBeVisible();
    await look('unreadable input');
    await visitDialog(page, look, /^broken.yaml, line/, 'kind: [Secret');
    await visitDialog(page, look, /^Inputs/, '1 problem');
    await show(page, 'Order');
    await button(page, 'Presets').click();
    await page.getByLabel('Name for the current order').fill('mine');
    await button(page, 'Save').click();
    await look('presets');
    await button(page, 'Close').click();
    await button(page, 'Import').click();
    await page.getByLabel('Order to import').fill('first: [');
    await expect(dialog(page).locator('.error')).toBeVisible();
    await look('import');
  },

  async 'a plan'(page, look) {
    await load(page, example('left-behind-credential'));
    await look('plan');
    await show(page, 'Details');
    await page.getByRole('button', { name: /error · left-behind/ }).click();
    await show(page, 'Plan');
    await expect(page.locator('.card.unlit').first()).toBeVisible();
    await look('a finding and its chain');
    await show(page, 'Details');
    await button(page, 'Try it').first().click();
    await expect(button(page, 'Take back')).toBeVisible();
    await look('a tried fix');
    await show(page, 'Plan');
    await button(page, 'Step through').click();
    await button(page, 'Next step').click();
    await look('player');
    await button(page, 'Close the player').click();
    await select(page, 'Search').fill('secret');
    await expect(page.getByRole('listbox', { name: 'Matches' }).getByRole('option').first()).toBeVisible();
    await look('search results');
    await page.keyboard.press('Enter');
    await button(page, 'List').click();
    await button(page, 'Filter: All Clusters').click();
    await expect(page.getByRole('option', { name: 'All Clusters' })).toBeVisible();
    await expect(page.locator('.list-row.match').first()).toBeVisible();
    await look('list and filter');
    await page.keyboard.press('Escape');
    await visitDialog(page, look, /^Export$/, 'kind: KindOrder');
  },

  async 'rules and mutators'(page, look) {
    await load(page, example('aws-cluster'));
    await card(page, 'Cluster prod').press('Enter');
    await show(page, 'Details');
    await expect(details(page)).toContainText('moves because');
    await look('why here');
    await tab(page, 'Manifest').click();
    await show(page, 'Order');
    await button(page, 'Add a kind or selector to Last').click();
    await button(page, 'More fields').click();
    await look('rule form and manifest');
    await tab(page, 'YAML').click();
    await page.getByRole('textbox', { name: 'KindOrder' }).fill('first: [');
    await expect(page.getByText('last good rules')).toBeVisible();
    await look('rules as YAML, with a fault');
    await tab(page, 'Mutators').click();
    await select(page, 'Add a step').selectOption('renameNamespace');
    await page.getByRole('textbox', { name: 'To', exact: true }).fill('moved');
    await button(page, 'Add').click();
    await expect(button(page, 'Backup zip')).toBeEnabled();
    await select(page, 'Add a step').selectOption('setLabel');
    await look('mutators');
    await show(page, 'Details');
    await tab(page, 'Diff').click();
    await expect(details(page).locator('.added').first()).toBeVisible();
    await look('diff');
  },

  async 'sharing and saved work'(page, look) {
    await load(page, example('aws-cluster'));
    await show(page, 'Order');
    await addFilter(page, '.a = 1');
    await expect(button(page, 'Backup zip')).toBeEnabled();
    await openShare(page, true);
    await look('share');
    for (const name of ['Workspace file', 'HTML snapshot', 'PNG', 'SVG'])
      await Promise.all([page.waitForEvent('download'), button(dialog(page), name).click()]);
    const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
    await page.reload();
    await look('first screen with saved choices');
    await page.goto(link);
    await expect(button(page, 'Back to my work')).toBeVisible();
    await look('an opened link');
    await keepObjects(page);
    await visitDialog(page, look, /^Inputs/, '1 mutator');
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException('Full', 'QuotaExceededError');
      };
    });
    await select(page, 'Order').selectOption('clusterctl-secrets');
    await expect(button(page, 'Save a file')).toBeVisible();
    await look('full storage');
  },

  async hazards(page, look) {
    await load(page, example('web-shop'));
    await select(page, 'Order').selectOption('tilt');
    await show(page, 'Order');
    await importOrder(page, 'first: [IngressClass]');
    await expect(page.locator('.verdict')).toContainText('1 error');
    await visitDialog(page, look, /^Compare$/, 'Hazards only on this side');
    await visitDialog(page, look, /^Suggest an order/, 'Add the rule Namespace');
  },

  async 'moves and messages'(page, look) {
    const root = cluster('prod');
    const apiVersion = 'infrastructure.cluster.x-k8s.io/v1beta1';
    const owned = [...'ABCDEFGHIJ'].map((letter) => object(`Kind${letter}`, 'one', { apiVersion, ...ownedBy(root) }));
    await loadObjects(page, [root, ...owned]);
    await card(page, 'Cluster prod').press('Space');
    await page.keyboard.press('ArrowDown');
    await expect(page.locator('.caption.refused')).toBeVisible();
    await look('a held card');
    await page.keyboard.press('Space');
    await expect(notice(page)).toContainText('It cannot go there');
    await look('a refusal');
    await card(page, 'Cluster prod').press('End');
    await expect(card(page, 'KindJ')).toBeFocused();
    await page.keyboard.press('Space');
    for (let place = 0; place < 5; place++) await page.keyboard.press('ArrowLeft');
    await page.keyboard.press('Space');
    await expect(dialog(page)).toContainText('more rules');
    await look('pins');
    await button(dialog(page), 'Cancel').click();

    // A worker that never arrives keeps the progress on screen.
    await page.context().route('**/engine.worker*', () => {});
    await page.reload();
    await page.getByRole('button', { name: 'A cluster on AWS' }).click();
    await expect(page.getByRole('progressbar')).toBeVisible();
    await look('progress');
  },
};
