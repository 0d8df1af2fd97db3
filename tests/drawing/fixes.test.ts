import { expect, it } from 'vitest';
import { canBeTried } from '../../src/app/findings/canBeTried';

it.each([
  [{ change: {} }, false],
  [{ change: { patches: [], crds: {}, copied: undefined } }, false],
  [{ change: { copied: ['Secret/ns/s'] } }, true],
  [{ change: {}, order: { first: [], last: [] } }, true],
])('whether the fix %j is offered for trial is %s', (fix, isOffered) => {
  expect(canBeTried(fix)).toBe(isOffered);
});
