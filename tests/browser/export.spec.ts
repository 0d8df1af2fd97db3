import {
  button,
  dialog,
  download,
  example,
  expect,
  expectRules,
  importOrder,
  load,
  loadObjects,
  object,
  select,
  test,
} from './support';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const target = (page, name) => page.getByRole('radio', { name });
const preview = (page) => page.getByRole('region', { name: 'Preview' });

for (const [title, fileName, telltale] of [
  ['KindOrder YAML', 'kindorder.yaml', 'kind: KindOrder'],
  ['KindOrder JSON', 'kindorder.json', '"kind": "KindOrder"'],
  ['Go, for Flux', 'reconcile_order.go', 'ssa.ReconcileOrder'],
  ['Kustomize sortOptions', 'sort-options.yaml', 'orderFirst'],
  ['Velero flag', 'velero-flag.txt', '--restore-resource-priorities'],
  ['Argo CD sync waves', 'manifests-with-waves.yaml', 'argocd.argoproj.io/sync-wave'],
  ['Manifests in order', 'manifests.yaml', 'kind: Namespace'],
]) {
  test(`${title} is previewed, copied and downloaded`, async ({ page }) => {
    await load(page, example('web-shop'));
    await button(page, 'Export').click();
    await target(page, title).check();
    await expect(preview(page)).toContainText(telltale);
    const { name, text } = await download(page);
    expect(name).toBe(fileName);
    expect(text).toContain(telltale);
    await button(page, 'Copy').click();
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(text);
  });
}

test('with nothing loaded the KindOrder is exported, and imports again', async ({ page }) => {
  await button(page, 'Export').click();
  await expect(target(page, 'KindOrder YAML')).toBeChecked();
  await expect(target(page, 'Manifests in order')).toBeDisabled();
  const { text } = await download(page);
  await page.keyboard.press('Escape');
  await select(page, 'Order').selectOption('helm');
  await importOrder(page, text);
  await expectRules(page, 'First', ['Any kind', 'Cluster', 'ClusterClass']);
});

test('an export says how many objects would land elsewhere', async ({ page }) => {
  await load(page, example('aws-cluster'));
  await button(page, 'Export').click();
  await target(page, 'Kustomize sortOptions').check();
  await expect(dialog(page)).toContainText(/\d+ of 47 objects would land elsewhere/);
});

test('exported manifests hold Secret values, and their preview does not', async ({ page }) => {
  await loadObjects(page, [{ ...object('Secret', 'login'), stringData: { password: 'swordfish' } }]);
  await button(page, 'Export').click();
  await target(page, 'Manifests in order').check();
  await expect(preview(page)).toContainText('password: ••••');
  expect((await download(page)).text).toContain('password: swordfish');
});
