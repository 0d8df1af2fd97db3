import { describe, expect, it } from 'vitest';
import { editForDrop } from '../../../src/core/order/drop';
import { slotsOf } from '../../../src/core/order/kindOrder';
import { object, rules } from '../../support/builders';
import { analysisOf } from '../../support/planning';

/** `A` is an object of that kind, `Secret/a` one with that name. */
const lane = (words, wave = '0') =>
  words.split(' ').map((word) => {
    const [kind, name = `in-${wave}`] = word.split('/');
    return object(`${kind}/ns/${name}`, { annotations: { 'argocd.argoproj.io/sync-wave': wave } });
  });

function drop(input, order, request) {
  const { plan } = analysisOf(input, { lanes: 'argocd', order });
  return editForDrop({ lane: 0, count: 1, as: 'kind', ...request }, plan, (next) => plan.rearrange(next).lanes);
}

const slots = ({ order }) =>
  slotsOf(order)
    .map((slot) => (slot ? [slot.kind, slot.name].filter(Boolean).join('/') : '*'))
    .join(' ');

describe('from a drop to a rule', () => {
  it.each([
    ['A B C D', 'A B *', 3, 1, 'kind', 'A D B *'],
    ['A B C D', '*', 2, 0, 'kind', 'C *'],
    ['A B C D', '*', 0, 3, 'kind', '* A'],
    ['A B C D', '*', 3, 1, 'kind', 'A D *'],
    ['A B C D', '*', 0, 2, 'kind', '* A D'],
    ['A B C', 'A B Unused C *', 0, 1, 'kind', 'B A Unused C *'],
    ['A B C', 'A Unused B C *', 2, 1, 'kind', 'A Unused C B *'],
    ['A B C', 'A B * A', 2, 0, 'kind', 'A B *'],
    ['Secret/a Secret/b Secret/c Secret/d', 'Secret *', 3, 1, 'object', 'Secret/a Secret/d Secret *'],
    ['A Secret/a Secret/b Secret/c T', '*', 3, 1, 'object', 'A Secret/c *'],
  ])('in %s under %s, from %i to %i as %s, gives %s', (words, before, from, to, as, after) => {
    expect(slots(drop(lane(words), rules(before), { from, to, as }))).toBe(after);
  });

  it('pins what a pinned kind would overtake in another lane', () => {
    expect(slots(drop([...lane('B C D E F'), ...lane('A B', '1')], rules('*'), { from: 4, to: 1 }))).toBe('A B F *');
  });

  it('makes no edit for the same gap', () => {
    expect(drop(lane('A B'), rules('*'), { from: 1, to: 1 })).toEqual({ outcome: 'unchanged' });
  });

  it('adds the group where two groups share a kind', () => {
    expect(drop(lane('A.x.io A.y.io'), rules('*'), { from: 1, to: 0 }).order.first).toEqual([
      { group: 'y.io', kind: 'A' },
    ]);
  });

  it('narrows a broad rule to the dragged kind', () => {
    const core = { group: '', version: 'v1' };
    expect(drop(lane('A B'), { ...rules('*'), first: [core] }, { from: 1, to: 0 }).order.first).toEqual([
      { ...core, kind: 'B' },
      core,
    ]);
  });

  it('names the objects of a stack that is only one run of its kind', () => {
    expect(slots(drop(lane('A/a B/b A/c'), rules('*', 'tilt'), { from: 2, to: 0 }))).toBe('A/c *');
  });

  it('pins 20 objects by name, but not 21', () => {
    const secrets = lane(Array.from({ length: 60 }, (_, at) => `Secret/s${100 + at}`).join(' '));
    expect(drop(secrets, rules('*'), { from: 59, to: 20, as: 'object' }).pins).toHaveLength(20);
    expect(drop(secrets, rules('*'), { from: 59, to: 21, as: 'object' })).toEqual({ outcome: 'too-many-pins' });
  });
});
