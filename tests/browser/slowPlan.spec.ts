// On a large fleet a plan takes seconds, and the user goes on meanwhile.
import { readFileSync } from 'node:fs';
import {
  button,
  card,
  details,
  dialog,
  documents,
  example,
  expect,
  expectRules,
  file,
  importOrder,
  load,
  notice,
  object,
  select,
  tab,
  test,
  verdict,
} from './support';

/** Keeps the worker from planning until `act` is done. */
async function whilePlanning(page, act) {
  await page.evaluate(() => {
    const [post, held] = [Worker.prototype.postMessage, []];
    Worker.prototype.postMessage = function (...args) {
      if (held.length > 0 || args[0].path?.[0] === 'update') held.push(() => post.apply(this, args));
      else post.apply(this, args);
    };
    window.release = () => {
      Worker.prototype.postMessage = post;
      for (const send of held) send();
    };
  });
  await act();
  await page.evaluate(() => window.release());
}

async function savedWhilePlanning(page, act) {
  const [saved] = await Promise.all([page.waitForEvent('download'), whilePlanning(page, act)]);
  return readFileSync(await saved.path(), 'utf8');
}

test('the last edit of the rules counts, on the screen and in what is saved', async ({ page }) => {
  await load(page, example('aws-cluster'));
  const editor = page.getByRole('textbox', { name: 'KindOrder' });
  await page.clock.install();
  const type = async (text) => {
    await editor.fill(text);
    await page.clock.fastForward(1000);
  };

  await test.step('a dropped card is in the export', async () => {
    const text = await savedWhilePlanning(page, async () => {
      await button(page, 'Remove the rule ClusterClass').click();
      await card(page, 'MachineSet').press('Alt+ArrowLeft');
      await button(page, 'Export').click();
      await button(page, 'Download').click();
    });
    expect([text.includes('MachineSet'), text.includes('ClusterClass')]).toEqual([true, false]);
    await button(page, 'Close').click();
  });

  await test.step('a choice replaces what was typed before it', async () => {
    await tab(page, 'YAML').click();
    await expect(editor).toContainText('MachineSet');
    await whilePlanning(page, async () => {
      await select(page, 'Group by').selectOption('references');
      await type('first: [Typed]');
      await select(page, 'Order').selectOption('clusterctl-secrets');
    });
    await expect(editor).toContainText('ConfigMap');
    await expect(select(page, 'Order')).toHaveValue('clusterctl-secrets');
  });

  await test.step('what is typed replaces a choice before it', async () => {
    await whilePlanning(page, async () => {
      await select(page, 'Order').selectOption('clusterctl');
      await type('first: [Typed]');
    });
    await expect(select(page, 'Order').locator(':checked')).toContainText('edited');
    await expect(editor).toHaveText('first: [Typed]');
  });

  await test.step('what is typed is in a preset', async () => {
    await whilePlanning(page, async () => {
      await select(page, 'Group by').selectOption('single');
      await type('first: [One, Two]');
      await tab(page, 'Rules').click();
      await button(page, 'Presets').click();
      await page.getByLabel('Name for the current order').fill('mine');
      await button(page, 'Save').click();
    });
    await expect(dialog(page).getByRole('listitem')).toContainText('mine2 rules');
    await button(page, 'Close').click();
  });

  await test.step('Clean up spares a rule for an object that is still being read', async () => {
    await importOrder(page, 'first: [Note, Idle]');
    await expect(page.locator('.rule.idle')).toHaveCount(2);
    await whilePlanning(page, async () => {
      await select(page, 'Group by').selectOption('references');
      await page.locator('.inputs-button').click();
      await load(page, file('more.yaml', documents([object('Note', 'one', { apiVersion: 'example.com/v1' })])));
      await expect(notice(page)).toContainText('Added more.yaml');
      await button(page, 'Clean up').click();
    });
    await expect(notice(page)).toContainText('Removed 1 rule');
    await expectRules(page, 'First', ['Note']);
  });
});

test('forms, pictures and the verdict never mix two states', async ({ page }) => {
  await load(page, ['docs/examples/references.yaml', example('left-behind-credential')]);

  await test.step('a green verdict names its tried fix for as long as it shows', async () => {
    await button(page, 'Try it').first().click();
    await expect(verdict(page)).toContainText('no problem found');
    await whilePlanning(page, async () => {
      await button(page, 'Undo').click();
      await expect(button(page, 'Redo')).toBeEnabled();
      await expect(verdict(page)).toContainText('with 1 fix not yet run');
    });
    await expect(verdict(page)).toContainText('1 needed but left behind');
  });

  await test.step('the references cannot be applied before they are there', async () => {
    await whilePlanning(page, async () => {
      await select(page, 'Order').selectOption('clusterctl-secrets');
      await button(details(page), 'Edit or download them').click();
      for (const name of ['Apply', 'Download']) await expect(button(page, name)).toBeDisabled();
    });
    await expect(dialog(page)).toContainText('spec.loginSecret');
    await button(page, 'Close').click();
  });

  await test.step('a step is added as it was corrected, and not if it was cancelled', async () => {
    await tab(page, 'Mutators').click();
    const add = async (key) => {
      await page.getByRole('textbox', { name: 'Key' }).fill(key);
      await button(page, 'Add').click();
    };
    await whilePlanning(page, async () => {
      await select(page, 'Order').selectOption('clusterctl');
      await select(page, 'Add a step').selectOption('setLabel');
      await add('cancelled');
      await button(page.getByRole('form'), 'Cancel').click();
      await select(page, 'Add a step').selectOption('setLabel');
      for (const key of ['typo', 'corrected']) await add(key);
    });
    await expect(page.getByRole('list', { name: 'Steps' }).getByRole('listitem')).toHaveText([/corrected/]);
    await expect(button(page, 'One YAML file')).toBeEnabled();

    for (const name of ['One YAML file', 'Export steps']) {
      const key = name.replaceAll(' ', '');
      const text = await savedWhilePlanning(page, async () => {
        await select(page, 'Add a step').selectOption('setLabel');
        await select(page, 'Order').selectOption(name === 'Export steps' ? 'clusterctl' : 'clusterctl-secrets');
        await add(key);
        await button(page, name).click();
      });
      expect(text).toContain(key);
    }
  });

  await test.step('a picture has the name of the order that it shows', async () => {
    const text = await savedWhilePlanning(page, async () => {
      await select(page, 'Order').selectOption('flux');
      await button(page, 'Save as a picture').click();
      await button(page, 'SVG').click();
      await select(page, 'Order').selectOption('helm');
    });
    expect(text).toMatch(/Order: Helm.*Helm hooks/s);
  });
});
