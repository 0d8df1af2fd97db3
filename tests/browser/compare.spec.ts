import { button, card, dialog, drag, example, expect, expectKinds, load, select, test } from './support';

test('two orders are compared', async ({ page }) => {
  await test.step('with nothing loaded, Compare shows the lists', async () => {
    await button(page, 'Compare').click();
    await select(page, 'Right order').selectOption('clusterctl-secrets');
    await expect(page.getByRole('list', { name: 'The right order' }).locator('.alone strong')).toHaveText([
      'Secret',
      'ConfigMap',
    ]);
    await expect(dialog(page)).toContainText('1 only on the left, 2 only on the right');
  });

  await button(page, 'Close').click();

  await test.step('after an edit, Compare shows what the edit moved', async () => {
    await load(page, example('aws-cluster'));
    await drag(page, card(page, 'MachineSet'), card(page, 'Secret, stack of 5'));
    await expectKinds(page, 'Group 3', ['MachineSet', 'Secret', 'Machine']);
    await button(page, 'Compare').click();
    await expect(page.locator('.compare-row.swapped strong')).toHaveText(['MachineSet', 'MachineSet']);
    await expect(page.locator('.compare-diagram path.swapped')).toHaveCount(1);
    await select(page, 'Right order').selectOption('clusterctl');
    await expect(dialog(page)).toContainText('in the same order');
  });
});
