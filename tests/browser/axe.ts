import AxeBuilder from '@axe-core/playwright';
import { expect } from './support';

export async function expectAccessible(page, screen) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
  expect.soft(found, screen).toEqual([]);
}
