// Whether the source and the target are given the wrong way round. Every stage and every fix would then be wrong.

import { moveMarkOn } from '../clusterctl/marks';
import { isPaused } from '../clusterctl/pausing';
import { whatIsPending } from '../clusterctl/preflight';
import { type Finding, findingOn } from '../findings/finding';
import { addressOf, kubectl } from '../findings/fixes/kubectl';
import { MACHINE } from '../kube/kinds';
import { isCluster, type KubeObject } from '../kube/object';
import { type Prose, say } from '../util/prose';
import { isSameCluster, isYounger } from './interruption';
import { identityOf, type Sides } from './sides';

/** Why this object of the source is a copy of what the target has, as a clause. */
type Sign = (object: KubeObject, sameNamed: KubeObject | undefined) => Prose | false | undefined;

/** The user sets this label to confirm the source. Its value is the Cluster's uid, so an inherited label does not count. */
const SOURCE_LABEL = 'moveorder/source';

const claimOf = ({ uid }: KubeObject): string => uid || 'true';
const isConfirmed = (object: KubeObject): boolean => object.labels[SOURCE_LABEL] === claimOf(object);

/** A copy's mark names the cluster and the object that it came from. */
function byMarks({ target }: Sides): Sign {
  const identity = identityOf(target);
  return (object) => {
    const { version, from, original } = moveMarkOn(object) ?? {};
    // This is an original's mark, which another tool has copied along.
    if (version && !original) return false;
    const isFromTarget = (identity !== '' && from === identity) || (original && target.withUid(original));
    return isFromTarget
      ? say`an unfinished move has brought ${object} here from the cluster that is given as the target`
      : false;
  };
}

/**
 * Stock clusterctl marks no copy, but a copy is younger than its original, and has no status until it is unpaused. A
 * Cluster recreated in the source looks the same, except that it lacks the original's Machines. `delete-for-move` is no
 * evidence, since a rollback sets it on the copies.
 */
function byHistory(sides: Sides): Sign {
  const machines = sides.planned.filter(({ groupKind }) => groupKind === MACHINE);
  const hasYoungerMachine = machines.some((one) => isYounger(one, sides.copyOf(one) ?? one));
  return (object, sameNamed) => {
    if (!sameNamed || !isCluster(object) || !isPaused(sameNamed) || !isSameCluster(object, sameNamed)) return false;
    if (moveMarkOn(object) || moveMarkOn(sameNamed)) return false;
    const [hasRunHere, hasRunThere] = [object, sameNamed].map((one) => !whatIsPending(one));
    if (hasRunHere !== hasRunThere)
      return hasRunThere && isPaused(object) && say`${object} has run only in the cluster that is given as the target`;
    return (
      isYounger(object, sameNamed) &&
      (hasYoungerMachine || (isPaused(object) && machines.length > 0)) &&
      say`${object} is older in the cluster that is given as the target, where it is paused`
    );
  };
}

/** Marks are certain. History is not, since an earlier move's leftovers look the same, so the user can overrule it. */
export function swapped(sides: Sides): Finding[] {
  const ask = (sign: Sign, ifNot: (object: KubeObject) => Prose): Finding | undefined => {
    for (const object of sides.planned) {
      const because = sign(object, sides.copyOf(object));
      if (!because) continue;
      return findingOn(object, 'target-conflict', {
        cause: 'wrong clusters',
        isMixUp: true,
        isFatal: true,
        isSwapped: true,
        title: say`Are the source and the target swapped?`,
        message: say`Nothing was compared, because ${because}. Unpause nothing yet.`,
        advice: say`Give the two the other way round. The source is the cluster that the move began in. ${ifNot(object)}`,
      });
    }
    return undefined;
  };
  const confirm = (object: KubeObject): Prose => {
    const code = kubectl(
      'label',
      addressOf(object, sides.context.graph),
      '--overwrite',
      `${SOURCE_LABEL}=${claimOf(object)}`,
    );
    return say`If they are not swapped, run ${{ code }} in the source, and then dump or run again.`;
  };
  const finding =
    ask(byMarks(sides), () => say`That move has to be finished or rolled back before anything can move back.`) ??
    (sides.planned.some(isConfirmed) ? undefined : ask(byHistory(sides), confirm));
  return finding ? [finding] : [];
}
