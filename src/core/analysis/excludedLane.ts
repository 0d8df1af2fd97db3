import type { CheckContext } from '../findings/context';
import { CODES, SEVERITIES } from '../findings/finding';
import { type LaneReview, worstByObject } from '../findings/review';
import { MANAGER_KINDS } from '../gitops/managers';
import type { KubeObject } from '../kube/object';
import type { Exclusion } from '../lanes/assignment';
import type { Sequence } from '../order/pins';
import { sortedBy } from '../util/collections';
import { say } from '../util/prose';

/** The lane of what is left out. It does not depend on the order. */
export interface ExcludedLane {
  name: string;
  objects: Sequence;
  exclusions: ReadonlyMap<KubeObject, Exclusion>;
}

const OWN_MANAGER = say`Leave it in the source. The target gets a manager of its own, after the move.`;

function managerLabel(manager: KubeObject, context: CheckContext): string | undefined {
  const kind = context.assignment.move && MANAGER_KINDS.get(manager.groupKind);
  const isSuspended = kind && context.managers.stanceOf({ kind, manager }).state === 'suspended';
  return kind && `${kind.tool}, ${isSuspended ? 'suspended' : 'running'}`;
}

/** Sorts objects with a finding first, so that one needed Secret is not hidden among the rest. */
export function excludedLane(
  name: string,
  { context, findings }: LaneReview,
  exclusions = context.assignment.excluded,
): ExcludedLane {
  const worst = worstByObject(findings.filter(({ severity }) => severity !== 'note'));
  const labelled = exclusions.map((exclusion): Exclusion => {
    const finding = worst.get(exclusion.object);
    if (finding) return { ...exclusion, label: CODES[finding.code], unexpected: finding.severity === 'error' };
    const label = managerLabel(exclusion.object, context);
    if (label) return { ...exclusion, label, remedy: () => OWN_MANAGER };
    return context.copied.has(exclusion.object.id)
      ? { ...exclusion, label: 'copied by hand', unexpected: false }
      : exclusion;
  });
  const sorted = sortedBy(labelled, ({ object, label, unexpected }) => {
    const rank = unexpected ? 0 : SEVERITIES.indexOf(worst.get(object)?.severity ?? 'note');
    return [rank, label, object.groupKind, object.id].join('\0');
  });
  return {
    name,
    objects: sorted.map(({ object }) => object),
    exclusions: new Map(sorted.map((one) => [one.object, one])),
  };
}
