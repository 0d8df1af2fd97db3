import AxeBuilder from '@axe-core/playwright';
import { expect } from './support';

/** Runs every default rule and the one on target sizes, or else only the rules named. */
export async function expectAccessible(page, screen, only?) {
  // Loading axe takes longer than running it, so a page gets it once.
  const axeSource = (await page.evaluate(() => 'axe' in window)) ? ';' : undefined;
  // The page has no frames, and this mode opens no second page to gather the results.
  const axe = new AxeBuilder({ page, axeSource })
    .setLegacyMode()
    .options({ resultTypes: ['violations'], rules: { 'target-size': { enabled: true } } });
  const { violations } = await (only ? axe.options({ resultTypes: ['violations'], runOnly: only }) : axe).analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
  expect.soft(found, screen).toEqual([]);
}
