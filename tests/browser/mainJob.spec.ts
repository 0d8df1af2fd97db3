import { execFileSync } from 'node:child_process';
import { button, card, cards, download, drag, example, expect, load, test } from './support';

const DUMP = example('aws-cluster');

// Tall enough for every card to be mounted with all stacks open.
test.use({ viewport: { width: 1700, height: 1600 } });

function planned(...flags) {
  const printed = execFileSync(process.execPath, ['dist/cli/moveorder.js', 'plan', DUMP, '-o', 'json', ...flags]);
  return JSON.parse(printed.toString()).lanes.flatMap(({ name, objects }) =>
    objects.map(({ id, weight }) => `${name}: ${id.split(/[./]/)[0]} ${id.split('/').at(-1)}, ${weight}`),
  );
}

/** What a reader sees: the numbered cards by their places on the screen, each with the lane behind it. */
function onScreen(page) {
  return cards(page).evaluateAll((nodes) => {
    const lanes = [...document.querySelectorAll('.lane')];
    return nodes
      .filter((node) => node.querySelector('.card-step'))
      .map((node) => ({ node, box: node.getBoundingClientRect() }))
      .sort((a, b) => a.box.top - b.box.top || a.box.left - b.box.left)
      .map(({ node, box }) => {
        const lane = lanes.find((one) => one.getBoundingClientRect().bottom > box.top).querySelector('h2');
        const [kind, name, weight] = ['kind', 'name', 'weight'].map(
          (part) => node.querySelector(`.card-${part}`)?.textContent ?? '0',
        );
        return `${lane.textContent}: ${kind} ${name}, ${Number(weight.replace('weight ', '').replace('−', '-'))}`;
      });
  });
}

test('the command line prints the order on the screen from the downloaded KindOrder', async ({ page }) => {
  await load(page, DUMP);
  await drag(page, card(page, 'AWSCluster prod'), card(page, 'ConfigMap calico'));
  await expect(card(page, 'AWSCluster prod')).toHaveAccessibleName(/Group 2, step 4,/);

  const folded = page.locator('.card.stack .card-count');
  for (let left = await folded.count(); left > 0; left--) {
    await folded.first().click();
    await expect(folded).toHaveCount(left - 1);
  }
  await drag(page, card(page, 'Secret prod-sa'), card(page, 'Secret prod-etcd'));
  await expect(card(page, 'Secret prod-sa')).toHaveAccessibleName(/Group 3, step 15,/);

  await button(page, 'Export').click();
  const printed = planned('--order', (await download(page)).path);
  expect(printed).toHaveLength(47);
  expect(printed).not.toEqual(planned());
  await expect.poll(() => onScreen(page)).toEqual(printed);
});
