import { readFileSync } from 'node:fs';
import { expectAccessible } from './axe';
import { fleet } from './fleet';
import {
  button,
  card,
  cards,
  cluster,
  example,
  expect,
  load,
  loadObjects,
  object,
  ownedBy,
  removeInputs,
  select,
  test,
  verdict,
} from './support';

async function press(page, format) {
  if (!(await button(page, format).isVisible())) await button(page, 'Save as a picture').click();
  await button(page, format).click();
}

async function save(page, format) {
  const [saved] = await Promise.all([page.waitForEvent('download'), press(page, format)]);
  expect(saved.suggestedFilename()).toBe(`moveorder-plan.${format.toLowerCase()}`);
  return readFileSync(await saved.path());
}

/** Parses the SVG strictly, and lays it out to see whether any text leaves its card. */
async function saveSvg(page) {
  const source = (await save(page, 'SVG')).toString();
  expect(source).not.toMatch(/<(foreignObject|script|style|image)|var\(|light-dark|href=|url\((?!#)|NaN|undefined/);
  const picture = await page.evaluate((text) => {
    const parsed = new DOMParser().parseFromString(text, 'image/svg+xml');
    if (parsed.querySelector('parsererror')) throw new Error(parsed.querySelector('parsererror').textContent);
    const holder = document.body.appendChild(document.createElement('div'));
    const svg = holder.attachShadow({ mode: 'open' }).appendChild(parsed.documentElement);
    const all = (selector, scope = svg) => [...scope.querySelectorAll(selector)];
    const texts = (selector, scope) => all(selector, scope).map(({ textContent }) => textContent);
    const right = (element) => element.getBoundingClientRect().right;
    const found = {
      width: Number(svg.getAttribute('width')),
      height: Number(svg.getAttribute('height')),
      background: svg.querySelector(':scope > rect').getAttribute('fill'),
      heading: texts('.heading text').join(' '),
      lanes: texts('.lane > title'),
      labels: texts('.card > title'),
      cards: all('.card').map((one) => texts('text', one)),
      edges: all('.edges > g').map((one) => one.getAttribute('class')),
      findings: texts('.findings text').join(' '),
      spilling: all('.card text')
        .filter((one) => right(one) > right(one.closest('.card').querySelector('rect')))
        .map(({ textContent }) => textContent),
    };
    holder.remove();
    return found;
  }, source);
  expect(picture.spilling).toEqual([]);
  return picture;
}

async function savePng(page) {
  const bytes = await save(page, 'PNG');
  expect(bytes.subarray(0, 8).toString('hex')).toBe('89504e470d0a1a0a');
  const colours = await page.evaluate(async (base64) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
    await image.decode();
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
    const rgb = (pixel) => `rgb(${pixel & 255}, ${(pixel >> 8) & 255}, ${(pixel >> 16) & 255})`;
    const seen = new Set([pixels[0]]);
    // Most pixels repeat their neighbour, and there are millions.
    for (let at = 1; at < pixels.length; at++) if (pixels[at] !== pixels[at - 1]) seen.add(pixels[at]);
    return [...seen].map(rgb);
  }, bytes.toString('base64'));
  return { width: bytes.readUInt32BE(16), height: bytes.readUInt32BE(20), colours };
}

const colourOf = (locator) => locator.evaluate((element) => getComputedStyle(element).color);

/** One lane for each link. */
function chain(length) {
  const links = [cluster('root')];
  for (let at = 1; at < length; at++)
    links.push(object('ConfigMap', `link-${at}`, { uid: `link-${at}`, ...ownedBy(links.at(-1)) }));
  return links;
}

test('the pictures show what the canvas does, in its theme', async ({ page }) => {
  await load(page, example('left-behind-credential'));
  await expect(card(page, 'Secret ledger-sp')).toBeVisible();
  const light = await saveSvg(page);
  const mounted = await cards(page).evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
  expect(light.labels.slice(0, mounted.length)).toEqual(mounted);
  expect(light.lanes).toEqual([
    'Not moved, at risk',
    ...[1, 2, 3, 4, 5, 6].map((group) => `Group ${group}`),
    'Not moved',
  ]);
  expect(light.cards).toContainEqual(['Cluster', 'ledger', 'step 1', 'weight −2']);
  expect(light.cards).toContainEqual([
    '2 objects',
    'AzureMachineTemplate',
    expect.stringMatching(/^ledger-cp, /),
    'steps 8–9',
  ]);
  expect(light.cards).toContainEqual(['left behind', 'Secret', 'ledger-sp']);
  expect(light.heading).toMatch(/^Order: Core kinds, then Clusters 27 move 3 not moved 1 error\. .*Namespace payments/);
  expect(new Set(light.edges)).toEqual(new Set(['error', 'ownerReference']));
  expect(light.findings).toContain('Secret payments/ledger-sp The target will not have Secret ledger-sp');
  await expectAccessible(page, 'Picture menu');
  await page.keyboard.press('Escape');
  await expect(button(page, 'SVG')).toBeHidden();

  await page.emulateMedia({ colorScheme: 'dark' });
  await button(page, 'Try it').first().click();
  await expect(verdict(page)).toContainText('no problem found');
  const dark = await saveSvg(page);
  expect(dark.background).not.toBe(light.background);
  expect(dark.heading).toMatch(/No problem found in the loaded objects\. This covers .* Assumes 1 fix not yet run\./);
  expect(dark.edges).not.toContain('error');
  expect(dark.findings).toBe('');

  const png = await savePng(page);
  expect([png.width, png.height]).toEqual([2 * dark.width, 2 * dark.height]);
  expect(png.colours[0]).toBe(dark.background);
  expect(png.colours).toContain(await colourOf(card(page, 'KubeadmControlPlane').locator('.card-kind')));
});

test('an open stack and a filter are pictured as they are', async ({ page }) => {
  await loadObjects(page, fleet(60));
  await card(page, 'Cluster, stack of 60').dblclick();
  await expect(card(page, 'Cluster c1000')).toBeVisible();
  const open = await saveSvg(page);
  expect(open.cards.slice(0, 50).map((texts) => texts.at(-3))).toEqual(
    Array.from({ length: 50 }, (_, at) => `c${1000 + at}`),
  );
  expect(open.cards[50]).toEqual(['paused', '10 more objects', 'steps 51–60']);

  await page.getByRole('button', { name: /^Filter:/ }).click();
  await select(page, 'Find a Cluster').fill('c1007');
  await page.keyboard.press('Enter');
  await expect(button(page, 'Filter: c1007')).toBeVisible();
  const filtered = await saveSvg(page);
  expect(filtered.heading).toContain('Only Cluster c1007 5 objects shown, 295 hidden');
  expect(filtered.cards).toHaveLength(4);
});

test('odd input and a failing canvas still give a picture', async ({ page }) => {
  await test.step('awkward names stay text, and long ones keep their end', async () => {
    const names = [
      '<b>&amp;"\']]>',
      'a\u0000b\u001bc\ud800d\uffff\u202ee',
      `${'long-'.repeat(60)}x7k2p`,
      // Too long for a card in any font, even one that draws a narrow box for it.
      '🚀'.repeat(200),
    ];
    await loadObjects(
      page,
      names.map((name, at) => object(`${'Wide'.repeat(at * 5)}Kind${at}`, name, { apiVersion: 'example.com/v1' })),
    );
    const picture = await saveSvg(page);
    expect(picture.cards.map((texts) => texts[1])).toEqual([
      names[0],
      'a\ufffdb\ufffdc\ufffdd\ufffd\ufffde',
      expect.stringMatching(/^long[long-]*…[long-]+x7k2p$/),
      expect.stringMatching(/^🚀+…🚀+$/u),
    ]);
    expect(picture.labels[2]).toContain(names[2]);
    expect((await savePng(page)).width).toBe(2 * picture.width);
  });

  await page.keyboard.press('Escape');
  await removeInputs(page);

  await test.step('a PNG that cannot be made is reported, and the SVG still can be', async () => {
    await loadObjects(page, chain(2));
    await page.evaluate(() => {
      HTMLCanvasElement.prototype.toBlob = (done) => done(null);
    });
    await press(page, 'PNG');
    const failure = page.getByText('The PNG could not be made. Try the SVG');
    await expect(failure).toBeVisible();
    expect((await saveSvg(page)).lanes).toHaveLength(2);
    await expect(failure).toBeHidden();
  });
});

test('a phone saves a wide picture of 2,000 lanes that can still be read', async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 700 });
  await loadObjects(page, chain(2000));
  await expect(button(page, 'Save as a picture')).toBeInViewport({ ratio: 1 });
  expect(await cards(page).count()).toBeLessThan(50);
  const picture = await saveSvg(page);
  expect(picture.width).toBeGreaterThan(960);
  expect(picture.lanes.slice(-3)).toEqual([
    'Group 59',
    'Not drawn: Group 60 to Group 1999 (1,940 lanes)',
    'Group 2000',
  ]);

  const png = await savePng(page);
  expect([png.width, png.height]).toEqual([2 * picture.width, 2 * picture.height]);
  expect(png.colours.length).toBeGreaterThan(100);
  await expect(page.getByText('has its first lanes and its last')).toBeVisible();
});
