// Shared by the exports that write an order as kapp or cli-utils dependencies.

import { Inventory } from '../graph/inventory';
import { KAPP_CONFIG } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import type { Exclusion } from '../lanes/assignment';
import type { FullOrder } from '../order/kindOrder';
import { sequenceOf } from '../plan/plan';
import { planOf } from '../plan/planning';
import { groupBy } from '../util/collections';
import { counted, listed, type Prose, say } from '../util/prose';
import type { ExportInput, Rendered } from './format';
import { renderObjects } from './manifests';
import type { Settled } from './steps';

/**
 * What the plan creates, and what the tool itself would skip. Anything else that the plan skips stays out, since the
 * tool would apply it: a hook that runs before an uninstall, say.
 */
export function objectsToWrite(
  { planFor }: ExportInput,
  skippedOf: (object: KubeObject) => Exclusion | undefined,
): KubeObject[] {
  const creation = planFor(false);
  const { move, excluded } = creation.assignment;
  return [...sequenceOf(creation), ...(move ? [] : excluded.map(({ object }) => object).filter(skippedOf))];
}

export function inventoryToExport(objects: readonly KubeObject[], { plan }: ExportInput): Inventory {
  const placed = objects.map((object, index) => ({ ...object, index }));
  return new Inventory(placed, plan.assignment.graph.inventory.catalogue);
}

/** A sentence that ends in these objects, if there are any. */
export const exportLossOf = (objects: readonly KubeObject[], sentence: (count: string) => Prose): Prose[] =>
  objects.length > 0 ? [say`${sentence(counted(objects.length, 'object'))}: ${listed(objects)}.`] : [];

/** `what` names the user's annotations, and `fixed` the waits that no order overrides. */
export function settlingLosses(results: readonly Settled[], what: Prose, fixed: string): Prose[] {
  const objects = (waits: 'kept' | 'dropped'): KubeObject[] => [
    ...new Set(
      results.flatMap((one) =>
        one[waits].flatMap(({ object, ground }) => (ground.source === 'annotation' ? object : [])),
      ),
    ),
  ];
  return [
    ...exportLossOf(
      results.flatMap(({ pulled }) => pulled),
      (count) => say`No order overrides ${fixed}, which brings ${count} forward`,
    ),
    ...exportLossOf(objects('dropped'), (count) => say`It removes ${what} that contradict this order, from ${count}`),
    ...exportLossOf(objects('kept'), (count) => say`It keeps what fits this order of the annotations on ${count}`),
  ];
}

/** The file, and what the tool makes of it in the plan's direction. */
export function renderDeclared(
  objects: readonly KubeObject[],
  tool: 'kapp' | 'cli-utils',
  order: FullOrder,
  input: ExportInput,
  losses: readonly Prose[],
): Rendered {
  const plan = planOf(inventoryToExport(objects, input), tool, order, input.options);
  const { faults = [] } = plan.assignment;
  const refusals = groupBy(
    faults.filter(({ isIgnored }) => !isIgnored),
    ({ cause }) => cause,
  );
  const rendered = renderObjects(objects, input);
  return {
    ...rendered,
    outcome: { plan, lanes: tool },
    losses: [
      ...Array.from(refusals.values(), ([{ message }]) => message),
      ...losses,
      ...exportLossOf(
        objects.filter((object) => object.generated && object.groupKind !== KAPP_CONFIG),
        (count) => say`${tool} needs a name for each object, and refuses the ${{ code: 'generateName' }} of ${count}`,
      ),
      say`Steps are stronger than a sort. ${tool} waits for each to be ready, so an object that needs a later one to start stalls it. Ties inside a step are not exported.`,
      ...rendered.losses,
    ],
  };
}
