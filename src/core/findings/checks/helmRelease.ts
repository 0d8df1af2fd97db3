import type { Move } from '../../clusterctl/move';
import { RELEASE_ANNOTATIONS, recordsByRelease, releaseKey, releaseOf } from '../../gitops/helm';
import { isHandedOver } from '../../gitops/strangers';
import { isBuiltInGroup } from '../../kube/knownKinds';
import { isCluster, type KubeObject } from '../../kube/object';
import { groupBy, sortedBy } from '../../util/collections';
import { say } from '../../util/prose';
import { type CheckContext, ofMove } from '../context';
import type { Finding, Fix } from '../finding';
import { howItStays, staying } from './leftBehind';
import { leaving } from './reapplied';

const CAVEAT = say`After the move, run Helm against the target only. In the source, an upgrade makes the objects again, and an uninstall deletes what is left.`;

function stayingRecord(record: KubeObject, user: KubeObject, name: string, move: Move, context: CheckContext): Finding {
  const { fixes, ...common } = staying(record, { from: user, path: RELEASE_ANNOTATIONS[0] }, move, context);
  return {
    ...common,
    code: 'left-behind',
    severity: isBuiltInGroup(user.group) ? 'note' : 'error',
    object: record,
    related: [user],
    chain: [[record, user]],
    message: say`Helm will not know the release ${name} in the target, so it cannot upgrade or roll back ${user} there. ${record} is its record of that release. ${howItStays(record, move)}`,
    fixes: (objects) => (fixes?.(objects) ?? []).map((fix): Fix => ({ ...fix, caveats: [...fix.caveats, CAVEAT] })),
  };
}

/** What Helm has installed needs the records of its release, as it would a credential. */
export const helmRelease = ofMove((move, context) => {
  const installed = leaving(move, context).flatMap((object) => {
    const release = releaseOf(object, context.managers);
    return release ? [{ object, release }] : [];
  });
  if (installed.length === 0) return [];
  const records = recordsByRelease(context.graph.inventory);
  return [...groupBy(installed, ({ release }) => releaseKey(release))].flatMap(([key, same]): Finding[] => {
    const [{ object, release } = same[0]] = sortedBy(same, ({ object }) =>
      [!isCluster(object), isBuiltInGroup(object.group), object.id].join(),
    );
    const own = records.get(key);
    if (own)
      return own
        .filter((record) => !context.arrives(record))
        .map((record) => stayingRecord(record, object, release.name, move, context));
    if (!context.isLive(object)) return [];
    return [
      {
        code: 'missing-reference',
        severity: isCluster(object) && !isHandedOver(object) ? 'warning' : 'note',
        object,
        related: [],
        chain: [],
        cause: 'no release',
        title: say`The input lacks the records of a Helm release`,
        message: say`${object} belongs to the Helm release ${key}, whose Secrets are not in the input. Without them, Helm will not know the release in the target.`,
        advice: say`Load them, as ${{ code: 'moveorder dump' }} does. If the release is gone, take the annotation ${{ code: RELEASE_ANNOTATIONS[0] }} off.`,
      },
    ];
  });
});
