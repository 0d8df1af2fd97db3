import { CLUSTERCTL_LABEL } from '../../clusterctl/labels';
import type { Move } from '../../clusterctl/move';
import { RELEASE_ANNOTATIONS, recordsByRelease, releaseKey, releaseOf } from '../../gitops/helm';
import { isHandedOver } from '../../gitops/strangers';
import { isBuiltInGroup } from '../../kube/knownKinds';
import { isCluster, type KubeObject } from '../../kube/object';
import { groupBy, lazy, sortedBy } from '../../util/collections';
import { listed, say } from '../../util/prose';
import { type CheckContext, ofMove } from '../context';
import { type Finding, type Fix, findingOn } from '../finding';
import { type FixCommand, fixOf } from '../fixes/commands';
import { commandFor } from '../fixes/handover';
import { howItStays, staying } from './leftBehind';
import { leaving } from './reapplied';

const CAVEAT = say`After the move, run Helm against the target only. In the source, an upgrade makes the objects again, and an uninstall deletes what is left.`;

function stayingRecord(record: KubeObject, user: KubeObject, name: string, move: Move, context: CheckContext): Finding {
  const { fixes, ...common } = staying(record, { from: user, path: RELEASE_ANNOTATIONS[0] }, move, context);
  return findingOn(record, 'left-behind', {
    ...common,
    severity: isBuiltInGroup(user.group) ? 'note' : 'error',
    related: [user],
    chain: [[record, user]],
    message: say`Helm will not know the release ${name} in the target, so it cannot upgrade or roll back ${user} there. ${record} is its record of that release. ${howItStays(record, move)}`,
    fixes: (objects) => (fixes?.(objects) ?? []).map((fix): Fix => ({ ...fix, caveats: [...fix.caveats, CAVEAT] })),
  });
}

/** The target's tool adopts the objects, but uninstalls the release if Helm's records arrive without a manager. */
function orphaned(record: KubeObject, user: KubeObject, tool: string, context: CheckContext): Finding {
  const unlabel = (one: KubeObject): FixCommand => {
    const labels = Object.fromEntries(
      Object.keys(one.labels)
        .filter((key) => key.startsWith(CLUSTERCTL_LABEL))
        .map((key) => [key, null]),
    );
    return commandFor({ object: one, merge: { metadata: { labels } } }, context);
  };
  return findingOn(record, 'reapplied', {
    related: [user],
    chain: [[record, user]],
    cause: `orphaned release ${tool}`,
    title: say`${tool} in the target will uninstall a release that arrives`,
    message: say`${tool} uninstalls a release that it finds without its manager, which deletes ${user} in the target. ${record} is the record by which it would find it.`,
    fixes: (records) => [fixOf(say`Leave ${listed(records, 3)} in the source.`, records.map(unlabel))],
  });
}

function splitRelease(object: KubeObject, key: string, staying: readonly KubeObject[]): Finding[] {
  if (staying.length === 0 || !isCluster(object)) return [];
  return [
    findingOn(object, 'reapplied', {
      severity: 'warning',
      related: staying,
      cause: `split release ${key}`,
      title: say`A Helm release is split between the two clusters`,
      message: say`The next upgrade of the release ${key}, on either side, builds a second cluster there. It has both ${object}, which moves, and ${listed(staying, 3)}, which ${staying.length > 1 ? 'stay' : 'stays'}.`,
      advice: say`Move them together, or upgrade each side only with values that leave the other's Clusters out.`,
    }),
  ];
}

/** Objects that Helm installed need the Secrets that record their release, or Helm cannot upgrade them. */
export const helmRelease = ofMove((move, context) => {
  const installed = leaving(move, context).flatMap((object) => {
    const release = releaseOf(object, context.managers);
    return release ? [{ object, release }] : [];
  });
  if (installed.length === 0) return [];
  const records = recordsByRelease(context.graph.inventory);
  const others = lazy(() =>
    groupBy(
      context.byId().filter((one) => isCluster(one) && !context.planned.has(one)),
      (one) => {
        const release = releaseOf(one, context.managers);
        return release && releaseKey(release);
      },
    ),
  );
  return [...groupBy(installed, ({ release }) => releaseKey(release))].flatMap(([key, same]): Finding[] => {
    const [{ object, release } = same[0]] = sortedBy(same, ({ object }) =>
      [!isCluster(object), isBuiltInGroup(object.group), object.id].join(),
    );
    const own = records.get(key);
    const reaper = context.managers.of(object).find(({ kind }) => kind.uninstallsOrphans)?.kind.tool;
    if (reaper)
      return (own ?? [])
        .filter((record) => context.arrives(record))
        .map((record) => orphaned(record, object, reaper, context));
    const split = splitRelease(object, key, others().get(key) ?? []);
    if (own)
      return [
        ...split,
        ...own
          .filter((record) => !context.arrives(record))
          .map((record) => stayingRecord(record, object, release.name, move, context)),
      ];
    if (!context.isLive(object)) return [];
    return [
      findingOn(object, 'missing-reference', {
        severity: isCluster(object) && !isHandedOver(object) ? 'warning' : 'note',
        cause: 'no release',
        title: say`The input lacks the records of a Helm release`,
        message: say`${object} belongs to the Helm release ${key}, whose Secrets are not in the input. Without them, Helm will not know the release in the target.`,
        advice: say`Load them, as ${{ code: 'moveorder dump' }} does. If the release is gone, take the annotation ${{ code: RELEASE_ANNOTATIONS[0] }} off.`,
      }),
    ];
  });
});
