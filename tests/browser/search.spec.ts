import { fleet } from './fleet';
import {
  button,
  card,
  cards,
  details,
  drag,
  expect,
  expectKinds,
  loadObjects,
  notice,
  select,
  test,
  viewportOf,
} from './support';

const options = (page, name) => page.getByRole('listbox', { name }).getByRole('option');
const chosenRow = (page) => page.getByRole('listbox', { name: 'Sequence' }).getByRole('option', { selected: true });

async function filterTo(page, name) {
  await page.getByRole('button', { name: /^Filter:/ }).click();
  await select(page, 'Find a Cluster').fill(name);
  await page.keyboard.press('Enter');
  await expect(button(page, `Filter: ${name}`)).toBeVisible();
}

async function choose(page, query) {
  await select(page, 'Search').fill(query);
  await page.keyboard.press('Enter');
}

test.beforeEach(({ page }) => loadObjects(page, fleet(300)));

test('objects are searched for and listed', async ({ page }) => {
  await test.step('a search lights up cards, and opens a stack at the chosen object', async () => {
    await page.keyboard.press('/');
    await page.keyboard.type('pool=green c127');
    await expect(page.getByText('10 matches.')).toBeVisible();
    await expect(page.locator('.card.lit')).toHaveText([/10 found.*Machine/]);
    // Without a frame between the two, as on a busy machine.
    await select(page, 'Search').evaluate(async (field) => {
      for (const key of ['ArrowDown', 'Enter'])
        await field.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
    });
    await expect(card(page, 'Machine c1271-green')).toBeInViewport();
    await expect(details(page)).toContainText('Step 1,444 of 1,500');
    await page.keyboard.press('Escape');
    await expect(page.locator('.card.lit')).toHaveCount(0);
  });

  await test.step('only arrow and page keys move the mark, which stops at the ends', async () => {
    const marked = page.getByRole('listbox', { name: 'Matches' }).getByRole('option', { selected: true });
    await select(page, 'Search').fill('reen');
    await options(page, 'Matches').nth(3).hover();
    for (const [key, name] of [
      ['ArrowUp', 'c1000'],
      ['PageDown', 'c1010'],
      ['ArrowDown', 'c1011'],
      ['End', 'c1011'],
      ['Home', 'c1011'],
      ['g', 'c1000'],
    ]) {
      await page.keyboard.press(key);
      await expect(marked).toContainText(name);
    }
    await expect(select(page, 'Search')).toHaveValue('green');
    await expect(select(page, 'Search')).toHaveAttribute('aria-activedescendant', await marked.getAttribute('id'));
  });

  await test.step('the last of many results can be reached', async () => {
    await select(page, 'Search').fill('machine');
    await expect(page.getByText('900 matches.')).toBeVisible();
    await page.getByRole('listbox', { name: 'Matches' }).evaluate((list) => list.scrollTo(0, list.scrollHeight));
    await options(page, 'Matches').filter({ hasText: 'c1299-green' }).click();
    await expect(card(page, 'Machine c1299-green')).toBeInViewport();
  });

  await button(page, 'Clear the search').click();

  await test.step('the list has every object, by keyboard, and shares the selection', async () => {
    await button(page, 'List').click();
    await options(page, 'Sequence').first().click();
    await page.keyboard.press('End');
    await page.keyboard.press('ArrowUp');
    await expect(chosenRow(page)).toHaveAccessibleName(/^Machine c1299-blue in fleet, Group 3, step 1,499/);
    await expect(details(page)).toContainText('Step 1,499 of 1,500');
    expect(await options(page, 'Sequence').count()).toBeLessThan(60);
    await choose(page, 'c1100-set');
    await expect(chosenRow(page)).toContainText('c1100-set');
    await expect(chosenRow(page)).toBeInViewport();
    await button(page, 'Canvas').click();
    await expect(card(page, 'MachineSet c1100-set').locator('.selected')).toBeInViewport();
  });
});

test('the plan is filtered to one Cluster', async ({ page }) => {
  await test.step('a filter counts what it hides, keeps the steps, and drops in the whole lane', async () => {
    await filterTo(page, 'c1250');
    await expect(page.getByText('5 objects shown, 1,495 hidden.')).toBeVisible();
    await expect(card(page, 'Cluster c1250')).toHaveAttribute('aria-label', /step 251,/);
    await drag(page, card(page, 'MachineSet'), card(page, 'Secret'));
    await expectKinds(page, 'Group 2', ['MachineSet', 'Secret']);
    await button(page, 'Show all').click();
    await expect(card(page, 'MachineSet, stack of 300')).toHaveAttribute('aria-label', /step 301–600,/);
  });

  await button(page, 'Undo').click();

  await test.step('asking for a hidden object lifts the filter', async () => {
    await filterTo(page, 'c1250');
    await card(page, 'Cluster c1250').click();
    await details(page).getByRole('button', { name: 'MachineSet c1250-set' }).first().click();
    await expect(button(page, 'Filter: c1250')).toBeVisible();
    await page.getByRole('tab', { name: /Findings/ }).click();
    await page.locator('.finding-head').first().click();
    await expect(notice(page).filter({ hasText: 'outside Cluster c1250' })).toBeVisible();
    await expect(button(page, 'Filter: All Clusters')).toBeVisible();
    await button(page, 'Filter again').click();
    await card(page, 'Cluster c1250').click();
    await details(page).getByText('Cluster c1249').click();
    await expect(details(page)).toContainText('Step 250 of 1,500');
  });
});

test('the minimap marks findings, and moves to cards that are not mounted', async ({ page }) => {
  await choose(page, 'c1000');
  await expect(card(page, 'Cluster c1000')).toBeVisible();
  await choose(page, 'c1000-kubeconfig');
  await expect(card(page, 'Secret c1000-kubeconfig')).toBeInViewport();
  await page.getByTitle('Back to the top').click();
  await expect(card(page, 'Machine, stack')).toHaveCount(0);
  const map = page.getByRole('img', { name: /Minimap/ });
  await button(page, 'Clear the search').click();
  await expect(map.locator('[data-mark=error]')).toHaveAttribute('d', /^M/);
  const { x, y, height } = await map.boundingBox();
  await page.mouse.move(x + 10, y + height - 2);
  await page.mouse.down();
  await expect(card(page, 'Machine, stack')).toBeInViewport();
  await page.mouse.move(x + 10, y, { steps: 4 });
  await page.mouse.up();
  await expect(cards(page).first()).toBeInViewport();
  expect((await viewportOf(page)).y).toBeCloseTo(0);
});
