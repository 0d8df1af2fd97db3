import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { LARGE_VERDICT, largeDump } from './largeDump';
import { button, example, load, removeInputs, verdict } from './support';

test.skip(availableParallelism() < 2, 'One core has no pool.');

/** Counts the answers that the pool gives to the engine's worker. With `holds`, they never reach the engine. */
function watchPool(holds) {
  self.answers = 0;
  self.MessageChannel = class extends MessageChannel {
    onAnswer = this.port1.addEventListener('message', (event) => {
      if (event.data) self.answers++;
      if (holds) event.stopImmediatePropagation();
    });
  };
}

async function engineOf(page, url) {
  await page.goto(url);
  await load(page, example('web-shop'));
  expect(page.workers().length).toBe(1);
  await removeInputs(page);
  return page.workers()[0];
}

for (const [name, url] of [
  ['the site', './'],
  ['moveorder.html', pathToFileURL('dist/site/moveorder.html').href],
]) {
  test(`${name} reads a large dump with workers, which end afterwards`, async ({ page }, testInfo) => {
    const engine = await engineOf(page, url);
    await engine.evaluate(watchPool, false);
    await load(page, largeDump(testInfo, 'yaml'));
    await expect(verdict(page)).toContainText(LARGE_VERDICT);
    expect(await engine.evaluate(() => self.answers)).toBeGreaterThan(64);
    await expect.poll(() => page.workers().length).toBe(1);
  });
}

test('cancelling ends the workers, and a large dump in JSON needs none', async ({ page }, testInfo) => {
  const engine = await engineOf(page, './');
  await engine.evaluate(watchPool, true);
  await page.locator('.intake input[type=file]').first().setInputFiles(largeDump(testInfo, 'yaml'));
  await expect.poll(() => page.workers().length).toBeGreaterThan(2);
  const started = page.workers();
  await expect(page.getByText('You last used')).toBeHidden();
  await button(page, 'Cancel').click();
  await expect.poll(() => page.workers().filter((one) => started.includes(one))).toEqual([]);

  await load(page, largeDump(testInfo, 'json'));
  await expect(verdict(page)).toContainText(LARGE_VERDICT);
  expect(page.workers().length).toBe(1);
});
