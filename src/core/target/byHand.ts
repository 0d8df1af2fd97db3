// kubectl commands that end an interrupted move of stock clusterctl. They are not offered for a move with marks.

import { DELETE_FOR_MOVE } from '../clusterctl/marks';
import type { Move } from '../clusterctl/move';
import { isPaused, PAUSED_KINDS, pausedByMove, pausePatch } from '../clusterctl/pausing';
import type { Fix } from '../findings/finding';
import { folded, kubectl, kubectlPatch } from '../findings/fixes/kubectl';
import type { Address } from '../graph/directory';
import { CLUSTER } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { groupBy } from '../util/collections';
import { listAt } from '../util/json';
import { type Prose, say } from '../util/prose';
import { shellCommand } from '../util/shell';
import { commandFix, KUBECONFIGS_CAVEAT, onCluster } from './clusterCommands';
import { canGoBack, type Interruption } from './interruption';
import type { Sides } from './sides';

type Side = 'source' | 'target';

const ownAddress = ({ groupKind, namespace, name }: KubeObject): Address => ({ groupKind, namespace, name });

/** As clusterctl deletes: the annotation, the delete, and then the finalizers, one group at a time. */
function removal(groups: readonly (readonly KubeObject[])[]): string[] {
  const hasFinalizers = ({ body }: KubeObject): boolean => listAt(body, 'metadata', 'finalizers').length > 0;
  return groups
    .toReversed()
    .flatMap((group) => [
      ...folded(group.map((one) => kubectl('annotate', ownAddress(one), '--overwrite', `${DELETE_FOR_MOVE}=`))),
      ...folded(group.map((one) => kubectl('delete', ownAddress(one), '--wait=false'))),
      ...folded(
        group
          .filter(hasFinalizers)
          .map((one) => kubectlPatch(ownAddress(one), 'merge', { metadata: { finalizers: null } })),
      ),
    ]);
}

const pausing = (objects: readonly KubeObject[], pauses: boolean): string[] =>
  PAUSED_KINDS.flatMap((kind) =>
    folded(
      objects
        .filter((one) => one.groupKind === kind && (pauses ? kind === CLUSTER : isPaused(one)))
        .map((one) => kubectlPatch(ownAddress(one), 'merge', pausePatch(one, pauses))),
    ),
  );

const on = (side: Side, commands: string[]): string[] => commands.map((command) => onCluster(side, command));

/** Keeps a line well within what a shell accepts. */
const MAX_NAMED = 500;

/** Shell tests that fail if one of the objects is absent or terminating. */
function presence(side: Side, objects: readonly KubeObject[]): string[] {
  const runs = groupBy(objects.entries(), ([at, { namespace }]) => `${namespace} ${Math.floor(at / MAX_NAMED)}`);
  return Array.from(runs.values(), (run) => {
    const [[, { namespace }]] = run;
    const names = run.map(([, { groupKind, name }]) => `${groupKind.toLowerCase()}/${name}`);
    const scope = namespace ? ['-n', namespace] : [];
    const get = shellCommand('kubectl', ...scope, 'get', '-o', 'jsonpath={..deletionTimestamp}', '--', ...names);
    return `test -z "$(${onCluster(side, get)} || echo absent)"`;
  });
}

/** The clusters may have changed since their dumps, so nothing is removed until the side that stays is seen to be whole. */
function guarded(summary: Prose, stays: Side, whole: readonly KubeObject[], commands: string[]): Fix {
  return commandFix(
    summary,
    [[...presence(stays, whole), ...commands].join(' &&\n')],
    [
      say`This is one command, so run it whole. It changes nothing unless the ${stays} still has every object, and it stops at the first error.`,
      KUBECONFIGS_CAVEAT,
    ],
  );
}

export function byHand({ stage, copies, clusters }: Interruption, sides: Sides, move: Move): Fix[] {
  const present = sides.context.assignment.lanes.map(({ members }) => members.filter((one) => !one.isOnlyOnTarget));
  const copiesOf = (group: readonly KubeObject[]): KubeObject[] => group.flatMap((one) => sides.copyOf(one) ?? []);
  if (canGoBack(stage)) {
    const created = present.map((group) => copiesOf(group).filter((copy) => copies.has(copy)));
    return [
      guarded(say`Go back with kubectl alone.`, 'source', sides.planned, [
        ...on('target', [...pausing(created.flat(), true), ...removal(created)]),
        ...on('source', pausing(pausedByMove(move.discovery), false)),
      ]),
    ];
  }
  if (!sides.planned.every((one) => sides.copyOf(one))) return [];
  const remaining = present.map((group) => group.filter((one) => !move.kept.has(one)));
  return [
    guarded(
      say`Go on with kubectl alone.`,
      'target',
      [...new Set([...copiesOf(sides.planned), ...copies])],
      [
        ...on('source', [...pausing(clusters, true), ...removal(remaining)]),
        ...on('target', pausing([...copies], false)),
      ],
    ),
  ];
}
