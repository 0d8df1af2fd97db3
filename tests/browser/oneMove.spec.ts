import { readFileSync } from 'node:fs';
import { button, cluster, example, expect, load, loadObjects, select, test } from './support';

test('two dumps that are dropped together, or swapped, raise a question that a button answers', async ({ page }) => {
  const alert = page.getByRole('alert');
  await load(page, [example('interrupted-source'), example('interrupted-target')]);
  await expect(alert).toContainText('Which cluster is the source');
  await button(alert, 'interrupted-source.yaml is the target').click();
  await expect(alert).toContainText('swapped?');
  await button(alert, 'Swap them').click();
  await expect(alert).toContainText('You can only go on');

  await test.step('a picture names both sides', async () => {
    await button(page, 'Share').click();
    const [saved] = await Promise.all([page.waitForEvent('download'), button(page.getByRole('dialog'), 'SVG').click()]);
    expect(readFileSync(await saved.path(), 'utf8')).toMatch(/>Source<.*-source\.yaml.*>Target<.*-target\.yaml/s);
  });
});

test('a Cluster that is chosen among all namespaces moves without its namesake', async ({ page }) => {
  const namespace = select(page.getByRole('main'), 'Namespace');
  await loadObjects(page, [cluster('a', 'east'), cluster('b', 'east'), cluster('a', 'west'), cluster('b', 'west')]);
  await namespace.selectOption({ label: 'All namespaces' });
  await button(page, 'Filter: All Clusters').click();
  await page.getByRole('listbox').getByRole('option', { name: 'b west' }).click();
  await button(page, 'Move only this Cluster').click();
  const chosen = page.getByRole('region', { name: 'Chosen Clusters' });
  await expect(chosen).toContainText(/-n west.*--cluster b/);
  await button(page, 'Undo').click();
  await expect(namespace.locator(':checked')).toHaveText('All namespaces');
  await expect(chosen).toBeHidden();
});
