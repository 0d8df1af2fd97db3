import { readFileSync } from 'node:fs';
import { test as base, expect } from '@playwright/test';

export { expect };

/** Every test starts on the first screen, and fails if the page complains or reaches for another host. */
export const test = base.extend({
  page: async ({ page, context, baseURL }, use) => {
    const complaints = [];
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => ['error', 'warning'].includes(message.type()) && complaints.push(message.text()));
    await context.route(
      (url) => url.origin !== new URL(baseURL).origin,
      (route) => {
        complaints.push(`Asked for ${route.request().url()}`);
        return route.abort();
      },
    );
    await page.goto('./');
    await expect(page.getByLabel('Order', { exact: true })).toBeVisible();
    await use(page);
    expect(complaints).toEqual([]);
  },
});

export const example = (name) => `src/app/inputs/examples/${name}.yaml`;

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const tab = (page, name) => page.getByRole('tab', { name });
export const select = (scope, name) => scope.getByRole('combobox', { name, exact: true });
export const dialog = (page) => page.getByRole('dialog');
export const verdict = (page) => page.getByRole('region', { name: 'Verdict' });
export const details = (page) => page.getByRole('complementary', { name: 'Details' });
export const notice = (page) => page.locator('.message:not(.progress)');
export const cards = (page) => page.locator('.react-flow__node');

/** The first card whose label starts with this. */
export const card = (page, label) => page.locator(`.react-flow__node[aria-label^="${label}"]`).first();

export function object(kind, name, { apiVersion = 'v1', ...metadata } = {}) {
  return { apiVersion, kind, metadata: { name, namespace: 'fleet', ...metadata } };
}

export const cluster = (name, namespace = 'fleet') =>
  object('Cluster', name, { apiVersion: 'cluster.x-k8s.io/v1beta1', namespace, uid: name });

export function ownedBy({ apiVersion, kind, metadata: { name, uid } }) {
  return { ownerReferences: [{ apiVersion, kind, name, uid }] };
}

export const documents = (objects) => objects.map((one) => JSON.stringify(one)).join('\n---\n');
export const file = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

/** Picks a path, or files made with `file`. */
export async function load(page, files) {
  await page.locator('.intake input[type=file]').first().setInputFiles(files);
  await expect(cards(page).first()).toBeVisible({ timeout: 60_000 });
}

export const loadObjects = (page, objects) => load(page, file('input.yaml', documents(objects)));

/** Goes back to the first screen, which is much quicker than a new page. */
export async function removeInputs(page) {
  if (await dialog(page).isVisible()) await button(page, 'Close').click();
  await page.getByRole('button', { name: /^Inputs/ }).click();
  await button(page, 'Remove all, and see the examples').click();
  await expect(page.getByLabel('Manifests', { exact: true })).toBeVisible();
}

/** Waits for the canvas to show these kinds in a lane. */
export async function expectKinds(page, lane, kinds) {
  await expect(page.locator(`.react-flow__node[aria-label*=", ${lane},"] .card-kind`)).toHaveText(kinds);
}

export async function expectRules(page, side, titles) {
  await expect(page.getByRole('list', { name: side }).locator('.rule-text > :first-child')).toHaveText(titles);
}

/** Where an element comes to rest. Hovering waits for it to stop gliding. */
export async function restingBoxOf(element) {
  await element.hover();
  return element.boundingBox();
}

/** Presses on one element and moves onto another, without letting go. */
export async function hold(page, from, onto, steps = 6) {
  const { x, y, width, height } = await restingBoxOf(onto);
  await from.hover();
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + height / 2, { steps });
}

export async function drag(page, from, onto) {
  await hold(page, from, onto);
  await page.mouse.up();
}

export function viewportOf(page) {
  return page.locator('.react-flow__viewport').evaluate((element) => {
    const { a: zoom, e: x, f: y } = new DOMMatrix(element.style.transform);
    return { x, y, zoom };
  });
}

/** Presses Download in the open export dialog. */
export async function download(page) {
  const [saved] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  const path = await saved.path();
  return { name: saved.suggestedFilename(), path, text: readFileSync(path, 'utf8') };
}

export async function paste(page, text) {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press('ControlOrMeta+v');
}

export async function importOrder(page, text) {
  await button(page, 'Import').click();
  await page.getByLabel('Order to import').fill(text);
  await button(page, 'Replace the rules').click();
  await expect(dialog(page)).toBeHidden();
}
