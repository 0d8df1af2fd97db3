// Playwright needs a Firefox of its own making, so Puppeteer drives the installed one over WebDriver BiDi.
import { availableParallelism } from 'node:os';
import { expect, test } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { findOnPath } from '../../scripts/programs.mjs';
import { LARGE_VERDICT, largeDump, watchWorkers } from './largeDump';

const executablePath = findOnPath('firefox-esr', 'firefox');

test('the main journeys work in Firefox', async ({ baseURL }, testInfo) => {
  test.skip(!executablePath, 'PATH has no firefox');
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath,
    defaultViewport: { width: 1500, height: 880 },
    // So that it calls no service of its own, and no card is measured while it glides.
    extraPrefsFirefox: { 'network.dns.disabled': true, 'ui.prefersReducedMotion': 1 },
  });
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    const textOf = (selector) => page.evaluate((one) => document.querySelector(one)?.textContent ?? '', selector);
    const expectText = (selector, text) => expect.poll(() => textOf(selector)).toContain(text);
    const press = (name) =>
      page.locator(`::-p-xpath(//button[starts-with(normalize-space(), "${name}") or @aria-label="${name}"])`).click();

    await test.step('a preset opens, and a fix is tried', async () => {
      await page.goto(`${baseURL}?preset=clusterctl-secrets`);
      await press('A left-behind credential');
      await expectText('.verdict', 'left behind');
      await press('Try');
      await expectText('.verdict', 'no problem found');
      await expectText('.verdict', '1 fix not yet run');
    });

    await test.step('the page can no longer connect, even to its host', async () => {
      const reaches = () => fetch('presets/index.json').then(Boolean, () => false);
      expect(errors).toEqual([]);
      expect(await page.evaluate(reaches)).toBe(false);
    });

    await test.step('a card is dragged, and the order is exported', async () => {
      const centreOf = async (kind) => {
        const card = await page.waitForSelector(
          `.react-flow__node[aria-label^="${kind},"], .react-flow__node[aria-label^="${kind} "]`,
        );
        const { x, y, width, height } = await card.boundingBox();
        return [x + width / 2, y + height / 2];
      };
      const [from, to] = [await centreOf('AzureClusterIdentity'), await centreOf('Cluster')];
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to, { steps: 8 });
      await page.mouse.up();
      await expectText('.rule-list[aria-label=First]', 'AzureClusterIdentity');
      await press('Export');
      await expectText('dialog', '- AzureClusterIdentity');
      await press('Close');
    });

    await test.step('jq runs', async () => {
      await press('Mutators');
      await page.select('select[aria-label="Add a step"]', 'jq');
      await page.type('.step-form textarea', '.spec.paused = true');
      await page.click('.step-form [type=submit]');
      await expectText('[aria-label=Steps]', 'Changes');
    });

    await test.step('a link opens as the same plan, outlasts a reload, and Back leaves it', async () => {
      await press('Share');
      await page.locator('dialog [type=checkbox]').click();
      await expectText('dialog', 'objects:');
      await page.$eval('input[aria-label=Link]', ({ value }) => location.assign(value));
      await expectText('main', 'This is a shared plan.');
      await page.reload();
      await expectText('.verdict', '1 fix not yet run');
      await page.evaluate(() => history.back());
      await expectText('main', 'Your choices are kept');
    });

    await test.step('a large dump is read by a pool of workers', async () => {
      await page.evaluateOnNewDocument(watchWorkers);
      await page.reload();
      await (await page.waitForSelector('.intake input[type=file]')).uploadFile(largeDump(testInfo, 'yaml'));
      await expect.poll(() => textOf('.verdict')).toContain(LARGE_VERDICT);
      const { started, errors: failures } = await page.evaluate(() => window.workers);
      expect(failures).toEqual([]);
      expect(started).toBeGreaterThan(availableParallelism() > 1 ? 2 : 0);
    });
    expect(errors.filter((message) => !message.includes('presets/index.json'))).toEqual([]);
  } finally {
    await browser.close();
  }
});
