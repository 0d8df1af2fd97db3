import { button, dialog, expect, expectRules, select, tab, test } from './support';

const ACME = 'title: Acme\ndescription: Widgets go first.\nfirst: [Widget]\ntieBreak: helm\nlanes: single\n';

test("a team's preset is opened, edited and saved whole, with nothing loaded", async ({ page }) => {
  await test.step('an address opens a file that the host has added', async () => {
    await page.route('**/presets/acme.yaml', (route) => route.fulfill({ body: ACME }));
    await page.goto('./?preset=acme');
    await expectRules(page, 'First', ['Widget']);
    await expect(select(page, 'Order')).toHaveValue('site:acme');
    await expect(select(page, 'Group by')).toHaveValue('single');
    await expect(page.getByText('Widgets go first.')).toBeVisible();
  });

  await test.step('the YAML tab applies what is taken out, and warns of a rule that can match nothing', async () => {
    await button(page, 'Presets').click();
    await button(page, 'Save').click();
    await button(page, 'Close').click();
    await tab(page, 'YAML').click();
    await expect(page.locator('.cm-content')).toContainText('lanes: single');
    await page.locator('.cm-content').fill('name: acme\nfirst: [Widget.acme.io]\n');
    await expect(page.getByRole('alert')).toContainText('Line 2: Widget.acme.io can match nothing');
    await expect(select(page, 'Group by')).toHaveValue('input');
    await tab(page, 'Rules').click();
    await expect(select(page, 'Ties')).toHaveValue('clusterctl');
  });

  await test.step('an overwritten preset can be had back', async () => {
    await button(page, 'Presets').click();
    await button(page, 'Overwrite').click();
    await expect(dialog(page).getByRole('listitem')).toContainText('lanes by the input');
    await button(page, 'Bring the earlier one back').click();
    await expect(dialog(page).getByRole('listitem')).toContainText('Single lane');
    await button(page, 'Close').click();
  });

  await test.step('an import without a tie-break asks for one', async () => {
    await button(page, 'Import').click();
    await page.getByLabel('Order to import').fill('var OrderFirst = []string{"Secret"}');
    await select(dialog(page), 'Ties').selectOption('tilt');
    await button(page, 'Replace the rules').click();
    await expect(dialog(page)).toBeHidden();
    await expect(select(page, 'Ties')).toHaveValue('tilt');
  });

  await test.step("editing one step keeps what is typed in another's form", async () => {
    await tab(page, 'Mutators').click();
    await select(page, 'Add a step').selectOption('copyStatus');
    await button(page, 'Add').dblclick();
    await select(page, 'Add a step').selectOption('jq');
    await page.getByLabel('Filter').last().fill('.typed');
    await button(page, 'Edit step 1').click();
    await expect(page.locator('.step-form')).toHaveCount(2);
    await expect(page.locator('.step-form textarea')).toHaveValue('.typed');
    await expect(tab(page, 'Mutators')).toHaveText('Mutators 1');
  });
});
