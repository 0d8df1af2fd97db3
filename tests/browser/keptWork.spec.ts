import {
  button,
  cards,
  cluster,
  dialog,
  documents,
  example,
  expect,
  expectRules,
  file,
  importOrder,
  load,
  notice,
  object,
  select,
  test,
  verdict,
} from './support';

test('no click loses text, rules or a preset', async ({ page }) => {
  await load(page, example('web-shop'));

  await test.step('Flux can be chosen for an app, which starts with its rules alone', async () => {
    await expect(select(page, 'Order').locator(':checked')).toHaveText('Flux (rules only)');
    await select(page, 'Order').selectOption('flux');
    await expect(select(page, 'Group by')).toHaveValue('flux');
  });

  await test.step('an editor asks before it closes', async () => {
    await page.locator('.inputs-button').click();
    await button(page, 'Edit web-shop.yaml').click();
    await page.locator('.cm-content').pressSequentially('# mine');
    await button(page, 'Close').click();
    await button(page, 'Keep editing').press('Enter');
    await expect(page.locator('.cm-content')).toBeFocused();
    for (const _ of [1, 2, 3]) await page.keyboard.press('Escape');
    await expect(page.locator('.cm-content')).toContainText('# mine');
    await button(page, 'Discard').click();
    await expect(dialog(page)).toBeHidden();
  });

  await test.step('a double click deletes one preset, and each can be brought back later', async () => {
    await button(page, 'Presets').click();
    for (const name of ['a', 'b', 'c']) {
      await page.getByLabel('Name for the current order').fill(name);
      await button(page, 'Save').click();
    }
    await button(page, 'Delete a').dblclick({ delay: 50 });
    await expect(dialog(page).getByRole('listitem')).toHaveCount(2);
    await button(page, 'Delete b').click();
    await button(page, 'Close').click();
    await importOrder(page, 'kind: KindOrder\nfirst: [Service]\n');
    await button(page, 'Presets').click();
    for (const _ of [1, 2]) await button(page, 'Bring it back').first().click();
    await expect(dialog(page).getByRole('listitem')).toHaveCount(3);
  });

  await test.step('using a preset offers the edited rules back', async () => {
    await button(page, 'Use a').click();
    await button(notice(page), 'Bring them back').click();
    await expectRules(page, 'First', ['Service']);
  });
});

test('a target is asked for after a reload, and leaves the plan room on a phone', async ({ page }) => {
  const source = file('old.json', documents([cluster('east'), cluster('west')]));
  const target = file('new.json', documents([object('ConfigMap', 'notes')]));
  const missing = page.getByRole('region', { name: 'Missing files' });

  await test.step('the verdict stays open until the target is back', async () => {
    await load(page, source);
    await page.locator('.target-slot input').setInputFiles(target);
    await expect(button(page, 'Remove the target')).toBeVisible();
    await page.reload();
    await load(page, source);
    await expect(verdict(page)).toContainText('the target is not loaded again');
    await missing.locator('input').setInputFiles(target);
    await expect(missing).toBeHidden();
    await expect(verdict(page)).not.toContainText('not loaded again');
  });

  await test.step('a link to one Cluster shows its plan under all the banners', async () => {
    await button(page, 'Filter: All Clusters').click();
    await page.getByRole('option', { name: /^east/ }).click();
    await button(page, 'Move only this Cluster').click();
    await button(page, 'Share').click();
    await dialog(page).getByRole('checkbox').check();
    await expect(dialog(page)).toContainText('objects:');
    await page.setViewportSize({ width: 390, height: 750 });
    await page.goto(await page.getByRole('textbox', { name: 'Link' }).inputValue());
    await expect(page.getByText('This is a shared plan.')).toBeVisible();
    await expect(cards(page).first()).toBeInViewport();
    await page.setViewportSize({ width: 1100, height: 360 });
    await page.locator('.plan-body').scrollIntoViewIfNeeded();
    expect((await page.locator('.plan-body').boundingBox()).height).toBeGreaterThanOrEqual(240);
  });
});
