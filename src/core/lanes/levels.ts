import type { Graph } from '../graph/graph';
import { isLink, type Link } from '../graph/link';
import type { KubeObject } from '../kube/object';
import { sortedBy } from '../util/collections';
import { components } from '../util/components';

export interface Need extends Link {
  /** The object only waits if `to` comes later, and does not fail. */
  waits: boolean;
}

export interface Levels {
  levels: Map<KubeObject, number>;
  /** The needs that the levels satisfy. */
  needs: Map<KubeObject, Need[]>;
  /** The needs that were dropped to break a cycle. */
  broken: Map<KubeObject, Need[]>;
}

/** Up to this size, a cycle is broken one object at a time. That drops the fewest needs, but is slow. */
const CAREFUL_CYCLE_SIZE = 64;

/** Each object comes one level after the last thing it needs. */
export function dependencyLevels(graph: Graph): Levels {
  const { objects } = graph.inventory;
  const needs = new Map(objects.map((object) => [object, needsOf(object, graph)]));
  const broken = new Map<KubeObject, Need[]>();
  const levels = new Map<KubeObject, number>();
  const held = (object: KubeObject): Need[] => needs.get(object) ?? [];
  const inDependencyOrder = (some: readonly KubeObject[]): KubeObject[][] =>
    components(some, (object) => held(object).map(({ to }) => to)).reverse();

  const pending = inDependencyOrder(objects);
  for (let component = pending.pop(); component; component = pending.pop()) {
    const [only] = component;
    if (only && component.length === 1) {
      levels.set(
        only,
        held(only).reduce((level, { to }) => Math.max(level, (levels.get(to) ?? 0) + 1), 0),
      );
      continue;
    }
    for (const [object, dropped] of needsToBreak(component, held)) {
      needs.set(
        object,
        held(object).filter((need) => !dropped.has(need)),
      );
      broken.set(object, [...(broken.get(object) ?? []), ...dropped]);
    }
    for (const part of inDependencyOrder(component)) pending.push(part);
  }
  return { levels, needs, broken };
}

function needsOf(object: KubeObject, graph: Graph): Need[] {
  const needs = graph
    .ownersOf(object)
    .filter(isLink)
    .map((link) => ({ ...link, waits: false }));
  // Sorted, so that the need given as the reason does not depend on the order of the input.
  const references = sortedBy(graph.referencesOf(object), ({ to }) => to?.id ?? '');
  for (const { to, path, ifAbsent, address, rule } of references) {
    if (to)
      needs.push({ to, type: 'reference', evidence: path, waits: ifAbsent === 'waits' || rule?.produces === true });
    const producer = to ? undefined : graph.producerOf(address);
    if (producer) needs.push({ to: producer, type: 'reference', evidence: path, waits: true });
  }
  return needs.filter(({ to }) => to !== object);
}

/** Prefers an object whose needs in the cycle only wait, then any need that waits, and last a hard one. */
function needsToBreak(cycle: KubeObject[], held: (object: KubeObject) => Need[]): [KubeObject, Set<Need>][] {
  const members = new Set(cycle);
  const inside = sortedBy(cycle, ({ id }) => id).map((object) => ({
    object,
    needs: held(object).filter(({ to }) => members.has(to)),
  }));
  const waiting = inside
    .map(({ object, needs }) => ({
      object,
      needs: needs.filter(({ waits }) => waits),
      isFree: needs.every(({ waits }) => waits),
    }))
    .filter(({ needs }) => needs.length > 0);
  const free = waiting.filter(({ isFree }) => isFree);
  const chosen = free.length > 0 ? free : waiting.length > 0 ? waiting : inside.slice(0, 1);
  return chosen
    .slice(0, cycle.length > CAREFUL_CYCLE_SIZE ? undefined : 1)
    .map(({ object, needs }) => [object, new Set(needs)]);
}
