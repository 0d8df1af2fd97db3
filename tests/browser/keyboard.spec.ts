import { readFileSync } from 'node:fs';
import {
  button,
  cards,
  details,
  dialog,
  example,
  expect,
  expectKinds,
  expectRules,
  load,
  notice,
  select,
  tab,
  test,
  verdict,
} from './support';

const announced = (page) => page.locator('.messages > .visually-hidden');
const focusIn = (scope) => scope.locator(':focus');

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Presses Tab until it reaches the target. Every stop on the way has to show that it has the focus. */
async function tabTo(page, target, key = 'Tab') {
  await expect(target).toBeAttached();
  for (let stops = 0; stops < 40; stops++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press(key);
    const unmarked = await page.evaluate(() => {
      const active = document.activeElement;
      const { outlineStyle } = getComputedStyle(active.closest('.select, .search:has(input:focus)') ?? active);
      return outlineStyle === 'none' ? active.outerHTML.slice(0, 100) : undefined;
    });
    expect(unmarked).toBeUndefined();
  }
  throw new Error(`Tab does not reach ${target}`);
}

async function activate(page, target, key?) {
  await tabTo(page, target, key);
  await page.keyboard.press('Enter');
}

async function downloaded(page, target) {
  await expect(target).toBeEnabled();
  const [file] = await Promise.all([page.waitForEvent('download'), activate(page, target)]);
  return readFileSync(await file.path(), 'utf8');
}

async function openExample(page, title) {
  await activate(page, button(page, 'Skip to the start'));
  await expect(page.getByLabel('Manifests')).toBeFocused();
  await activate(page, page.getByRole('button', { name: title }));
  await expect(cards(page).first()).toBeVisible();
  await expect(page.locator('.verdict:focus-within')).toBeVisible();
}

test('a move is checked, and a fix tried, by keyboard alone', async ({ page }) => {
  await openExample(page, 'A left-behind credential');
  await expect(verdict(page)).toContainText('1 needed but left behind');
  await press(page, 'F6');
  await expect(tab(page, 'Findings')).toBeFocused();
  await activate(page, button(page, 'Try it').first());
  await expect(verdict(page)).toContainText('no problem found');
  await expect(focusIn(details(page))).toBeVisible();

  await press(page, 'Shift+F6', 'PageDown', 'Enter');
  await expect(page.locator('.react-flow__node:focus')).toHaveAttribute('aria-label', /Group 2/);
  await expect(details(page)).toContainText('moves because');
  // All the cards are one stop, which remembers its place.
  await press(page, 'Tab');
  await expect(page.locator('.react-flow__node:focus')).toHaveCount(0);
  await press(page, 'Shift+Tab');
  await expect(page.locator('.react-flow__node:focus .selected')).toBeVisible();
  await press(page, '/', 'Escape');
  await expect(page.locator('.react-flow__node:focus .selected')).toBeVisible();
  await press(page, 'End');
  await expect(page.locator('.react-flow__node:focus')).toHaveAttribute('aria-label', /Not moved/);

  await activate(page, button(page, 'Step through'));
  await expect(button(page, 'Play')).toBeFocused();
  await press(page, 'Escape');
  await expect(button(page, 'Step through')).toBeFocused();
});

test('cards and rules are reordered and exported by keyboard alone, and each move is announced', async ({ page }) => {
  await openExample(page, 'A cluster on AWS');
  await tabTo(page, cards(page).first());
  await press(page, 'Space', 'ArrowRight', 'Space');
  await expectKinds(page, 'Group 1', ['ClusterResourceSet', 'Cluster', 'AWSClusterStaticIdentity']);
  await expect(announced(page)).toContainText('Cluster');
  await press(page, 'ControlOrMeta+z');
  await expect(announced(page)).toHaveText('Undone.');

  await press(page, 'Shift+F6');
  await tabTo(page, button(page, 'Move the rule Cluster'));
  await expect(page.locator('.card.lit .card-kind')).toHaveText(['Cluster']);
  await press(page, 'Space');
  await expect(page.getByText('Over Cluster,')).toBeAttached();
  // The sensor starts to listen in a timer, and timers fire in order.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  await press(page, 'ArrowDown');
  await expect(page.getByText('Over ClusterClass')).toBeAttached();
  await press(page, 'Space');
  await expect(page.getByText('Dropped in First, with weight −1.')).toBeAttached();
  await expectRules(page, 'First', ['Every core/v1 kind', 'ClusterClass', 'Cluster']);

  await press(page, 'Shift+F6');
  await activate(page, button(page, 'Export'));
  expect(await downloaded(page, button(page, 'Download'))).toMatch(/ClusterClass[\s\S]*Cluster\b/);
  await press(page, 'Escape');
  await expect(button(page, 'Export')).toBeFocused();
});

test('mutators are added, moved, removed and downloaded by keyboard alone', async ({ page }) => {
  await openExample(page, 'A cluster on AWS');
  await press(page, 'Shift+F6', 'ArrowLeft');
  const add = select(page, 'Add a step');
  await tabTo(page, add);
  for (const fields of [['first'], ['second', 'yes', 'Cluster']]) {
    // An arrow opens the list, and chooses nothing yet.
    await press(page, 'ArrowDown');
    await expect(page.locator('.mutators select:open')).toBeAttached();
    await press(page, 'ArrowDown', 'ArrowDown', 'Enter');
    await expect(page.getByRole('form').getByRole('textbox').first()).toBeFocused();
    for (const [at, text] of fields.entries()) {
      await tabTo(page, page.getByRole('form').getByRole('textbox').nth(at));
      await page.keyboard.type(text);
    }
    await press(page, 'Enter');
    await expect(add).toBeFocused();
  }
  await activate(page, button(page, 'Move step 2 up'), 'Shift+Tab');
  await expect(announced(page)).toContainText('is now step 1.');
  await expect(button(page, 'Move step 1 up')).toBeFocused();
  await activate(page, button(page, 'Edit step 2'));
  await expect(page.getByRole('form').getByRole('textbox').first()).toBeFocused();
  await press(page, 'Escape');
  await expect(page.getByRole('checkbox', { name: '2. ' })).toBeFocused();
  await activate(page, button(page, 'Remove step 2'));
  await expect(announced(page)).toContainText('Removed step 2');
  await expect(page.getByRole('checkbox', { name: '1. ' })).toBeFocused();
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('1 of 47 objects changed');
  const result = await downloaded(page, button(page, 'One YAML file'));
  expect(result).toContain('second:');
  expect(result).not.toContain('first:');
});

test('dialogs give the focus back', async ({ page }) => {
  await test.step('? opens the sheet, but not from a text field, and other shortcuts wait behind it', async () => {
    await page.getByLabel('Manifests').press('?');
    await expect(page.getByLabel('Manifests')).toHaveValue('?');
    await button(page, 'Remove the rule Cluster').press('Enter');
    await expect(button(page, 'ClusterClass')).toBeFocused();
    await press(page, '?');
    await expect(dialog(page)).toContainText(/Pick it up[\s\S]*Is predicted to own it/);
    const dashes = await dialog(page)
      .locator('.edge > :first-child')
      .evaluateAll((lines) =>
        lines.map((line) => getComputedStyle(line)).map((style) => style.strokeDasharray + style.strokeWidth),
      );
    expect(new Set(dashes).size, 'each line has a look of its own').toBe(8);
    await press(page, 'ControlOrMeta+z', 'Escape');
    await expect(button(page, 'ClusterClass')).toBeFocused();
    await expectRules(page, 'First', ['Every core/v1 kind', 'ClusterClass']);
  });

  await test.step('the focus stays with a preset that is renamed or deleted', async () => {
    await button(page, 'Presets').press('Enter');
    await expect(page.getByLabel('Name for the current order')).toBeFocused();
    await press(page, 'ControlOrMeta+a');
    await page.keyboard.type('mine\n');
    await activate(page, button(page, 'Rename mine'));
    await press(page, 'Escape');
    await expect(button(page, 'Rename mine')).toBeFocused();
    await press(page, 'Enter', 'End', '2', 'Enter');
    await expect(button(page, 'Rename mine2')).toBeFocused();
    await activate(page, button(page, 'Delete mine2'));
    await expect(button(page, 'Bring it back')).toBeFocused();
    await press(page, 'Enter');
    await expect(button(page, 'Use mine2')).toBeFocused();
  });
});

test('the focus outlives a button that is used up, a notice and the last source', async ({ page }) => {
  await load(page, example('aws-cluster'));
  await button(page, 'Clean up').press('Enter');
  await expect(button(page, 'Clean up')).toBeDisabled();
  await expect(button(page, 'Clean up')).toBeFocused();
  await press(page, 'F6', 'F6', 'F6');
  await expect(button(notice(page), 'Bring back')).toBeFocused();
  await activate(page, button(page, 'Dismiss'));
  await expect(tab(page, 'Findings')).toBeFocused();

  await page.locator('.inputs-button').press('Enter');
  await activate(page, button(page, 'Remove aws-cluster.yaml'));
  await expect(focusIn(dialog(page))).toBeVisible();
  await press(page, 'Escape');
  await expect(select(page, 'Order')).toBeFocused();
});

test('on a narrow screen the focus follows to the pane that is shown', async ({ page }) => {
  await page.setViewportSize({ width: 768, height: 900 });
  await load(page, example('left-behind-credential'));
  await page.getByRole('button', { name: '1 needed but left behind' }).press('Enter');
  await expect(tab(page, 'Findings')).toBeFocused();
  await button(page, 'Skip to the rules').press('Enter');
  await expect(tab(page, 'Rules')).toBeFocused();
});

test('with reduced motion, nothing glides while a card or a rule is moved', async ({ page }) => {
  await load(page, example('aws-cluster'));
  const glidesDuringMoves = async () => {
    await page.evaluate(() => {
      window.glides = 0;
      document.ontransitionrun = () => window.glides++;
    });
    await cards(page).first().press('Space');
    await press(page, 'ArrowRight');
    await expect(page.locator('.caption .prose').first()).toBeVisible();
    await press(page, 'Escape');
    await button(page, 'Move the rule Cluster').hover();
    await page.mouse.down();
    await button(page, 'Move the rule ClusterClass').hover({ force: true });
    await page.mouse.move(30, (await button(page, 'Add a kind or selector to First').boundingBox()).y - 15, {
      steps: 4,
    });
    await expect(page.getByText('Over ClusterClass')).toBeAttached();
    await press(page, 'Escape');
    await page.mouse.up();
    return page.evaluate(() => window.glides);
  };
  await page.emulateMedia({ reducedMotion: 'reduce' });
  expect(await glidesDuringMoves()).toBe(0);
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  expect(await glidesDuringMoves()).toBeGreaterThan(0);
});
