import type { Analysis, Compared } from '../core/analysis/analysis';
import { dumpedAt } from '../core/graph/inventory';
import type { KubeObject } from '../core/kube/object';
import { emergencyIn } from '../core/target/halfMoved';
import { partlyArrived } from '../core/target/verify';
import { cached } from '../core/util/collections';
import type { Place, Places, SideView, TargetView } from './types';

/** An object that does not move has a place only if the target has one too. */
export function placeOf(object: KubeObject, { target, review }: Analysis): Place | undefined {
  if (target?.isBlind) return undefined;
  if (!target || review.context.planned.has(object)) return target?.placeOf(object);
  return object.isOnlyOnTarget ? 'target' : target.sides.copyOf(object) && 'both';
}

/** Each object's place by its index, cached because edits of the rules do not change it. */
const knownPlaces = new WeakMap<Compared, (Place | undefined)[]>();
const knownTotals = new WeakMap<Compared, Places>();

export function placesOf(objects: readonly KubeObject[], analysis: Analysis): Places {
  const { target, input } = analysis;
  if (!target) return {};
  const byIndex = cached(knownPlaces, target, () => input.inventory.objects.map((one) => placeOf(one, analysis)));
  const places: Places = {};
  for (const { index } of objects) {
    const place = byIndex[index];
    if (place) places[place] = (places[place] ?? 0) + 1;
  }
  return places;
}

export function targetView(analysis: Analysis): TargetView | undefined {
  const { target, review, planned } = analysis;
  if (!target) return undefined;
  const lead = emergencyIn(review);
  return {
    moment: target.moment,
    places: cached(knownTotals, target, () => placesOf(planned, analysis)),
    arrivedClusters: target.moment === 'after' ? partlyArrived(target.sides) : undefined,
    emergency: lead && { cause: lead.cause, page: 0, code: lead.code, title: lead.title, message: lead.message },
  };
}

export function sidesOf({ input, target }: Analysis): SideView[] {
  return [input, ...(target ? [target.input] : [])].map(({ inventory }) => ({
    file: inventory.objects[0]?.file,
    dumpedAt: dumpedAt(inventory),
  }));
}
