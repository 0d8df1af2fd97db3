import { DELETE_FOR_MOVE } from '../clusterctl/marks';
import type { Move } from '../clusterctl/move';
import { isPaused, PAUSED_KINDS, pausedByMove, pausePatch } from '../clusterctl/pausing';
import type { Finding, Fix } from '../findings/finding';
import { addressOf, folded, kubectl, kubectlPatch } from '../findings/fixes/kubectl';
import type { Review } from '../findings/review';
import type { Address } from '../graph/directory';
import { CLUSTER } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { lazy } from '../util/collections';
import { listAt } from '../util/json';
import { counted, listed, say } from '../util/prose';
import { commandFix, findingOn, KUBECONFIGS_CAVEAT, moveCommand, onCluster } from './finding';
import type { Interruption, Stage } from './interruption';
import { canGoBack, isRunning, isSameCluster } from './interruption';
import type { Sides } from './sides';

export const WHERE: Record<Stage, string> = {
  paused: 'after it paused the source, with nothing created in the target',
  creating: 'while it was creating objects in the target',
  created: 'after it had created everything, and before it deleted anything',
  'copy-left': 'and the source runs again, but a paused copy is still in the target',
  deleting: 'while it was deleting from the source',
  deleted: 'after it had deleted from the source, and before it unpaused the target',
  'handed-over': 'with the target running, and the paused original still in the source',
};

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
        .filter((one) => one.groupKind === kind && isPaused(one, one.body) !== pauses)
        .map((one) => kubectlPatch(ownAddress(one), 'merge', pausePatch(one, pauses))),
    ),
  );

/** For a move that stock clusterctl began. Move Order's own leaves marks, which only it takes off again. */
function byHand({ stage, copies, clusters, mark }: Interruption, sides: Sides, move: Move): Fix[] {
  const { lanes } = sides.context.assignment;
  const present = lanes.map(({ members }) => members.filter((one) => !one.isOnlyOnTarget));
  const on = (side: 'source' | 'target', commands: string[]): string[] =>
    commands.map((command) => onCluster(side, command));
  if (mark) return [];
  if (canGoBack(stage)) {
    const created = present.map((group) =>
      group.flatMap((one) => sides.copyOf(one) ?? []).filter((copy) => copies.has(copy)),
    );
    const commands = [...on('target', removal(created)), ...on('source', pausing(pausedByMove(move.discovery), false))];
    return [
      commandFix(say`Go back with kubectl alone.`, commands, [
        KUBECONFIGS_CAVEAT,
        say`Run them in this order, and stop at the first error.`,
      ]),
    ];
  }
  if (!sides.planned.every((one) => sides.copyOf(one))) return [];
  const remaining = present.map((group) => group.filter((one) => !move.kept.has(one)));
  const commands = [
    ...on('source', [...pausing(clusters, true), ...removal(remaining)]),
    ...on('target', pausing([...copies], false)),
  ];
  return [
    commandFix(say`Go on with kubectl alone.`, commands, [
      KUBECONFIGS_CAVEAT,
      say`Run them in this order, and stop at the first error.`,
    ]),
  ];
}

function fixesFor(interruption: Interruption, sides: Sides, move: Move): Fix[] {
  const { stage } = interruption;
  const { namespace } = move.discovery;
  const landing = sides.landingOf(namespace);
  const flags = ['-n', namespace || 'NAMESPACE', ...(landing === namespace ? [] : ['--to-namespace', landing])];
  const back = commandFix(
    say`Go back: remove the copies from the target, and then unpause the source.`,
    [moveCommand(...flags, '--rollback')],
    [KUBECONFIGS_CAVEAT],
  );
  const on = commandFix(say`Go on, and finish the move.`, [moveCommand(...flags, '--resume')], [KUBECONFIGS_CAVEAT]);
  return [...(canGoBack(stage) ? [back, on] : [on]), ...byHand(interruption, sides, move)];
}

export function halfMoved(interruption: Interruption, sides: Sides, move: Move): Finding[] {
  const { stage, clusters, gone, mark } = interruption;
  const departed = move.discovery.seenOfKind(CLUSTER).filter(({ isOnlyOnTarget }) => isOnlyOnTarget);
  const carriers = [...clusters, ...departed];
  const arrived = sides.planned.filter((one) => sides.copyOf(one)).length;
  const count = canGoBack(stage)
    ? say`The target has ${arrived} of the ${counted(sides.planned.length, 'object')}, and the source is whole.`
    : gone.length > 0
      ? say`The target is the only one to have ${counted(gone.length, 'object')}.`
      : say`The source still has every object.`;
  const way = canGoBack(stage)
    ? 'It is safe to go back, or to go on.'
    : 'The only safe way is to go on. The source has to stay paused, or its controllers may destroy machines.';
  const awake = canGoBack(stage) ? [] : clusters.filter(isRunning);
  const alarm = awake.length > 0 ? say` ${listed(awake, 3)} is running in the source now: pause it at once.` : [];
  const doubt = stage === 'paused' && !mark ? ' That is, unless somebody paused it for another reason.' : '';
  const fixes = lazy(() => fixesFor(interruption, sides, move));
  return (carriers.length > 0 ? carriers : [...sides.context.planned].slice(0, 1)).map((object) =>
    findingOn(object, 'half-moved', {
      cause: 'half-moved',
      title: say`A move was interrupted. ${canGoBack(stage) ? 'You can go back, or go on' : 'You can only go on'}`,
      message: say`The move of ${object} stopped ${WHERE[stage]}.${doubt} ${count} ${way}${alarm}`,
      fixes,
    }),
  );
}

/** Two sets of controllers act on the same machines. */
export function managedTwice(sides: Sides, { discovery, graph }: Move): Finding[] {
  const pause = (clusters: readonly KubeObject[]): Fix[] => [
    commandFix(
      say`Pause the one that should not manage it, now. If that is the source:`,
      folded(clusters.map((one) => kubectlPatch(addressOf(one, graph), 'merge', pausePatch(one, true)))).map(
        (command) => onCluster('source', command),
      ),
      [
        say`This holds only if both dumps are from now. If the source's is from before the move, use ${{ code: 'moveorder verify' }}, or After in the app.`,
        say`Never delete either while it is unpaused: that destroys the machines. Then dump both again, to see how to finish.`,
      ],
    ),
  ];
  return [...discovery.seen, ...discovery.spared].flatMap((object) => {
    const isLive = object.groupKind === CLUSTER && sides.context.isLive(object) && !object.isOnlyOnTarget;
    const copy = isLive ? sides.copyOf(object) : undefined;
    if (!copy || !isRunning(object) || !isRunning(copy) || !isSameCluster(object, copy)) return [];
    return findingOn(object, 'managed-twice', {
      cause: 'managed-twice',
      title: say`Two management clusters are running the same Cluster`,
      message: say`Two sets of controllers may create and destroy the machines of ${object} at any moment. It is unpaused in both the source and the target.`,
      fixes: pause,
    });
  });
}

/** The finding that rules out a new move. Both of these sort before all others. */
export function emergencyIn({ findings: [first] }: Review): Finding | undefined {
  return first?.code === 'managed-twice' || first?.code === 'half-moved' ? first : undefined;
}
