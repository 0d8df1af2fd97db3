// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are a template's placeholders
import {
  button,
  card,
  cluster,
  details,
  dialog,
  download,
  example,
  expect,
  expectRules,
  file,
  importOrder,
  load,
  loadObjects,
  object,
  ownedBy,
  removeInputs,
  select,
  test,
  verdict,
} from './support';

test('a left-behind credential is named, shown, fixed on trial and taken back', async ({ page }) => {
  await load(page, example('left-behind-credential'));
  await expect(verdict(page)).toContainText('1 needed but left behind');
  await expect(card(page, 'Secret ledger-sp')).toHaveAttribute('aria-label', /Not moved.*error: left behind/);
  await expect(details(page)).toContainText('kubectl -n payments label secret ledger-sp');

  await page.getByRole('button', { name: /error · left-behind/ }).click();
  await expect(page.locator('.card:not(.unlit) .card-kind')).toHaveText(['Secret', 'AzureClusterIdentity']);
  await expect(page.locator('.react-flow__edge [data-type="error"]')).toHaveCount(1);

  await button(page, 'Try it').first().click();
  await expect(verdict(page)).toContainText('no problem found');
  await expect(verdict(page)).toContainText('with 1 fix not yet run');
  await expect(card(page, 'Secret ledger-sp')).toHaveAttribute('aria-label', /Group 1/);
  await expect(page.locator('.card.unlit')).toHaveCount(0);

  await button(page, 'Export').click();
  await page.getByRole('radio', { name: 'Runbook' }).check();
  expect((await download(page)).text).toMatch(/## Run these first[\s\S]*label secret ledger-sp/);
  await page.keyboard.press('Escape');

  await button(page, 'Undo').click();
  await expect(verdict(page)).toContainText('1 needed but left behind');

  await test.step('between two panels at 1024 px the slider of the player is long enough to drag', async () => {
    await page.setViewportSize({ width: 1024, height: 768 });
    await button(page, 'Step through').click();
    // The phases take their room once the frames are there.
    await expect(page.locator('.player-caption')).not.toBeEmpty();
    expect((await page.getByRole('slider', { name: 'Step' }).boundingBox()).width).toBeGreaterThan(150);
  });
});

test('on a phone a count or a finding opens that finding, and a long list stops at its end', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  const a = cluster('a');
  const names = Array.from({ length: 500 }, (_, at) => `part-of-a-${at}`);
  const labels = { 'cluster.x-k8s.io/cluster-name': 'a' };
  await loadObjects(page, [
    a,
    object('Service', 'lb', { uid: 'lb', ...ownedBy(a) }),
    ...names.map((name) => object('Secret', name, { uid: name, labels })),
  ]);
  const shown = page.locator('.finding.shown');
  await button(verdict(page), '1 warning').click();
  await expect(shown.getByText('warning · abandoned')).toBeInViewport();

  await button(shown, 'Show all of it').first().click();
  const command = shown.locator('.command pre').first();
  await expect(command).toContainText('part-of-a-250 ');
  const cut = (pre) => [pre.scrollWidth - pre.clientWidth, pre.scrollHeight - pre.clientHeight];
  expect(await command.evaluate(cut)).toEqual([0, 0]);
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(700);

  await page.getByRole('button', { name: /error · garbage-collected/ }).click();
  await expect(shown.getByText('Service lb will be deleted')).toBeInViewport();
  await button(shown, 'Show it on the canvas').click();
  await expect(card(page, 'Service lb')).toBeInViewport();
});

test('the player pauses, creates, deletes in reverse, collects and unpauses', async ({ page }) => {
  const a = cluster('a');
  await loadObjects(page, [
    a,
    object('Secret', 's', { uid: 's', ...ownedBy(a) }),
    object('Service', 'lb', { uid: 'lb', ...ownedBy(a) }),
  ]);
  await card(page, 'Service lb').click();
  await expect(details(page)).toContainText('lost, in neither cluster');
  await button(page, 'Step through').click();
  for (const [caption, places] of [
    ['Pause 1 Cluster', []],
    ['Create Cluster a', ['Cluster copied']],
    ['Create Secret s', ['Cluster copied', 'Secret copied']],
    ['Delete Secret s', ['Cluster copied', 'Secret moved']],
    ['Delete Cluster a', ['Cluster moved', 'Secret moved']],
    ['garbage collector deletes 1 object', ['Service lost', 'Cluster moved', 'Secret moved']],
    ['Unpause 1 Cluster', ['Service lost', 'Cluster moved', 'Secret moved']],
  ]) {
    await expect(page.getByRole('region', { name: 'Player' })).toContainText(caption);
    await expect(page.locator('.card:has(.card-where)')).toHaveText(
      places.map((place) => new RegExp(`${place.replace(' ', '.*')}$`)),
    );
    await button(page, 'Next step').click();
  }
  await button(page, 'Play').click();
  await expect(page.getByRole('slider', { name: 'Step' })).toHaveValue('2');
  await button(page, 'Close the player').click();
  await expect(page.locator('.card-tag')).toHaveCount(0);
});

test('a suggested order is previewed, removes the hazards, and Compare says so', async ({ page }) => {
  await load(page, example('web-shop'));
  await select(page, 'Order').selectOption('tilt');
  await importOrder(page, 'first: [IngressClass]');
  await expect(verdict(page)).toContainText('1 error');

  await button(page, 'Compare').click();
  await expect(dialog(page)).toContainText(/Hazards only on this side.*before the Namespace/);
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Suggest an order' }).click();
  await expect(dialog(page)).toContainText('Add the rule Namespace');
  await expect(dialog(page).getByRole('list', { name: 'The right order' }).locator('.swapped')).toContainText(
    'Namespace',
  );
  await button(page, 'Use these rules').click();
  await expectRules(page, 'First', ['IngressClass', 'Namespace']);
  await expect(verdict(page)).toContainText('no problem found');
});

test('what is predicted or assumed can be changed', async ({ page }) => {
  await test.step('the assumed provider namespaces can be changed', async () => {
    const labels = { 'clusterctl.cluster.x-k8s.io/move': '' };
    await loadObjects(page, [cluster('a'), object('Secret', 'keys', { namespace: 'own-system', uid: 'k', labels })]);
    await expect(card(page, 'Secret keys, Not moved')).toBeVisible();
    await page.getByLabel('Provider namespaces').fill('own-system');
    await page.keyboard.press('Enter');
    await expect(card(page, 'Secret keys, Group 1')).toBeVisible();
  });

  await removeInputs(page);

  await test.step('a template is predicted, takes values, and can be left unpredicted', async () => {
    const head = (kind) => `apiVersion: cluster.x-k8s.io/v1beta2\nkind: ${kind}\nmetadata: {name: \${CLUSTER_NAME}}\n`;
    await load(
      page,
      file('template.yaml', `${head('Cluster')}---\n${head('MachinePool')}spec: {clusterName: \${CLUSTER_NAME}}\n`),
    );
    await expect(verdict(page)).toContainText('has no uids');
    await expect(verdict(page)).not.toContainText('no problem found');
    await card(page, 'MachinePool ${CLUSTER_NAME}, Group 2').hover();
    await expect(page.locator('.react-flow__edge .active[data-type="predicted"]')).toHaveCount(1);

    await page.getByText('1 placeholder').click();
    await page.getByLabel('CLUSTER_NAME', { exact: true }).fill('prod');
    await page.keyboard.press('Enter');
    await expect(card(page, 'MachinePool prod, Group 2')).toBeVisible();

    await page.getByLabel('Predict owners').uncheck();
    await expect(card(page, 'MachinePool prod, Not moved')).toBeVisible();
  });
});
