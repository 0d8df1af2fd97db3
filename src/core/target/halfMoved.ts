import type { Move } from '../clusterctl/move';
import { pausePatch } from '../clusterctl/pausing';
import { type Finding, type Fix, findingOn } from '../findings/finding';
import { addressOf, folded, kubectlPatch } from '../findings/fixes/kubectl';
import type { Review } from '../findings/review';
import { CLUSTER } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { lazy, sortedBy } from '../util/collections';
import { counted, listed, type Prose, say } from '../util/prose';
import { byHand } from './byHand';
import { commandFix, dumpCommand, KUBECONFIGS_CAVEAT, onCluster } from './clusterCommands';
import { caveatsOf, moveCommand } from './commands';
import { asMarked } from './description';
import type { Interruption, Stage } from './interruption';
import { canGoBack, isRunning, isSameCluster } from './interruption';
import type { Sides } from './sides';
import type { Doubt } from './staleness';
import { doubtAbout, isNewerThanSource } from './staleness';

export const WHERE: Record<Stage, string> = {
  paused: 'after it paused the source, with nothing created in the target',
  creating: 'while it was creating objects in the target',
  created: 'after it had created everything, and before it deleted anything',
  'copy-left': 'and the source runs again, but a paused copy is still in the target',
  deleting: 'while it was deleting from the source',
  deleted: 'after it had deleted from the source, and before it unpaused the target',
  'handed-over': 'with the target running, and the paused original still in the source',
};

/** Without Move Order's marks, these two stages can have another cause. */
const OTHER_CAUSES: Partial<Record<Stage, string>> = {
  paused: ' That is, unless somebody paused it for another reason.',
  'copy-left': " That is, unless the source's dump is from before the move.",
};

/** The kubectl commands name every object, so a report cannot repeat them for each of a thousand Clusters. */
const MAX_SPELLED_OUT = 5;

const REMEDIES: Record<Doubt['remedy'], string> = {
  source: 'Dump the source again',
  target: 'Dump the target again',
  both: 'Dump both clusters again',
  mutators: 'Check again with its mutators',
  namespace: 'Say which way it went',
};

const WHICH_WAY = say`If the move went into that namespace, check again with ${{ code: '--to-namespace' }}, or with a rename step in the app. If it came from there, give the two clusters the other way round too.`;

function fixesFor({ stage, mark }: Interruption, sides: Sides, move: Move, doubt: Doubt | undefined): Fix[] {
  const { namespace } = move.discovery;
  const { landing } = sides;
  const described = asMarked(sides.describe(), mark);
  // A namespace that `--to-namespace` does not explain shows that mutators ran.
  const hasMutators =
    described.hasMutators || doubt?.remedy === 'mutators' || landing !== (described.toNamespace ?? namespace);
  const fix = (summary: Prose, intent: 'resume' | 'rollback'): Fix => {
    const command = moveCommand({ ...described, hasMutators }, intent);
    return commandFix(summary, [command.text], caveatsOf(command));
  };
  const back = fix(say`Go back: remove the copies from the target, and then unpause the source.`, 'rollback');
  const on = fix(say`Go on, and finish the move.`, 'resume');
  if (!doubt) return canGoBack(stage) ? [back, on] : [on];
  if (doubt.remedy === 'mutators') return [on];
  if (doubt.remedy === 'namespace') return [];
  const [source, target] = [dumpCommand('source', namespace), dumpCommand('target', landing)];
  const dumps = { source: [source], target: [target], both: [source, target] }[doubt.remedy];
  return [commandFix(say`${REMEDIES[doubt.remedy]}, and repeat the check.`, dumps, [KUBECONFIGS_CAVEAT]), on];
}

/** A sentence on the Clusters and namespaces that the mark records. */
function extentOf({ mark }: Interruption, sides: Sides): Prose {
  if (!mark) return [];
  const landing = sides.landingOf(mark.namespace);
  const parts = [
    ...(mark.clusters
      ? [say`takes only the ${mark.clusters.length > 1 ? 'Clusters' : 'Cluster'} ${listed(mark.clusters)}`]
      : []),
    ...(landing === mark.namespace ? [] : [say`goes from namespace ${mark.namespace} to ${landing}`]),
  ];
  return parts.length > 0 ? say` Its marks say that it ${listed(parts)}.` : [];
}

export function halfMoved(interruption: Interruption, sides: Sides, move: Move): Finding[] {
  const { stage, clusters, gone, mark } = interruption;
  const alreadyDeleted = move.discovery.seenOfKind(CLUSTER).filter(({ isOnlyOnTarget }) => isOnlyOnTarget);
  const carriers = [...clusters, ...alreadyDeleted];
  const arrived = sides.planned.filter((one) => sides.copyOf(one)).length;
  const count = canGoBack(stage)
    ? say`The target has ${arrived} of the ${counted(sides.planned.length, 'object')}, and the source is whole.`
    : gone.length > 0
      ? say`The source has lost ${counted(gone.length, 'object')}, which only the target has now.`
      : say`The source still has every object.`;
  const way = canGoBack(stage)
    ? 'It is safe to go back, or to go on.'
    : 'The only safe way is to go on. The source has to stay paused, or its controllers may destroy machines.';
  const awake = canGoBack(stage) ? [] : clusters.filter(isRunning);
  const alarm = awake.length > 0 ? say` ${listed(awake, 3)} is running in the source now: pause it at once.` : [];
  const unless = mark ? '' : (OTHER_CAUSES[stage] ?? '');
  const doubt = doubtAbout(interruption, sides, move);
  const next = doubt ? REMEDIES[doubt.remedy] : canGoBack(stage) ? 'You can go back, or go on' : 'You can only go on';
  const objects = carriers.length > 0 ? carriers : move.groups.objects.slice(0, 1);
  const spelledOut = new Set(sortedBy(objects, ({ id }) => id).slice(0, MAX_SPELLED_OUT));
  const manual = lazy(() => (mark || doubt ? [] : byHand(interruption, sides, move)));
  const fixes = (some: readonly KubeObject[]): Fix[] => [
    ...fixesFor(interruption, sides, move, doubt),
    ...(some.some((one) => spelledOut.has(one)) ? manual() : []),
  ];
  const subject = listed(objects, 3);
  const message = doubt
    ? say`These dumps cannot show where the move of ${subject} stopped, because ${doubt.because}. Unpause nothing yet.${alarm}`
    : say`The move of ${subject} stopped ${WHERE[stage]}.${unless}${extentOf(interruption, sides)} ${count} ${way}${alarm} If the move is still running, let it finish instead.`;
  const title = say`A move was interrupted. ${next}`;
  const remedy = doubt?.remedy === 'namespace' ? { advice: WHICH_WAY } : { fixes };
  return objects.map((object) => findingOn(object, 'half-moved', { cause: 'half-moved', title, message, ...remedy }));
}

/** Reports Clusters that run in both the source and the target. */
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
  return [...discovery.seen.objects, ...discovery.spared].flatMap((object) => {
    const isLive = object.groupKind === CLUSTER && sides.context.isLive(object) && !object.isOnlyOnTarget;
    const copy = isLive ? sides.copyOf(object) : undefined;
    if (!copy || !isRunning(object) || !isRunning(copy) || !isSameCluster(object, copy)) return [];
    return findingOn(object, 'managed-twice', {
      cause: 'managed-twice',
      title: say`Two management clusters are running the same Cluster`,
      message: say`Two sets of controllers may create and destroy the machines of ${object} at any moment. It is unpaused in both the source and the target.${isNewerThanSource(copy, sides) ? " The source's dump is older than the target's Cluster, so dump the source again to be sure." : ''}`,
      fixes: pause,
    });
  });
}

/** The finding that rules out a new move. These two codes sort first. */
export function emergencyIn({ findings: [first] }: Review): Finding | undefined {
  return first?.code === 'managed-twice' || first?.code === 'half-moved' ? first : undefined;
}
