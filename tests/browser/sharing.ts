import { readFileSync } from 'node:fs';
import { button, cards, dialog, expect, select, tab } from './support';

export const planOf = (page) => cards(page).evaluateAll((nodes) => nodes.map(({ ariaLabel }) => ariaLabel));
export const stepSwitches = (page) => page.getByRole('list', { name: 'Steps' }).getByRole('checkbox');

export async function addFilter(page, filter) {
  await tab(page, 'Mutators').click();
  await select(page, 'Add a step').selectOption('jq');
  await page.getByRole('textbox', { name: /^Filter/ }).fill(filter);
  await button(page, 'Add').click();
  await expect(select(page, 'Add a step')).toBeAttached();
}

export async function openShare(page, withObjects) {
  await button(page, 'Share').click();
  if (withObjects) await page.getByLabel('Include the objects').check();
  await expect(dialog(page).getByRole('region', { name: 'Preview' })).toContainText(withObjects ? 'objects:' : 'kind:');
}

export async function linkOf(page, withObjects) {
  await openShare(page, withObjects);
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await button(page, 'Close').click();
  return link;
}

/** Presses a button that downloads, and gives the file a name that its type can be told by. */
export async function savedBy(page, name, testInfo) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  const path = testInfo.outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return { path, text: readFileSync(path, 'utf8') };
}

export async function keepObjects(page, isOn = true) {
  await page.getByRole('button', { name: /^Inputs/ }).click();
  await dialog(page).getByLabel('Keep the objects too').setChecked(isOn);
  await button(page, 'Done').click();
}

/** Everything that the page has stored, as text. */
export function storageOf(page) {
  return page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const kept = [];
    for (const { name } of await indexedDB.databases()) {
      const database = await done(indexedDB.open(name));
      for (const store of database.objectStoreNames)
        for (const blob of await done(database.transaction(store).objectStore(store).getAll()))
          kept.push(await blob.text());
      database.close();
    }
    return JSON.stringify([
      { ...localStorage },
      { ...sessionStorage },
      history.state,
      document.cookie,
      await caches.keys(),
      kept,
    ]);
  });
}
