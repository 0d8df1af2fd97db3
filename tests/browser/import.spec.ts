import { button, dialog, expect, expectRules, file, importOrder, test } from './support';

test('an order is imported', async ({ page }) => {
  await test.step('a bad order file gets its line, and the rules stay', async () => {
    await button(page, 'Import').click();
    await dialog(page).locator('input[type=file]').setInputFiles(file('order.yaml', 'first:\n- Secret\n- 3\n'));
    await expect(dialog(page)).toContainText('order.yaml, line 3: Expected');
    await expect(button(page, 'Replace the rules')).toBeDisabled();
    await button(dialog(page), 'Cancel').click();
    await expectRules(page, 'First', ['Every core/v1 kind', 'Cluster', 'ClusterClass']);
  });

  await test.step('a good one replaces both lists', async () => {
    await importOrder(page, '--restore-resource-priorities=namespaces,secrets,-,services');
    await expectRules(page, 'First', ['Namespace', 'Secret']);
    await expectRules(page, 'Last', ['Service']);
  });
});
