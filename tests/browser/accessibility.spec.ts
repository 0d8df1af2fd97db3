import { expectAccessible } from './axe';
import { button, card, details, dialog, example, expect, load, tab, test } from './support';

for (const colorScheme of ['light', 'dark']) {
  test.describe(colorScheme, () => {
    // Contrast measured during a transition means nothing.
    test.use({ colorScheme, reducedMotion: 'reduce' });
    test.slow();

    test('the first screen and the plan pass axe', async ({ page }) => {
      await expectAccessible(page, 'first screen');
      await load(page, example('aws-cluster'));
      await expectAccessible(page, 'plan');
      await card(page, 'Secret, stack of 5').click();
      await expect(details(page)).toContainText('moves because');
      await button(page, 'Add a kind or selector to Last').click();
      await expectAccessible(page, 'selection and rule form');
      await tab(page, 'YAML').click();
      await tab(page, 'Manifest').click();
      await expect(page.getByRole('textbox', { name: 'KindOrder' })).toBeVisible();
      await expectAccessible(page, 'YAML and manifest');
    });

    test('the dialogs pass axe', async ({ page }) => {
      await load(page, example('aws-cluster'));
      for (const [opener, text] of [
        [/^Sources/, 'aws-cluster.yaml'],
        [/^Import$/, 'sortOptions'],
        [/^Presets$/, 'this browser'],
        [/^Compare$/, 'Group 1'],
        [/^Export$/, 'kind: KindOrder'],
      ]) {
        await page.getByRole('button', { name: opener }).click();
        await expect(dialog(page)).toContainText(text);
        await expectAccessible(page, opener.source);
        await button(page, 'Close').click();
      }
    });
  });
}
