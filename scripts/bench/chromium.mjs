import { existsSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { preview } from 'vite';
import { requireBrowser } from '../browser.mjs';
import { movingClusters } from './live.mjs';
import { median } from './turns.mjs';

/** @typedef {import('@playwright/test').Page} Page */

const LONG = { timeout: 600_000 };
const FRAMES = 120;
const EDITS = 9;
/** For the reading that follows the first news, and for cards to cross. */
const SETTLE_MS = 4000;

/**
 * Runs one measurement in a browser of its own.
 * @template T
 * @param {(page: Page) => Promise<T>} measure
 * @param {import('vite').Plugin} [clusters] Serves the clusters that the page is opened on.
 */
async function inFreshBrowser(measure, clusters) {
  const browser = await chromium.launch({ executablePath: requireBrowser() });
  const server = await preview({ preview: { port: 0 }, plugins: [clusters] });
  try {
    const page = await browser.newPage({ viewport: { width: 1700, height: 880 } });
    const url = server.resolvedUrls?.local[0] ?? '';
    await (clusters ? page.goto(`${url}#clusters=bench`) : page.goto(url, { waitUntil: 'networkidle' }));
    return await measure(page);
  } finally {
    await browser.close();
    await server.close();
  }
}

/** The peak so far of the page's process, workers included. Linux only. @param {Page} page */
async function peakMegabytesOf(page) {
  const session = await page.context().browser()?.newBrowserCDPSession();
  const { processInfo = [] } = (await session?.send('SystemInfo.getProcessInfo')) ?? {};
  const peaks = processInfo
    .filter(({ type, id }) => type === 'renderer' && existsSync(`/proc/${id}/status`))
    .map(({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1]) / 1024);
  return peaks.length > 0 ? Math.max(...peaks) : Number.NaN;
}

/** js-yaml's `load` on the file's text, in a worker, and nothing else. @param {string} file */
export function bareParseInChromium(file) {
  const library = readFileSync('node_modules/js-yaml/dist/js-yaml.mjs', 'utf8');
  const source = `${library}\nonmessage = async ({ data }) => postMessage(load(await data.text()).items.length);`;
  return inFreshBrowser(async (page) => {
    await page.setContent('<input type="file">');
    await page.locator('input').setInputFiles(file);
    const milliseconds = await page.evaluate(async (code) => {
      const start = performance.now();
      const worker = new Worker(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })), { type: 'module' });
      worker.postMessage(document.querySelector('input')?.files?.[0]);
      await new Promise((resolve, reject) => Object.assign(worker, { onmessage: resolve, onerror: reject }));
      return performance.now() - start;
    }, source);
    return { milliseconds, peakMegabytes: await peakMegabytesOf(page) };
  });
}

/** From the key press to the frame that shows new weights: the median of undoing and redoing one edit. @param {Page} page */
async function editTime(page) {
  const weights = page.locator('.card-weight');
  const before = await weights.allTextContents();
  await page.locator('.rule').last().hover();
  await page
    .locator('.rule')
    .last()
    .getByRole('button', { name: /^Remove/ })
    .click();
  await page.waitForFunction(
    (old) => [...document.querySelectorAll('.card-weight')].map((one) => one.textContent).join() !== old,
    before.join(),
  );
  await page.mouse.move(0, 0);
  const times = await page.evaluate(async (edits) => {
    const shown = () => [...document.querySelectorAll('.card-weight')].map((one) => one.textContent).join();
    const all = [];
    for (let edit = 0; edit < edits; edit++) {
      await new Promise((resolve) => setTimeout(resolve, 500));
      const [old, start] = [shown(), performance.now()];
      document.dispatchEvent(new KeyboardEvent('keydown', { key: 'z', ctrlKey: true, shiftKey: edit % 2 === 1 }));
      do await new Promise(requestAnimationFrame);
      while (shown() === old);
      all.push(performance.now() - start);
    }
    return all;
  }, EDITS);
  return median(times);
}

/** Main-thread milliseconds for each frame of a gesture. @param {Page} page @param {(frame: number) => Promise<void>} step */
async function frameTime(page, step) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busy = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')?.value ?? 0;
  const start = await busy();
  for (let frame = 0; frame < FRAMES; frame++) {
    await step(frame);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  return (((await busy()) - start) * 1000) / FRAMES;
}

/** @param {Page} page */
async function gestureTimes(page) {
  const box = await page.locator('.react-flow__node[aria-label^="MachineDeployment"]').first().boundingBox();
  const [x, y] = [(box?.x ?? 0) + 40, (box?.y ?? 0) + 25];
  const swing = (/** @type {number} */ frame) => Math.sin((frame * 4 * Math.PI) / FRAMES);
  await page.mouse.move(x, y);
  await page.mouse.down();
  const drag = await frameTime(page, (frame) => page.mouse.move(x + 220 * swing(frame), y));
  await page.mouse.move(x, y);
  await page.mouse.up();
  await page.mouse.move(320, 500);
  const pan = await frameTime(page, (frame) => page.mouse.wheel(0, swing(frame) > 0 ? 8 : -8));
  return { drag, pan };
}

/**
 * From picking the file to the frame with a drawn plan whose verdict has findings. The page times itself, as it does for the
 * bare parse, since Playwright looks only twice a second.
 * @param {Page} page @param {string} file
 */
async function loadTime(page, file) {
  const timer = await page.evaluateHandle(() => ({
    time: new Promise((resolve) => {
      let start = 0;
      addEventListener('change', () => (start = performance.now()), { capture: true, once: true });
      const observer = new MutationObserver(() => {
        const verdict = document.querySelector('[aria-label=Verdict]')?.textContent ?? '';
        if (!document.querySelector('.react-flow__node') || !/left behind|warning|error/.test(verdict)) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
      });
      observer.observe(document.body, { childList: true, subtree: true });
    }),
  }));
  await page.locator('input[type=file]').first().setInputFiles(file, LONG);
  return Number(await timer.evaluate(({ time }) => time));
}

/** @param {string} file */
export function planInChromium(file) {
  return inFreshBrowser(async (page) => ({
    milliseconds: await loadTime(page, file),
    peakMegabytes: await peakMegabytesOf(page),
  }));
}

/** With edges drawn and a target loaded. @param {string} file @param {string} target */
export function interactionsInChromium(file, target) {
  return inFreshBrowser(async (page) => {
    await loadTime(page, file);
    await page.locator('.target-slot input[type=file]').first().setInputFiles(target, LONG);
    await page.locator('.clusters-places').waitFor(LONG);
    await page.locator('.react-flow__edge').first().waitFor({ state: 'attached' });
    return { edit: await editTime(page), ...(await gestureTimes(page)) };
  });
}

/** On a page that follows two clusters: at rest, and while objects cross. @param {string} file */
export function liveGesturesInChromium(file) {
  const { plugin, begin } = movingClusters(file);
  return inFreshBrowser(async (page) => {
    await page.locator('.clusters-places').waitFor(LONG);
    await page.waitForTimeout(SETTLE_MS);
    const resting = await gestureTimes(page);
    begin();
    await page.getByText('objects in the target').waitFor();
    await page.waitForTimeout(SETTLE_MS);
    return { resting, moving: await gestureTimes(page) };
  }, plugin);
}

/** Everything that the first screen fetches, in gzipped kB. */
export function firstScreenSize() {
  return inFreshBrowser(async (page) => {
    /** @type {Set<string>} */
    const urls = new Set();
    page.context().on('request', (request) => urls.add(request.url()));
    await page.reload({ waitUntil: 'networkidle' });
    const bodies = await Promise.all([...urls].map(async (url) => (await fetch(url)).arrayBuffer()));
    return { kilobytes: bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000 };
  });
}
