import type { KubeObject } from '../kube/object';
import { groupBy } from '../util/collections';
import { type KindOrder, selectorAt } from './kindOrder';
import { normalisedSelector, type Selector } from './selector';

export type Sequence = readonly KubeObject[];

/** An arranged plan, as far as a drop needs to know it. */
export interface Arranged<Order extends KindOrder = KindOrder> {
  order: Order;
  lanes: readonly Sequence[];
  weightOf(object: KubeObject): number;
  /** The object's position if only the tie-break counted. */
  rankOf(object: KubeObject): number;
  /** Whether two loaded API groups have a kind of this name. */
  isShared(kind: string): boolean;
}

/** The object's present rule, narrowed to its kind. */
export function kindEntry(object: KubeObject, plan: Arranged): Selector {
  const rule = selectorAt(plan.order, plan.weightOf(object));
  return normalisedSelector({ ...rule, kind: object.kind, ...(plan.isShared(object.kind) && { group: object.group }) });
}

export function nameEntry({ group, kind, namespace, name }: KubeObject): Selector {
  return { group, kind, namespace, name };
}

export interface Pin {
  object: KubeObject;
  /** Pins every object of this kind that has the same weight. */
  wholeKind: boolean;
}

export interface Split {
  side: 'front' | 'back';
  /** The lane's objects of the same weight, in order: `near` on the side to pin, and `far` on the other. */
  near: Sequence;
  far: Sequence;
  /** Whether an object, in any lane, moves with the dragged card. */
  isDragged(object: KubeObject): boolean;
}

/** The entries that hold one side of a gap in place, in their present order. Whole kinds get one each. */
export function pinsFor({ side, near, far, isDragged }: Split, plan: Arranged): Pin[] {
  const [sample] = near;
  if (!sample) return [];
  const cut = new Set(far.map(({ groupKind }) => groupKind));
  const met = new Set<string>();
  for (const [at, { groupKind }] of near.entries()) {
    // A kind that is interleaved with another cannot be pinned in one piece.
    if (met.has(groupKind) && near[at - 1]?.groupKind !== groupKind) cut.add(groupKind);
    met.add(groupKind);
  }
  const kinds = new Map<string, KubeObject>();
  const names: Pin[] = [];
  for (const [groupKind, objects] of groupBy(near, ({ groupKind }) => groupKind)) {
    if (!cut.has(groupKind)) kinds.set(groupKind, objects[0]);
    else for (const object of objects) names.push({ object, wholeKind: false });
  }
  const weight = plan.weightOf(sample);
  const slots = plan.lanes.map((lane) =>
    lane.filter((object) => plan.weightOf(object) === weight && !isDragged(object)),
  );
  protectOtherLanes(kinds, side === 'front' ? slots : slots.map((slot) => slot.reverse()));
  const pins = [...Array.from(kinds.values(), (object) => ({ object, wholeKind: true })), ...names];
  return pins.sort((a, b) => plan.rankOf(a.object) - plan.rankOf(b.object));
}

/** A pinned kind would overtake what precedes it in other lanes, so pin those kinds too, until none is added. */
function protectOtherLanes(pinned: Map<string, KubeObject>, slots: readonly Sequence[]): void {
  for (let before = -1; before !== pinned.size; ) {
    before = pinned.size;
    for (const slot of slots) {
      const last = slot.findLastIndex(({ groupKind }) => pinned.has(groupKind));
      for (const object of slot.slice(0, Math.max(last, 0))) {
        if (!pinned.has(object.groupKind)) pinned.set(object.groupKind, object);
      }
    }
  }
}
