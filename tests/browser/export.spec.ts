import {
  button,
  card,
  dialog,
  download,
  example,
  expect,
  expectRules,
  importOrder,
  load,
  loadObjects,
  object,
  removeInputs,
  select,
  tab,
  test,
} from './support';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const target = (page, name) => page.getByRole('radio', { name });
const preview = (page) => page.getByRole('region', { name: 'Preview' });

const FORMATS = [
  ['KindOrder YAML', 'kindorder.yaml', 'kind: KindOrder'],
  ['KindOrder JSON', 'kindorder.json', '"kind": "KindOrder"'],
  ['Go, for Flux', 'reconcile_order.go', 'ssa.ReconcileOrder'],
  ['Kustomize sortOptions', 'sort-options.yaml', 'orderFirst'],
  ['Velero flag', 'velero-flag.txt', '--restore-resource-priorities'],
  ['Argo CD sync waves', 'manifests-with-waves.yaml', 'argocd.argoproj.io/sync-wave'],
  ['Manifests in order', 'manifests.yaml', 'kind: Namespace'],
];

test('each format is previewed, copied and downloaded', async ({ page }) => {
  await load(page, example('web-shop'));
  await button(page, 'Export').click();
  for (const [title, fileName, telltale] of FORMATS) {
    await target(page, title).check();
    await expect(preview(page)).toContainText(telltale);
    const { name, text } = await download(page);
    expect(name).toBe(fileName);
    expect(text).toContain(telltale);
    await button(page, 'Copy').click();
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(text);
  }
});

test('with nothing loaded the KindOrder is exported, and imports again', async ({ page }) => {
  await button(page, 'Export').click();
  await expect(target(page, 'KindOrder YAML')).toBeChecked();
  await expect(target(page, 'Manifests in order')).toBeDisabled();
  const { text } = await download(page);
  await page.keyboard.press('Escape');
  await select(page, 'Order').selectOption('helm');
  await importOrder(page, text);
  await expectRules(page, 'First', ['Every core/v1 kind', 'Cluster', 'ClusterClass']);
});

test('an export says what it holds and what it loses', async ({ page }) => {
  await test.step('an export says how many objects would land elsewhere', async () => {
    await load(page, example('aws-cluster'));
    await button(page, 'Export').click();
    await target(page, 'Kustomize sortOptions').check();
    await expect(dialog(page)).toContainText(/\d+ of 47 objects would land elsewhere/);
  });

  await removeInputs(page);

  await test.step('exported manifests hold Secret values, and their preview does not', async () => {
    await loadObjects(page, [{ ...object('Secret', 'login'), stringData: { password: 'swordfish' } }]);
    await button(page, 'Export').click();
    await target(page, 'Manifests in order').check();
    await expect(preview(page)).toContainText('password: ••••');
    expect((await download(page)).text).toContain('password: swordfish');
  });

  await button(page, 'Close').click();

  await test.step("a Secret's manifest shows its keys and masks its values", async () => {
    await card(page, 'Secret login').click();
    await tab(page, 'Manifest').click();
    await expect(page.getByLabel('The object as YAML')).toContainText('password: ••••');
    expect(await page.content()).not.toContain('swordfish');
  });
});
