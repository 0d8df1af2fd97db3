import { mkdirSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import {
  button,
  card,
  cards,
  cluster,
  details,
  dialog,
  documents,
  expect,
  expectRules,
  file,
  load,
  loadObjects,
  notice,
  object,
  ownedBy,
  paste,
  select,
  tab,
  test,
  verdict,
} from './support';

const PROD = cluster('prod');
const SECRET = object('Secret', 'token', ownedBy(PROD));

function drop(page, name, text) {
  return page.evaluate(
    ([fileName, content]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content], fileName));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, text],
  );
}

for (const [title, lane] of [
  ['A cluster on AWS', 'Group 1'],
  ['A ClusterClass fleet', 'Group 1'],
  ['An unlinked extension', 'Group 1'],
  ['A left-behind credential', 'Group 1'],
  ['An ordinary app', 'Level 1'],
]) {
  test(`the example "${title}" loads in one click`, async ({ page }) => {
    await page.getByRole('button', { name: title }).click();
    await expect(cards(page).first()).toHaveAccessibleName(new RegExp(lane));
    await expect(verdict(page)).not.toContainText('in the input');
  });
}

test('a paste loads from the box, and adds a source anywhere later', async ({ page }) => {
  await page.getByLabel('Manifests').focus();
  await paste(page, documents([PROD]));
  await card(page, 'Cluster prod').click();
  await paste(page, documents([SECRET]));
  await expect(card(page, 'Secret token')).toHaveAccessibleName(/Group 2/);
  await button(notice(page), 'Take back').click();
  await expect(cards(page)).toHaveCount(1);
});

test('a dropped List loads', async ({ page }) => {
  await drop(page, 'list.json', JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [PROD, SECRET] }));
  await expect(cards(page)).toHaveCount(2);
  await expect(page.getByRole('button', { name: 'Sources' })).toContainText('list.json');
});

test('a dropped KindOrder is offered for import, not read as a manifest', async ({ page }) => {
  await drop(page, 'kindorder.yaml', 'apiVersion: moveorder/v1\nkind: KindOrder\nfirst: [Secret]\n');
  await button(page, 'Replace the rules').click();
  await expectRules(page, 'First', ['Secret']);
  await expect(page.getByRole('button', { name: 'Sources' })).toBeHidden();
});

test('a --to-directory folder is one source, read as a backup', async ({ page }, testInfo) => {
  const folder = testInfo.outputPath('backup');
  mkdirSync(folder, { recursive: true });
  for (const one of [PROD, SECRET, object('ConfigMap', 'loose', { uid: 'loose' })]) {
    writeFileSync(`${folder}/${one.kind}_fleet_${one.metadata.name}.yaml`, JSON.stringify(one));
  }
  await page.locator('input[webkitdirectory]').setInputFiles(folder);
  await expect(card(page, 'ConfigMap loose')).toHaveAccessibleName(/Group 1/);
  await expect(page.getByRole('button', { name: 'Sources' })).toContainText(/backup.*3 objects/);
  await page.getByLabel('Read it as a backup').uncheck();
  await expect(card(page, 'ConfigMap loose')).toHaveAccessibleName(/Not moved/);
});

test('sources are listed and removed, and undo brings one back', async ({ page }) => {
  await load(page, [file('a.yaml', documents([PROD])), file('b.yaml', documents([SECRET]))]);
  await page.getByRole('button', { name: 'Sources' }).click();
  await expect(dialog(page).getByRole('listitem')).toHaveText([/a\.yaml.*1 object/, /b\.yaml.*1 object/]);
  await button(page, 'Remove b.yaml').click();
  await expect(cards(page)).toHaveCount(1);
  await button(page, 'Remove all sources').click();
  await expect(page.getByRole('button', { name: 'A cluster on AWS' })).toBeVisible();
  await button(page, 'Undo').click();
  await expect(card(page, 'Cluster prod')).toBeVisible();
});

test('a broken document gets its file and line, spares the others, and can be mended', async ({ page }) => {
  await load(page, file('dump.yaml', `${documents([PROD])}\n---\nkind: Secret: oops\n`));
  await expect(cards(page)).toHaveCount(1);
  await button(verdict(page), '1 problem in the input').click();
  await button(details(page), 'dump.yaml, line 3').click();
  await expect(page.locator('.cm-fault')).toHaveText('kind: Secret: oops');
  await page.getByLabel('Source text').fill(documents([PROD, SECRET]));
  await button(page, 'Save').click();
  await expect(card(page, 'Secret token')).toBeVisible();
  await expect(verdict(page)).not.toContainText('in the input');
});

test('archives load, and a fault inside one names its file', async ({ page }) => {
  const zip = zipSync({ 'a/cluster.json': strToU8(documents([PROD])), 'a/bad.yaml': strToU8('kind: Secret: oops') });
  await load(page, [file('dump.zip', zip), file('secret.json.gz', gzipSync(documents([SECRET])))]);
  await expect(cards(page)).toHaveCount(2);
  await button(verdict(page), '1 problem in the input').click();
  await button(details(page), 'dump.zip/a/bad.yaml, line 1').click();
  await expect(dialog(page)).toContainText('This file is packed or binary');
});

test('input without objects says so and offers a new start', async ({ page }) => {
  await page.getByLabel('Manifests').fill('replicas: 3');
  await button(page, 'Load this text').click();
  await expect(page.getByRole('main')).toContainText(/no Kubernetes objects.*Pasted text, line 1/);
  await button(page, 'Start again').click();
  await expect(page.getByLabel('Manifests')).toBeEmpty();
});

test('what is assumed about a missing CRD can be changed', async ({ page }) => {
  await loadObjects(page, [PROD, object('Zone', 'public', { apiVersion: 'dns.example.com/v1' })]);
  await expect(card(page, 'Zone public')).toHaveAccessibleName(/Not moved/);
  await verdict(page).getByRole('button', { name: 'assumption' }).click();
  await page.locator('details', { hasText: 'Zone' }).getByText('Change what is assumed').click();
  await select(page, 'CRD of Zone.dns.example.com').selectOption('move');
  await expect(card(page, 'Zone public')).toHaveAccessibleName(/Group 1/);
});

test('Clusters in several namespaces offer the choice', async ({ page }) => {
  await loadObjects(page, [cluster('prod', 'east'), cluster('test', 'west')]);
  await select(page.getByRole('banner'), 'Namespace').selectOption('west');
  await expect(card(page, 'Cluster test')).toHaveAccessibleName(/Group 1/);
  await expect(card(page, 'Cluster prod')).toHaveAccessibleName(/Not moved/);
});

test('hostile names stay text', async ({ page }) => {
  const markup = '<img src=x onerror=alert(1)>"]|';
  const root = cluster(markup);
  await load(page, file(`${markup}.yaml`, documents([root, object('Secret', markup, ownedBy(root))])));
  await card(page, 'Secret').click();
  await expect(card(page, 'Secret')).toContainText(markup);
  await expect(details(page).getByRole('link').first()).toHaveText(`Cluster ${markup}`);
  await page.keyboard.press('ArrowUp');
  await expect(card(page, 'Cluster')).toBeFocused();
  await expect(page.locator('img')).toHaveCount(0);
  await tab(page, 'Manifest').click();
  await expect(page.getByLabel('The object as YAML')).toContainText(markup);
  await button(page, 'Compare').click();
  await expect(dialog(page)).toContainText(markup);
  await expect(page.locator('img')).toHaveCount(0);
});
