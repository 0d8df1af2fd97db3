import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { loadAll } from 'js-yaml';
import { idOf, ModelServer } from '../cluster/model/server';
import { serveModel } from './modelClusters';
import { linkOf, planOf } from './sharing';
import { button, card, details, example, expect, file, load, select, test, verdict } from './support';

const ARRIVED = readFileSync(example('interrupted-target'), 'utf8');
const RUNNING = ARRIVED.replace('  paused: true\n', '');
/** The same objects as the source had them before the move. */
const UNTOUCHED = RUNNING.replaceAll('uid: ', 'uid: old-');

const clusters = (page) => page.getByRole('region', { name: 'Clusters', exact: true });

test('an interrupted move shows where each object is, in a link and after a reload too', async ({ page }) => {
  await page.getByRole('button', { name: /^An interrupted move/ }).click();
  await expect(page.getByRole('alert')).toContainText('You can only go on');
  await expect(clusters(page)).toContainText('10 in both3 in the target');
  await expect(card(page, 'DevMachine depot')).toHaveAccessibleName(/1 in the target/);
  await button(page, 'What to do').click();
  await expect(details(page)).toContainText('--resume');

  const plan = await planOf(page);
  await page.goto(await linkOf(page, true));
  await expect(clusters(page)).toContainText('interrupted-target.yaml');
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('You can only go on');
  await expect.poll(() => planOf(page)).toEqual(plan);
});

test('a dump that is dropped on Target is compared, before the move or after it', async ({ page }) => {
  await load(page, file('source.yaml', UNTOUCHED));
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'target.yaml'));
    return transfer;
  }, RUNNING);
  await button(page, 'Add the target cluster').dispatchEvent('dragover', { dataTransfer });
  await expect(page.getByText('Drop to use this as the target')).toBeVisible();
  await button(page, 'Add the target cluster').dispatchEvent('drop', { dataTransfer });
  await expect(page.getByRole('alert')).toContainText('Two management clusters are running the same Cluster');

  await button(page, 'After').click();
  await expect(clusters(page)).toContainText('13 in the target');
  await expect(page.getByRole('alert')).toBeHidden();
  await clusters(page)
    .locator('input')
    .setInputFiles(file('later.yaml', RUNNING.replace('depot-ca', 'other')));
  await expect(clusters(page)).toContainText('1 missing from the target');
  await expect(details(page)).toContainText('Objects did not arrive');
  await button(page, 'Remove the target').click();
  await expect(verdict(page)).toContainText('13 objects move');
});

test('one Cluster of a fleet is previewed, with its command', async ({ page }) => {
  await load(page, example('clusterclass-fleet'));
  await button(page, 'Filter: All Clusters').click();
  await page
    .getByRole('listbox')
    .getByRole('option', { name: /^vienna/ })
    .click();
  await button(page, 'Move only this Cluster').click();
  const chosen = page.getByRole('region', { name: 'Chosen Clusters' });
  await expect(chosen).toContainText(/are copied, and stay in the source too.*moveorder move .* --cluster \w/);
  await button(page, 'Move all').click();
  await expect(chosen).toBeHidden();
  await select(page, 'Waves').selectOption('2');
  await expect(chosen).toContainText(/3 Clusters in 2 waves.*moveorder move .* --batch-size 2 --wait 10m/);
  await expect(page.getByRole('list', { name: 'Waves' }).getByRole('listitem')).toHaveCount(2);
});

test('moveorder ui follows two clusters through a move, a lost connection and a Cluster that runs twice', async ({
  page,
}, info) => {
  const objects = loadAll(UNTOUCHED);
  const kinds = new Map(
    objects.map(({ apiVersion, kind, metadata }) => [kind, [apiVersion, kind, 'namespace' in metadata]]),
  );
  const sides = {};
  for (const name of ['source', 'target']) {
    const model = new ModelServer(name, [...kinds.values(), ['v1', 'Namespace', false]]);
    sides[name] = await serveModel(model, info.outputPath(name));
  }
  const moves = ({ metadata }) => metadata.namespace === 'logistics';
  for (const one of objects) sides.source.store(one);
  sides.source.add({ ...objects[0], metadata: { name: 'annex', namespace: 'logistics' }, spec: {} });
  for (const one of loadAll(RUNNING)) if (!moves(one)) sides.target.store(one);
  const flags = [
    '--kubeconfig',
    info.outputPath('source'),
    '--to-kubeconfig',
    info.outputPath('target'),
    '-n',
    'logistics',
  ];
  const command = spawn(process.execPath, ['dist/cli/moveorder.js', 'ui', '--no-open', '--port', '0', ...flags], {
    env: { ...process.env, XDG_CONFIG_HOME: info.outputPath('config') },
  });
  try {
    const url = String((await once(command.stdout, 'data'))[0]).trim();
    const tab = await (await page.context().browser().newContext()).newPage();
    await tab.goto(url);
    await expect(clusters(tab)).toContainText('14 in the source');
    expect(tab.url()).not.toContain('#');
    await tab.reload();
    await expect(clusters(tab)).toContainText('14 in the source');
    expect(
      await tab.evaluate(() =>
        fetch('/index.html').then(
          () => 'sent',
          () => 'refused',
        ),
      ),
    ).toBe('refused');

    await button(tab, 'Filter: All Clusters').click();
    await tab.getByRole('listbox').getByRole('option', { name: /depot/ }).click();
    await button(tab, 'Move only this Cluster').click();
    await expect(tab.getByRole('region', { name: 'Chosen Clusters' })).toContainText(`--kubeconfig ${flags[1]}`);

    await button(tab, 'Move all').click();
    await expect(clusters(tab)).toContainText('14 in the source');
    sides.source.remove('Cluster.cluster.x-k8s.io/logistics/annex');
    await expect(clusters(tab)).toContainText('13 in the source');
    await button(tab, 'Undo').click();
    await expect(tab.getByRole('region', { name: 'Chosen Clusters' })).toBeVisible();
    await expect(clusters(tab)).toContainText('13 in the source');

    const live = tab.getByRole('region', { name: 'The move' });
    const [depot, ...parts] = objects.filter(moves);
    const xOfDepot = async () => (await card(tab, 'Cluster depot').boundingBox()).x;
    sides.source.patch(idOf(depot), { spec: { paused: true } });
    await expect(live).toContainText(/1 of 1 Cluster paused in the source.*Paused for \d+ s/);
    const atFirst = await xOfDepot();
    const [copy, ...copies] = loadAll(ARRIVED).filter(moves);
    sides.target.store(copy);
    await expect(live).toContainText('1 of 13 objects in the target');
    await expect.poll(xOfDepot).toBeGreaterThan(atFirst + 300);
    for (const one of copies) sides.target.store(one);
    sides.source.drop(parts.at(-1));
    await expect(live.locator('[aria-current]')).toHaveText('3. Deleting');
    const late = await tab.context().newPage();
    await late.goto(url);
    await expect(late.getByRole('alert')).toContainText('interrupted');
    await tab.evaluate(() =>
      new MutationObserver(() => {
        const text = document.querySelector('[aria-label=Verdict]')?.textContent;
        if (text) window.verdicts = [...(window.verdicts ?? []), text];
      }).observe(document.body, { childList: true, subtree: true }),
    );
    sides.source.drop(parts.at(-2));
    await expect(late.getByRole('region', { name: 'The move' })).toBeVisible();
    for (const one of [...parts.toReversed(), depot]) sides.source.drop(one);
    sides.target.patch(idOf(depot), { spec: { paused: null } });
    await expect(button(tab, 'After')).toHaveAttribute('aria-pressed', 'true');
    await expect(clusters(tab)).toContainText(/Moved, with a pause of \d+ s13 in the target/);
    expect((await tab.evaluate(() => window.verdicts))[0]).toContain('were to move');
    // It may have read the source once more after the second deletion. Either way it accounts for all 13.
    await expect(verdict(late)).toContainText(
      /12 objects.*too late to check 1 other|11 objects.*too late to check 2 other/,
    );
    await late.close();

    sides.target.isDown = true;
    await expect(tab.getByRole('alert')).toContainText(
      /The target, .*What you see is from before. The page keeps trying/,
    );
    await expect(verdict(tab)).not.toContainText('no problem found');
    sides.source.add(depot);
    sides.target.isDown = false;
    await expect(tab.getByRole('alert')).toHaveText([/Two management clusters are running the same Cluster/]);
    await button(tab, 'After').click();
    await expect(tab.getByRole('alert')).toContainText('Both clusters are running logistics/depot just now');
    await expect(verdict(tab)).toContainText('the source is running a Cluster again');
    await expect(clusters(tab)).toContainText('13 in the target');
    await tab.context().close();
  } finally {
    command.kill();
  }
});
