import { gzipSync } from 'node:zlib';
import { button, dialog, expect, expectRules, select, test } from './support';

test('the first screen is small', async ({ page }) => {
  await test.step('the first screen fetches at most 150 kB gzipped, and no worker', async () => {
    const urls = new Set();
    page.context().on('request', (request) => urls.add(request.url()));
    await page.reload({ waitUntil: 'networkidle' });
    await expect(page.getByLabel('Manifests')).toBeVisible();
    await expectRules(page, 'First', ['Every core/v1 kind', 'Cluster', 'ClusterClass']);
    // Fetched again, since the browser does not keep every body.
    const sizes = Array.from(urls, async (url) => gzipSync(await (await page.request.get(url)).body()).length);
    const total = (await Promise.all(sizes)).reduce((sum, size) => sum + size, 0);
    expect(total).toBeGreaterThan(50_000);
    expect(total).toBeLessThanOrEqual(150_000);
    expect(page.workers()).toEqual([]);
  });

  await test.step('the worker starts when the first screen needs it', async () => {
    await expect(select(page, 'Order')).toHaveValue('clusterctl');
    await button(page, 'Export').click();
    await expect(dialog(page)).toContainText('kind: KindOrder');
  });
});
