import { button, card, example, expect, expectKinds, expectRules, load, test, viewportOf } from './support';

test.use({ viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true });

async function swipe(page, from, dx, dy) {
  const { x, y, width, height } = await from.boundingBox();
  const session = await page.context().newCDPSession(page);
  for (let step = 0; step <= 8; step++) {
    await session.send('Input.dispatchTouchEvent', {
      type: step === 0 ? 'touchStart' : 'touchMove',
      touchPoints: [{ x: x + width / 2 + (dx * step) / 8, y: y + height / 2 + (dy * step) / 8 }],
    });
  }
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

test('a phone is worked by touch', async ({ page }) => {
  await load(page, example('aws-cluster'));

  await test.step('a tapped card can be dragged', async () => {
    const moved = card(page, 'ClusterResourceSet cni');
    await moved.tap();
    await expect(moved).toHaveClass(/draggable/);
    await swipe(page, moved, -170, 0);
    await expectKinds(page, 'Group 1', ['ClusterResourceSet', 'Cluster', 'AWSClusterStaticIdentity']);
  });

  await button(page, 'Undo').tap();
  await expectKinds(page, 'Group 1', ['Cluster', 'ClusterResourceSet', 'AWSClusterStaticIdentity']);

  await test.step('a swipe that starts on a card pans', async () => {
    await swipe(page, card(page, 'ConfigMap calico'), 0, -120);
    await expect.poll(async () => (await viewportOf(page)).y).toBeLessThan(-50);
  });

  await test.step('a rule is dragged by its grip', async () => {
    await button(page, 'Order').tap();
    await swipe(page, button(page, 'Move the rule ClusterClass'), 0, -45);
    await expectRules(page, 'First', ['Every core/v1 kind', 'ClusterClass', 'Cluster']);
  });
});
