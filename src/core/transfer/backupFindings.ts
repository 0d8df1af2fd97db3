// What the findings of a move mean for a backup. It deletes nothing, and a flawed backup is better than none.

import { isPlainData } from '../clusterctl/extras';
import { isDeletedForMove, moveMarkOn } from '../clusterctl/marks';
import { whatIsPending } from '../clusterctl/preflight';
import type { Code, Finding } from '../findings/finding';
import { unrestOf } from '../findings/unrest';
import { describeAddress } from '../graph/directory';
import { isClusterApiGroup } from '../kube/knownKinds';
import { isCluster } from '../kube/object';
import { lazy } from '../util/collections';
import { type Prose, say } from '../util/prose';
import type { Situation } from './situation';

/** These are about the source after a move, or about a step of clusterctl's that a backup does not take. */
const MEANINGLESS: readonly Code[] = ['reapplied', 'move-aborts', 'abandoned'];
const UNREST: readonly Code[] = ['not-provisioned', 'not-at-rest', 'not-restorable'];
const LEFT_OUT: readonly Code[] = ['left-behind', 'stranded', 'owner-cycle', 'garbage-collected'];

/** Whether the finding is about an object that belongs in a backup. A workload that only uses a Cluster does not. */
export function isLeftOut({ code, severity, object, related }: Finding): boolean {
  const isPart = (isPlainData(object) || isClusterApiGroup(object.group)) && related.every(isCluster);
  return severity !== 'note' && (LEFT_OUT.includes(code) || (code === 'abandoned' && isPart));
}

const LATER = { advice: say`Restore a later backup if there is one. ${{ code: '--wait' }} gives it time.` };

export const hasPauseOfOtherBackup = ({ origin, request }: Situation): boolean =>
  request.kind !== 'restore' &&
  origin.objects.some((one) => moveMarkOn(one)?.kind === 'backup' && moveMarkOn(one)?.run !== request.mark.run);

/** The names of the objects that the backup should hold and does not. */
export function lackedBy(findings: readonly Finding[], { origin }: Situation): string[] {
  const unread = origin.records().flatMap(({ unlisted }) => Object.keys(unlisted));
  const nameOf = (id: string): string => {
    const [groupKind = '', namespace = '', ...name] = id.split('/');
    return describeAddress({ groupKind, namespace, name: name.join('/') });
  };
  // A missing object counts only if it could not be read. Otherwise the source lacks it too.
  const isUnread = (id: string): boolean => unread.some((what) => what === nameOf(id) || id.startsWith(`${what}/`));
  const names = findings.flatMap((finding) => {
    const { object, absentId, missingId } = finding;
    if (missingId) return isUnread(missingId) ? nameOf(missingId) : [];
    return isLeftOut(finding) ? nameOf(absentId ?? object.id) : [];
  });
  return [...new Set(names)];
}

/** `findings` are those of the plan. The ones that still stop a backup would stop clusterctl's too. */
export function inBackupTerms(findings: readonly Finding[], situation: Situation): Finding[] {
  const { reading, items } = situation;
  const { move, excluded } = reading.plan.assignment;
  const reasons = lazy(() => new Map(excluded.map(({ object, reason }) => [object, reason])));
  const isHalfDeleted = items.some(({ source }) => isDeletedForMove(source));
  // Nothing comes to rest under the pause of a backup that was killed, so --wait must not wait for that.
  const isFrozen = hasPauseOfOtherBackup(situation);
  return findings.flatMap((finding): Finding[] => {
    const { code, severity, object } = finding;
    const reworded = (title: Prose, message: Prose, more: Partial<Finding> = {}): Finding[] => [
      { ...finding, title, message, pattern: undefined, own: undefined, ...more },
    ];
    if ((code === 'move-aborts' && move?.abort) || (code === 'paused' && isHalfDeleted))
      return [{ ...finding, isFatal: severity === 'error' }];
    if (finding.isByMutators) return [finding];
    if (isLeftOut(finding) && code !== 'left-behind')
      return reworded(
        say`The backup lacks some objects`,
        say`The backup lacks ${object}. ${reasons().get(object)?.() ?? []}`,
      );
    if (MEANINGLESS.includes(code) || (isFrozen && UNREST.includes(code))) return [];
    if (code === 'paused')
      return reworded(
        say`Somebody else has paused a Cluster or ClusterClass`,
        say`${object} is saved, and stays paused.`,
        { fixes: undefined },
      );
    if (code === 'not-provisioned')
      return reworded(
        say`A ${object.kind} is saved before it is provisioned`,
        say`${object} ${whatIsPending(object) ?? ''}. After a restore, its provider may make its infrastructure a second time.`,
        LATER,
      );
    if (code === 'not-at-rest')
      return reworded(
        say`A Cluster is saved while it is not at rest`,
        say`${object} ${unrestOf(object, () => false) ?? 'is changing'}.`,
        LATER,
      );
    return [finding];
  });
}
