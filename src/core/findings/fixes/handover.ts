// How objects pass from a manager in the source to one in the target.

import type { ManagerEdit, ManagerKind } from '../../gitops/managerKind';
import type { Managers } from '../../gitops/managers';
import { isBeingDeleted, type KubeObject } from '../../kube/object';
import { isMapping, type Mapping } from '../../util/json';
import { listed, type Prose, say } from '../../util/prose';
import type { CheckContext } from '../context';
import type { Fix } from '../finding';
import { type FixCommand, fixOf, patchCommand } from './commands';
import { addressOf, folded, kubectlPatch } from './kubectl';

export interface Manager {
  kind: ManagerKind;
  manager: KubeObject;
}

/** Joins two merge patches. Applying one to the other would drop their nulls. */
function joined(one: Mapping, other: Mapping): Mapping {
  const both = Object.entries(other).map(([key, value]) => {
    const earlier = one[key];
    return [key, isMapping(earlier) && isMapping(value) ? joined(earlier, value) : value];
  });
  return { ...one, ...Object.fromEntries(both) };
}

/** The edits that suspend a manager, and those that keep its removal from pruning. Parents come first in each. */
export function editsToStop(start: Manager, managers: Managers): { stopping: ManagerEdit[]; orphaning: ManagerEdit[] } {
  const [stopping, orphaning]: [ManagerEdit[], ManagerEdit[]] = [[], []];
  const edited = new Set([start.manager]);
  const pending: (Manager & { isExempting?: true })[] = [start];
  for (const { kind, manager, isExempting } of pending) {
    const isStopped = managers.stanceOf({ kind, manager }).state === 'suspended';
    const merge = isExempting || isStopped ? undefined : kind.suspension;
    if (merge) stopping.unshift({ object: manager, merge });
    const orphan = kind.orphaning?.(manager);
    if (orphan) orphaning.unshift({ object: manager, merge: orphan });
    // A parent that applies this manager would undo the edit.
    for (const parent of managers.parentsOf(manager)) {
      const exemption = parent.kind.exemption?.(manager, parent.manager);
      const [first] = stopping;
      if (exemption && first?.object === exemption.object)
        stopping[0] = { object: first.object, merge: joined(exemption.merge, first.merge) };
      else if (exemption && !isStopped) stopping.unshift(exemption);
      if (!parent.manager || edited.has(parent.manager) || exemption?.object === manager) continue;
      edited.add(parent.manager);
      pending.push({ kind: parent.kind, manager: parent.manager, isExempting: parent.kind.exemption && true });
    }
  }
  return { stopping, orphaning };
}

export function commandFor({ object, merge }: ManagerEdit, { graph }: CheckContext): FixCommand {
  return patchCommand(object, kubectlPatch(addressOf(object, graph), 'merge', merge), merge);
}

/** The manual steps after the commands. A manager that still applies Clusters in the source has to stay. */
export const stepsAfter = (kind: ManagerKind, staying: readonly KubeObject[] = []): Prose[] => [
  say`Then move. Keep ${{ code: 'spec.paused' }} out of Git, and let nothing apply these objects to the target yet.`,
  say`After the move, adopt them: ${kind.adoption}.`,
  staying.length > 0
    ? say`It also applies ${listed(staying, 3)}, which ${staying.length > 1 ? 'stay' : 'stays'}, so do not remove it. Take what moves out of its source before you resume it, and keep what stays out of the target's.`
    : kind.removal,
];

/** `staying` are the Clusters that these managers apply and that do not move. */
export function handover(some: readonly Manager[], staying: readonly KubeObject[], context: CheckContext): Fix[] {
  const [first] = some;
  if (!first) return [];
  const edits = some.map((one) => editsToStop(one, context.managers));
  // Commands are merged only within a step, since a parent reverts a manager that is edited too early.
  const depth = edits.reduce((most, { stopping }) => Math.max(most, stopping.length), 0);
  const given = new Set<string>();
  const steps = [
    ...Array.from({ length: depth }, (_, at) => edits.flatMap(({ stopping }) => stopping.at(at - depth) ?? [])),
    edits.flatMap(({ orphaning }) => orphaning),
  ].map((step) =>
    step.map((edit) => commandFor(edit, context)).filter(({ command }) => !given.has(command) && given.add(command)),
  );
  const own = new Set(some.map(({ manager }) => manager));
  const others = [...new Set(edits.flatMap(({ stopping }) => stopping.map(({ object }) => object)))].filter(
    (one) => !own.has(one),
  );
  const fix = fixOf(
    depth > 0
      ? say`Hand over: suspend ${listed([...own], 3)}, keep a later removal from pruning, move, and adopt in the target.`
      : say`Finish the handover: ${given.size > 0 ? 'keep a later removal from pruning, ' : ''}move, and adopt in the target.`,
    steps.flat(),
    [
      ...(others.length > 0 ? [say`This edits ${listed(others, 3)} too, which would undo the suspension.`] : []),
      ...([...own].some(({ body }) => isBeingDeleted(body))
        ? [say`Its removal has begun, so pause the Clusters first, and see whether any is being deleted.`]
        : []),
      ...stepsAfter(first.kind, staying),
    ],
  );
  return [{ ...fix, commands: steps.flatMap((step) => folded(step.map(({ command }) => command))) }];
}
