import { fleet } from './fleet';
import {
  button,
  card,
  cluster,
  dialog,
  documents,
  expect,
  file,
  loadObjects,
  notice,
  paste,
  select,
  test,
  verdict,
} from './support';

const message = (page, text) => notice(page).filter({ hasText: text });
const pick = async (page, name) => {
  await page.locator('.inputs-button').click();
  await page
    .locator('input[type=file]')
    .first()
    .setInputFiles(file(name, documents([cluster('second')])));
};

/** Has every worker ignore any call whose name or arguments contain the word. */
async function hangOn(page, word) {
  const trap = `addEventListener('message', (event) => {
    if (JSON.stringify(event.data).includes('${word}')) event.stopImmediatePropagation();
  });`;
  await page.route('**/engine.worker*.js', (route) =>
    route.fulfill({
      contentType: 'text/javascript',
      body: `import script from '${route.request().url()}?whole'; export default ${JSON.stringify(trap)} + script;`,
    }),
  );
}

test('the worker is replaced without loss', async ({ page }) => {
  await test.step('reading can be cancelled, and earlier work stays', async () => {
    await hangOn(page, 'endless.yaml');
    await loadObjects(page, [cluster('first')]);
    await select(page, 'Order').selectOption('clusterctl-secrets');
    await pick(page, 'endless.yaml');
    await expect(page.getByRole('progressbar', { name: 'Reading endless.yaml' })).toBeVisible();
    await button(page, 'Cancel').click();
    await expect(message(page, 'Cancelled')).toBeVisible();
    await expect(page.locator('.inputs-button')).not.toContainText('+1');
    await expect(select(page, 'Order')).toHaveValue('clusterctl-secrets');
    await button(page, 'Export').click();
    await expect(dialog(page)).toContainText('ConfigMap');
  });

  await button(page, 'Close').click();
  await expect.poll(() => page.workers().length).toBe(1);

  await test.step('a worker that dies is restarted with its sources, and needs no network for that', async () => {
    await page.route('**/engine.worker*', (route) => route.abort());
    await page.workers()[0].evaluate(() => queueMicrotask(() => reportError(new Error('Broken'))));
    await expect(message(page, 'was restarted')).toBeVisible();
    await card(page, 'Cluster first').click();
    await expect(page.getByText('Step 1 of 1')).toBeVisible();
  });

  await test.step('so is one that ends without an error', async () => {
    await button(message(page, 'was restarted'), 'Dismiss').click();
    await page.workers()[0].evaluate(() => void setTimeout(close));
    await expect(message(page, 'was restarted')).toBeVisible();
  });
});

test('a paste of 20 MB never enters the page, and is read with progress', async ({ page }) => {
  const objects = fleet(400).map((one) => ({ ...one, padding: 'x'.repeat(10_000) }));
  await page.evaluate(() => {
    new MutationObserver(() => {
      if (document.querySelector('progress[value]')) window.sizeWhileReading ??= document.body.innerHTML.length;
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  await page.getByLabel('Manifests').focus();
  await paste(page, documents(objects));
  await expect(verdict(page)).toContainText('2,000 objects move', { timeout: 60_000 });
  expect(await page.evaluate(() => window.sizeWhileReading)).toBeLessThan(200_000);
});
