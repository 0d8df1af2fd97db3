import {
  button,
  card,
  cluster,
  details,
  dialog,
  drag,
  example,
  expect,
  expectKinds,
  expectRules,
  hold,
  load,
  loadObjects,
  notice,
  object,
  ownedBy,
  removeInputs,
  restingBoxOf,
  select,
  test,
  viewportOf,
} from './support';

test.use({ reducedMotion: 'no-preference' });

const PRESET_RULES = ['Every core/v1 kind', 'Cluster', 'ClusterClass'];
const caption = (page) => page.locator('.caption');

async function undoDrop(page) {
  await button(page, 'Undo').click();
  await expectUnedited(page);
}

async function expectUnedited(page) {
  await expectRules(page, 'First', PRESET_RULES);
  await expectKinds(page, 'Group 1', ['Cluster', 'ClusterResourceSet', 'AWSClusterStaticIdentity']);
  await expectKinds(page, 'Group 3', ['Secret', 'Machine', 'MachineSet']);
}

async function resetViewport(page) {
  await page.getByTitle('Back to the top').click();
  await expect.poll(() => viewportOf(page)).toEqual({ x: 0, y: 0, zoom: 1 });
}

test('cards are dragged with the mouse', async ({ page }) => {
  await load(page, example('aws-cluster'));

  await test.step('a drop in another lane is refused with the chain of owners', async () => {
    await hold(page, card(page, 'MachineSet'), card(page, 'Cluster prod'));
    await expect(caption(page)).toContainText(/cannot go here.*MachineDeployment prod-workers.*Cluster prod/);
    await page.mouse.up();
    await expect(notice(page)).toContainText(/cannot go there.*MachineDeployment prod-workers/);
    await expectKinds(page, 'Group 3', ['Secret', 'Machine', 'MachineSet']);
    await expectRules(page, 'First', PRESET_RULES);
  });

  await test.step('a drag says its edit, makes it on release, and is one undo step', async () => {
    await hold(page, card(page, 'MachineSet'), card(page, 'Secret, stack of 5'));
    await expect(caption(page)).toContainText(/MachineSet.*First/);
    await expectRules(page, 'First', PRESET_RULES);
    await page.mouse.up();
    await expectRules(page, 'First', ['MachineSet', ...PRESET_RULES]);
    await expectKinds(page, 'Group 3', ['MachineSet', 'Secret', 'Machine']);

    await button(page, 'Undo').click();
    await expectKinds(page, 'Group 3', ['Secret', 'Machine', 'MachineSet']);
    await button(page, 'Redo').click();
    await expectKinds(page, 'Group 3', ['MachineSet', 'Secret', 'Machine']);
    // A switch is an input, but has no undo of its own.
    await page.getByRole('switch', { name: 'All edges' }).check();
    await page.keyboard.press('ControlOrMeta+z');
    await expectRules(page, 'First', PRESET_RULES);
  });

  await page.getByRole('switch', { name: 'All edges' }).uncheck();
  await expectUnedited(page);

  await test.step('Escape abandons a drag with the mouse', async () => {
    await hold(page, card(page, 'MachineSet'), card(page, 'Secret, stack of 5'));
    await expect(caption(page)).toContainText('MachineSet');
    await page.keyboard.press('Escape');
    await expect(caption(page)).toBeHidden();
    await page.mouse.up();
    // Drops are taken in turn, so this one would come after a stray one.
    await card(page, 'ClusterResourceSet cni').press('Alt+ArrowLeft');
    await expectRules(page, 'First', ['Every core/v1 kind', 'ClusterResourceSet', 'Cluster', 'ClusterClass']);
  });

  await undoDrop(page);

  await test.step('a drag along the top edge does not pan', async () => {
    const { x, y } = await restingBoxOf(card(page, 'Cluster prod'));
    await hold(page, card(page, 'ClusterResourceSet cni'), card(page, 'Cluster prod'));
    await page.mouse.move(x + 80, y + 5, { steps: 10 });
    await page.mouse.up();
    await expectKinds(page, 'Group 1', ['ClusterResourceSet', 'Cluster', 'AWSClusterStaticIdentity']);
    expect(await viewportOf(page)).toEqual({ x: 0, y: 0, zoom: 1 });
  });

  await undoDrop(page);

  await test.step('an edit and its undo leave the viewport alone', async () => {
    await card(page, 'MachineSet').hover();
    await page.mouse.wheel(0, 120);
    await expect.poll(() => viewportOf(page)).toEqual({ x: 0, y: -120, zoom: 1 });
    await drag(page, card(page, 'MachineSet'), card(page, 'Secret, stack of 5'));
    await expectKinds(page, 'Group 3', ['MachineSet', 'Secret', 'Machine']);
    await button(page, 'Undo').click();
    await expectKinds(page, 'Group 3', ['Secret', 'Machine', 'MachineSet']);
    expect(await viewportOf(page)).toEqual({ x: 0, y: -120, zoom: 1 });
  });

  await resetViewport(page);

  await test.step('the card stays under the pointer after a quick start, at any zoom', async () => {
    await button(page, 'Zoom out').click();
    await expect.poll(async () => (await viewportOf(page)).zoom).toBeLessThan(1);
    const [held, onto] = [card(page, 'MachineSet'), card(page, 'Secret, stack of 5')];
    const target = await restingBoxOf(onto);
    await hold(page, held, onto, 1);
    await expect.poll(async () => Math.abs((await held.boundingBox()).x - target.x)).toBeLessThan(2);
    await page.mouse.up();
    await expectKinds(page, 'Group 3', ['MachineSet', 'Secret', 'Machine']);
  });

  await undoDrop(page);
  await resetViewport(page);

  await test.step('a click with a slight wobble selects the card', async () => {
    const { x, y } = await restingBoxOf(card(page, 'MachineSet'));
    await page.mouse.move(x + 40, y + 25);
    await page.mouse.down();
    await page.mouse.move(x + 42, y + 26);
    await page.mouse.up();
    await expect(details(page).getByRole('heading', { name: 'prod-workers-fk7nn' })).toBeVisible();
  });

  await test.step('a drag pans to the part of its lane that is off the screen', async () => {
    await page.setViewportSize({ width: 1500, height: 420 });
    const { x, y, height } = await page.locator('.flow').boundingBox();
    await card(page, 'ConfigMap calico').hover();
    await page.mouse.down();
    await page.mouse.move(x + 200, y + height - 4, { steps: 6 });
    await expect.poll(async () => (await viewportOf(page)).y).toBeLessThan(-50);
  });
});

test('cards are moved with the keyboard', async ({ page }) => {
  await load(page, example('aws-cluster'));

  await test.step('the keyboard moves a kind again and again without losing the focus', async () => {
    const moved = card(page, 'MachineSet');
    await moved.focus();
    for (const [keys, step] of [
      [['Space', 'ArrowLeft', 'Space'], 19],
      [['Alt+ArrowLeft'], 14],
      [['Alt+ArrowRight'], 19],
      [['Space', 'End', 'Enter'], 22],
    ]) {
      for (const key of keys) await page.keyboard.press(key);
      await expect(moved).toHaveAccessibleName(new RegExp(`step ${step},`));
      await expect(moved).toBeFocused();
    }
  });

  await test.step('the keyboard opens a stack and moves one object', async () => {
    await card(page, 'Secret, stack of 5').focus();
    await page.keyboard.press('Enter');
    await page.keyboard.press('Enter');
    await expect(card(page, 'Secret prod-ca')).toBeFocused();
    await page.keyboard.press('ArrowRight');
    await expect(card(page, 'Secret prod-etcd')).toBeFocused();
    await page.keyboard.press('Alt+ArrowLeft');
    await expect(card(page, 'Secret prod-etcd')).toHaveAccessibleName(/step 14,/);
    await expect(card(page, 'Secret prod-etcd')).toBeFocused();
    await expect(page.locator('.rule').first()).toContainText('name: prod-etcd');
  });
});

test('a drop that needs many rules is not made unasked', async ({ page }) => {
  // Near the canvas's edge, a held card would pan it for as long as the machine takes.
  await page.setViewportSize({ width: 1500, height: 1200 });
  await test.step('a place deep in a large stack is declined, and the end of the stack offered', async () => {
    const root = cluster('prod');
    const secrets = Array.from({ length: 48 }, (_, at) => object('Secret', `s${10 + at}`, ownedBy(root)));
    await loadObjects(page, [root, ...secrets]);
    await card(page, 'Secret, stack').dblclick();
    await drag(page, card(page, 'Secret s10'), card(page, 'Secret s34'));
    await button(notice(page), 'Put last in its stack').click();
    await expect(page.locator('.rule', { hasText: 'name: s10' })).toBeVisible();
    await expect(card(page, 'Secret s11')).toHaveAccessibleName(/step 2,/);
  });

  await removeInputs(page);
  await select(page, 'Order').selectOption('clusterctl');

  await test.step('a drop that needs many pins asks first', async () => {
    const root = cluster('prod');
    const kinds = [...'ABCDEFGHIJ'].map((letter) => `Kind${letter}`);
    const apiVersion = 'infrastructure.cluster.x-k8s.io/v1beta1';
    await loadObjects(page, [root, ...kinds.map((kind) => object(kind, 'one', { apiVersion, ...ownedBy(root) }))]);

    await drag(page, card(page, 'KindJ'), card(page, 'KindE'));
    await expect(dialog(page).getByRole('listitem')).toHaveText(kinds.slice(0, 4));
    await button(dialog(page), 'Cancel').click();
    await expectRules(page, 'First', PRESET_RULES);

    await drag(page, card(page, 'KindJ'), card(page, 'KindE'));
    await button(page, 'Add the rules').click();
    await expectKinds(page, 'Group 2', kinds.slice(0, -1).toSpliced(4, 0, 'KindJ'));
  });
});
