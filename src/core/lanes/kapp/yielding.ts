// kapp adds the edges of its optional rules one by one, and leaves out each that would close a cycle:
// `NewChangeGraph` in pkg/kapp/diffgraph/change_graph.go. Only edges inside a cycle of the whole graph can be left out.

import type { KubeObject } from '../../kube/object';
import { append, cached, groupBy } from '../../util/collections';
import type { Wait } from '../waiting/wait';
import { WaitGraph } from '../waiting/waitGraph';

type Group = Wait['others'];

/** The work grows with the cube of the number of sorts. A cycle with more sorts drops every optional edge. */
const MAX_SORTS = 600;

const priorityOf = ({ ground }: Wait): number => ground.priority ?? Number.MAX_SAFE_INTEGER;
const isOptional = ({ ground }: Wait): boolean => ground.priority !== undefined;

/** Gives each object of a cycle a number, its sort. Objects with the same groups and rules share one. */
function sortsIn(waits: readonly Wait[], inside: ReadonlyMap<Group, Group>): Map<KubeObject, number> {
  const traits = new Map<KubeObject, string[]>();
  const ids = new Map([...inside.keys()].map((group, at) => [group, at]));
  for (const [group, members] of inside) for (const member of members) append(traits, member, `in ${ids.get(group)}`);
  for (const wait of waits) {
    const id = ids.get(wait.others);
    // Members with a rule on their own group form a chain, so each is its own sort.
    const own = traits.get(wait.object)?.includes(`in ${id}`) ? wait.object.index : '';
    append(traits, wait.object, `${wait.order} ${id} ${priorityOf(wait)} ${own}`);
  }
  const numbers = new Map<string, number>();
  return new Map(Array.from(traits, ([object, own]) => [object, cached(numbers, own.join(), () => numbers.size)]));
}

/** The objects that each optional wait still covers in one cycle. Undefined if there are too many sorts. */
function replayed(waits: readonly Wait[], inside: ReadonlyMap<Group, Group>): Map<Wait, Group> | undefined {
  const sorts = sortsIn(waits, inside);
  const bits = [...new Set(sorts.values())].map((sort) => 1n << BigInt(sort));
  if (bits.length > MAX_SORTS) return undefined;
  const bitOf = (object: KubeObject): bigint => bits[sorts.get(object) ?? -1] ?? 0n;
  /** For each sort, a bit set of itself and all that it waits for. */
  let reach = bits;
  const union = (of: readonly bigint[], test: (at: number) => boolean): bigint =>
    of.reduce((all, one, at) => (test(at) ? all | one : all), 0n);
  const link = (later: bigint, earlier: bigint): void => {
    const gained = union(reach, (at) => ((bits[at] ?? 0n) & earlier) !== 0n);
    reach = reach.map((own) => (own & later ? own | gained : own));
  };
  const masks = new Map(
    Array.from(inside, ([group, members]) => [group, members.reduce((all, one) => all | bitOf(one), 0n)]),
  );
  const heed = (wait: Wait): Group => {
    const { object, order, others } = wait;
    const own = bitOf(object);
    const mask = masks.get(others) ?? 0n;
    const closing =
      order === 'after'
        ? union(bits, (at) => ((reach[at] ?? 0n) & own) !== 0n)
        : (reach[sorts.get(object) ?? -1] ?? 0n);
    const dropped = isOptional(wait) ? mask & closing : 0n;
    if (order === 'after') link(own, mask & ~dropped);
    else link(mask & ~dropped, own);
    return dropped ? others.filter((one) => !(bitOf(one) & dropped)) : others;
  };
  const heeded = new Map<Group, Map<string, Group>>();
  return new Map(
    waits
      .toSorted((a, b) => priorityOf(b) - priorityOf(a))
      .map((wait) => {
        const alike = cached(heeded, wait.others, () => new Map<string, Group>());
        return [wait, cached(alike, `${sorts.get(wait.object)} ${wait.order} ${priorityOf(wait)}`, () => heed(wait))];
      }),
  );
}

/** The graph that kapp ends up with. `isExact` is false if a cycle had too many sorts to replay. */
export function changeGraph(
  objects: readonly KubeObject[],
  waits: readonly Wait[],
): { waiting: WaitGraph; isExact: boolean } {
  const whole = new WaitGraph(objects, waits);
  if (whole.cycles.length === 0) return { waiting: whole, isExact: true };
  const cycleOf = new Map(whole.cycles.flatMap((cycle) => cycle.map((object) => [object, cycle] as const)));
  const parts = new Map<Group, Map<Group | undefined, Group>>();
  const partOf = ({ object, others }: Wait): Group | undefined =>
    cached(parts, others, () => groupBy(others, (one) => cycleOf.get(one))).get(cycleOf.get(object));
  const knotted = waits.filter((wait) => cycleOf.has(wait.object) && partOf(wait));
  const outside = new Map<Group, Group>();
  const left = new Map<Wait, Group>();
  let isExact = true;
  for (const [cycle, own] of groupBy(knotted, ({ object }) => cycleOf.get(object))) {
    const exact = replayed(own, new Map(own.map((wait) => [wait.others, partOf(wait) ?? []])));
    isExact &&= exact !== undefined || !own.some(isOptional);
    outside.clear();
    for (const wait of own.filter(isOptional)) {
      const { others } = wait;
      left.set(
        wait,
        exact?.get(wait) ?? cached(outside, others, () => others.filter((one) => cycleOf.get(one) !== cycle)),
      );
    }
  }
  const heeded = waits.map((wait) => (left.has(wait) ? { ...wait, others: left.get(wait) ?? [] } : wait));
  return { waiting: new WaitGraph(objects, heeded), isExact };
}
