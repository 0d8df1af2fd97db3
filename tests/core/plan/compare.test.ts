import { describe, expect, it } from 'vitest';
import { compareLists, comparePlans } from '../../../src/core/plan/compare';
import { displaced } from '../../../src/core/plan/displaced';
import { objects, rules } from '../../support/builders';
import { analysisOf } from '../../support/planning';

const lines = ({ left, connections }) =>
  connections.map((line) => `${left[line.left].title} ${line.left}${line.swapped ? '×' : '='}${line.right}`);

describe('the fewest that have to move', () => {
  it.each([
    ['abcd', 'abcd', ''],
    ['abcd', 'bcda', 'a'],
    ['abcde', 'eabdc', 'ce'],
    ['axb', 'yab', ''],
  ])('from %s to %s are %j', (before, after, moved) => {
    expect([...displaced([...before], [...after])].join('')).toBe(moved);
  });
});

describe('comparing', () => {
  const { plan } = analysisOf(objects('A/ns/a B/ns/a B/ns/b C/ns/a'), { lanes: 'single', order: rules('*') });
  const planOf = (slots) => plan.rearrange(rules(slots));

  it('joins the stacks of two plans, and marks the one that swaps', () => {
    const comparison = comparePlans(planOf('*'), planOf('C *'));
    expect(lines(comparison)).toEqual(['A 0=1', 'B 1=2', 'C 2×0']);
    expect(comparison).toMatchObject({ left: [{ detail: 'a' }, { detail: '×2' }, { detail: 'a' }], displaced: 1 });
  });

  it('joins a stack to both halves when the other order splits it', () => {
    expect(lines(comparePlans(planOf('*'), planOf('A B/b C *')))).toEqual(['A 0=0', 'B 1=1', 'B 1×3', 'C 2=2']);
  });

  it('joins the rules of two lists, with or without their groups', () => {
    const right = { first: [{ group: 'x.io', kind: 'B' }], last: [{ kind: 'A' }] };
    expect(lines(compareLists(rules('A B Only *'), right))).toEqual(['A 0×2', 'B 1=0', 'Everything else 3=1']);
  });
});
