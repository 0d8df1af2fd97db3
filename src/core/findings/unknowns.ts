import type { Assumption } from '../clusterctl/assumptions';
import { listed, say } from '../util/prose';
import { unknownAppliers } from './checks/reapplied';
import type { CheckContext } from './context';
import { gapsInDump } from './dumpGaps';
import { assumptionOfUnrendered } from './needsRendering';

/** The moving kinds that no provider's file or References file covers. */
export function unknownKindsOf({ assignment: { move }, graph: { inventory }, planned }: CheckContext): string[] {
  const isUnknown = (groupKind: string): boolean =>
    !inventory.catalogue.of(groupKind).basis && inventory.ofKind(groupKind).some((object) => planned.has(object));
  return move ? inventory.groupKinds.filter(isUnknown).sort() : [];
}

function blindSpots(context: CheckContext): Assumption[] {
  const kinds = unknownKindsOf(context);
  if (kinds.length === 0) return [];
  const text = say`Move Order does not know ${listed(
    kinds.map((code) => ({ code })),
    kinds.length,
  )}, so it can only infer what ${kinds.length > 1 ? 'these kinds need' : 'this kind needs'}. List ${kinds.length > 1 ? 'them' : 'it'} in a References file, with the fields that name other objects.`;
  return [{ text, control: { type: 'references', kinds } }];
}

/** What the checks cannot see. While there is any, the verdict is not clear. */
export const unknownsOf = (context: CheckContext): Assumption[] => [
  ...context.needsRendering.map(assumptionOfUnrendered),
  ...blindSpots(context),
  ...gapsInDump(context),
  ...unknownAppliers(context),
];
