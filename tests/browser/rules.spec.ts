import {
  button,
  card,
  dialog,
  example,
  expect,
  expectKinds,
  expectRules,
  hold,
  importOrder,
  load,
  loadObjects,
  object,
  select,
  tab,
  test,
} from './support';

const rule = (page, text) => page.locator('.rule', { has: page.getByText(text, { exact: true }) });
const field = (page, name) => page.locator('.rule-form').getByLabel(name, { exact: true });

test('rules are written by hand', async ({ page }) => {
  await test.step('rules are added, edited and removed with no manifests loaded', async () => {
    await button(page, 'Add a kind or selector to Last').click();
    await expect(page.locator('datalist option[value=Deployment]')).toBeAttached();
    await field(page, 'Kind').fill('Deploy*');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('alert')).toContainText('no wildcards');
    await field(page, 'Kind').fill('deployment');
    await page.keyboard.press('Enter');
    await expectRules(page, 'Last', ['Deployment']);

    await button(page, 'Deployment').click();
    await button(page, 'More fields').click();
    await field(page, 'Labels').fill('tier=web');
    await page.keyboard.press('Enter');
    await expect(rule(page, 'Deployment')).toContainText('tier=web');
    await expect(rule(page, 'Deployment').locator('.rule-text')).toBeFocused();

    await button(page, 'Remove the rule Cluster').press('Enter');
    await expectRules(page, 'First', ['Every core/v1 kind', 'ClusterClass']);
    await expect(button(page, 'ClusterClass')).toBeFocused();
  });

  await test.step('the form stays in sight as it grows at the foot of a long list', async () => {
    await select(page, 'Order').selectOption('helm');
    await button(page, 'Add a kind or selector to Last').click();
    await button(page, 'More fields').click();
    await expect(button(page, 'Add')).toBeInViewport();
  });

  await button(page.locator('.rule-form'), 'Cancel').click();

  await test.step('rules that overlap are marked', async () => {
    await loadObjects(page, [object('Service', 'shop', { labels: { app: 'shop', tier: 'web' } })]);
    await importOrder(page, 'first: [{labels: {app: shop}}, {labels: {tier: web}}]');
    await expect(page.locator('.rule-warning')).toHaveText([/Overlaps.*wins/, /Overlaps.*loses/]);
  });
});

test('a preset is saved, outlasts a reload, and is renamed, duplicated and deleted', async ({ page }) => {
  await importOrder(page, 'first: [Secret]');
  await button(page, 'Presets').click();
  await page.getByLabel('Name for the current order').fill('mine');
  await button(page, 'Save').click();
  await expect(button(page, 'Use mine')).toBeVisible();

  await page.reload();
  await select(page, 'Order').selectOption({ label: 'mine' });
  await expectRules(page, 'First', ['Secret']);
  await button(page, 'Presets').click();
  await button(page, 'Rename mine').click();
  await page.getByLabel('New name').fill('ours');
  await button(page, 'Rename').click();
  await button(page, 'Duplicate ours').click();
  await button(page, 'Delete ours').click();
  await expect(dialog(page).getByRole('listitem')).toHaveText([/^ours copy/]);
  await button(page, 'Bring it back').click();
  await expect(button(page, 'Use ours')).toBeVisible();
});

test('the rules and the plan of a cluster stay in step', async ({ page }) => {
  await load(page, example('aws-cluster'));

  await test.step('a rule shows its count, and lights its cards on hover', async () => {
    await expect(rule(page, 'Every core/v1 kind').locator('.rule-count')).toHaveText('14');
    await rule(page, 'Cluster').hover();
    await expect(page.locator('.card.lit .card-kind')).toHaveText(['Cluster']);
    await page.getByRole('heading', { level: 1 }).hover();
    await expect(page.locator('.card.lit, .card.unlit')).toHaveCount(0);
  });

  await test.step('the mouse takes a rule across Everything else', async () => {
    await hold(page, button(page, 'Move the rule Cluster'), page.getByRole('heading', { name: 'Last' }));
    await expect(page.getByText('Over everything else.')).toBeAttached();
    await page.mouse.up();
    await expectRules(page, 'Last', ['Cluster']);
    await expectKinds(page, 'Group 1', ['ClusterResourceSet', 'AWSClusterStaticIdentity', 'Cluster']);
  });

  await button(page, 'Undo').click();
  await expectRules(page, 'First', ['Every core/v1 kind', 'Cluster', 'ClusterClass']);

  await test.step('the keyboard takes a rule across Everything else and back, one place at a time', async () => {
    const grip = button(page, 'Move the rule ClusterClass');
    await grip.focus();
    for (const [key, first] of [
      ['ArrowDown', ['Every core/v1 kind', 'Cluster']],
      ['ArrowUp', ['Every core/v1 kind', 'Cluster', 'ClusterClass']],
    ]) {
      // Waits for the row to stand still.
      await grip.hover();
      await page.keyboard.press('Space');
      await expect(page.getByText('Over ClusterClass')).toBeAttached();
      // The sensor starts to listen in a timer, and timers fire in order.
      await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
      await page.keyboard.press(key);
      await expect(page.getByText('Over everything else.')).toBeAttached();
      await page.keyboard.press('Space');
      await expectRules(page, 'First', first);
      await expect(grip).toBeFocused();
    }
  });

  await test.step('idle and repeated rules are marked, and cleaned up', async () => {
    await importOrder(page, 'first: [Secret, Deployment, Cluster]\nlast: [Secret]');
    await expect(rule(page, 'Secret').first()).toContainText('Repeated');
    await expect(rule(page, 'Deployment')).toHaveClass(/idle/);
    await button(page, 'Clean up').click();
    await expectRules(page, 'First', ['Cluster']);
    await expectRules(page, 'Last', ['Secret']);
  });

  await test.step('the YAML tab is in step both ways, and an error keeps the last good plan', async () => {
    await tab(page, 'YAML').click();
    const editor = page.getByRole('textbox', { name: 'KindOrder' });
    await editor.fill('first: [MachineSet]');
    await expectKinds(page, 'Group 3', ['MachineSet', 'Secret', 'Machine']);

    await editor.fill('first:\n- {colour: red}');
    await expect(page.getByRole('alert')).toContainText(/Line 2.*colour/);
    await expect(page.locator('.cm-fault')).toHaveText('- {colour: red}');
    await expectKinds(page, 'Group 3', ['MachineSet', 'Secret', 'Machine']);

    await card(page, 'ClusterResourceSet cni').press('Alt+ArrowRight');
    await expect(editor).toContainText('ClusterResourceSet');
    await expect(page.getByRole('alert')).toBeEmpty();
  });
});
