import { readFileSync } from 'node:fs';
import { button, details, dialog, download, expect, load, test, verdict } from './support';

const [INPUT, RULES] = ['widget-cluster', 'references'].map((name) => `docs/examples/${name}.yaml`);

test('a suspected reference is dismissed or confirmed, and its rule is kept and downloaded', async ({ page }) => {
  await load(page, INPUT);
  await expect(verdict(page)).toContainText('is unknown');
  await button(details(page), 'Dismiss').click();
  await expect(verdict(page)).not.toContainText('warning');
  await expect(verdict(page)).toContainText('is unknown');
  await button(page, 'Take back').click();
  await button(details(page), 'Confirm').click();
  await expect(verdict(page)).toContainText('1 needed but left behind');

  await button(page, 'See the file').click();
  await expect(dialog(page)).toContainText('spec.loginSecret');
  expect((await download(page)).text).toContain('- path: spec.loginSecret\n      to: Secret');
  await page.getByLabel('References', { exact: true }).fill('kind: References\napiVersion: moveorder/v1\nkinds: 1');
  await button(page, 'Apply').click();
  await expect(dialog(page).getByRole('alert')).toContainText('Line 3');

  await page.reload();
  await load(page, INPUT);
  await expect(verdict(page)).toContainText('1 needed but left behind');
});

test('a References file that comes with the manifests is followed', async ({ page }) => {
  await load(
    page,
    [RULES, INPUT].map((path) => ({
      name: path.split('/').at(-1),
      mimeType: 'text/plain',
      buffer: readFileSync(path),
    })),
  );
  await expect(verdict(page)).toContainText('1 needed but left behind');
});
