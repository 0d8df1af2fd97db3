import type { Assumption } from '../clusterctl/assumptions';
import { hasOmissions } from '../kube/omitted';
import { counted, listed, say } from '../util/prose';
import type { TargetReview } from './comparison';
import { differenceOf, listFields } from './difference';

/** Says which values a dump omits without a digest that could be compared. A move's own copies are not compared at all. */
export function uncomparedIn({ sides, interruption }: TargetReview): Assumption[] {
  const open = sides.planned.flatMap((object) => {
    const copy = sides.copyOf(object);
    if (!copy || interruption?.copies.has(copy) || !(copy.knownDifference || [object, copy].some(hasOmissions)))
      return [];
    const { uncompared } = differenceOf(sides.sent(object), copy);
    return uncompared ? [say`${object} (${listFields(uncompared)})`] : [];
  });
  if (open.length === 0) return [];
  return [
    {
      text: say`Values that a dump omits could not be compared in ${counted(open.length, 'object')}: ${listed(open, 3)}. Two dumps have to be made with the same key, and the source's has to be a backup if mutators edit values or the target stores them in other fields. Only the command line, with that key, can compare a backup with a dump.`,
    },
  ];
}
