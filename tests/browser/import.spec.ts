import { button, dialog, expect, expectRules, file, importOrder, test } from './support';

const FORMATS = {
  'a KindOrder in YAML': 'first: [Namespace, Secret]\nlast: [Service]',
  "Flux's JSON": '{"First": ["Namespace", "Secret"], "Last": ["Service"]}',
  'a kustomization': `kind: Kustomization
sortOptions:
  order: legacy
  legacySortOptions: {orderFirst: [Namespace, Secret], orderLast: [Service]}`,
  "Velero's flag": '--restore-resource-priorities=namespaces,secrets,-,services',
  'Go with line numbers and comments': `41 var ReconcileOrder = KindOrder{
42   First: []string{
43     "Namespace", // before "ConfigMap"
44     "Secret",
45   },
46   Last: []string{"Service"},
47 }`,
};

for (const [format, text] of Object.entries(FORMATS)) {
  test(`imports ${format}`, async ({ page }) => {
    await importOrder(page, text);
    await expectRules(page, 'First', ['Namespace', 'Secret']);
    await expectRules(page, 'Last', ['Service']);
  });
}

test('a bad order file gets its line, and the rules stay', async ({ page }) => {
  await button(page, 'Import').click();
  await dialog(page).locator('input[type=file]').setInputFiles(file('order.yaml', 'first:\n- Secret\n- 3\n'));
  await expect(dialog(page)).toContainText('order.yaml, line 3: Expected');
  await expect(button(page, 'Replace the rules')).toBeDisabled();
  await button(page, 'Cancel').click();
  await expectRules(page, 'First', ['Any kind', 'Cluster', 'ClusterClass']);
});
