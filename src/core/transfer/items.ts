// All that can be known without the target.

import type { Finding } from '../findings/finding';
import type { Reviewed } from '../findings/reviewed';
import { CLUSTER_NAME_LABEL } from '../graph/impliedReferences';
import { describesCluster, type Inventory } from '../graph/inventory';
import { CLUSTER, SECRET } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { idOf } from '../kube/object';
import { plainText } from '../util/prose';
import type { Case } from './finding';
import { refusals } from './finding';

/** One object to restore, after the mutators. */
export interface TransferItem {
  object: KubeObject;
  /** One for each of its ownerReferences. */
  owners: TransferItem[];
  /** It is cluster-scoped, or below something that is, so the target's own will do. */
  isShared: boolean;
  /** The id of the Cluster that it is, or is part of. */
  clusterId: string | undefined;
}

/** What the input holds, and a restore would pass over. */
export function omissionsOf({ plan, review, input }: Reviewed): Finding[] {
  const { graph, move, excluded } = plan.assignment;
  const { objects, hasUids } = graph.inventory;
  // What is wrong with the input as a whole is carried by its first object.
  const aboutInput = (lines: string[]): Case[] =>
    objects.slice(0, 1).flatMap((first) => lines.map((line): Case => [first, line]));
  const facts = move ? objects.filter((one) => describesCluster(one) && review.context.inBackup(one)) : [];
  return [
    ...refusals(
      'not-restorable',
      'These files were not read. Remove them, or name them *.yaml if they hold objects',
      aboutInput(input.skippedFiles.map(({ file, reason }) => `${file}: ${reason}`)),
    ),
    ...refusals('stranded', 'These objects would be skipped. Mend the backup, or take them out of it', [
      ...excluded.map(({ object, reason }): Case => [object, `${object.id}: ${plainText(reason())}`]),
      ...facts.map((object): Case => [object, `${object.id}: A move never carries this kind.`]),
    ]),
    ...refusals(
      'not-restorable',
      'This is not a backup',
      aboutInput(
        hasUids ? [] : ['No object in it has a uid. To create manifests in order, use "export --to manifests".'],
      ),
    ),
  ];
}

/** By its label, or by the name of a Secret such as `east-ca`. */
function namedCluster({ groupKind, namespace, name, labels }: KubeObject): string | undefined {
  const cluster = labels[CLUSTER_NAME_LABEL] ?? (groupKind === SECRET ? name.replace(/-[^-]+$/, '') : undefined);
  return cluster && idOf(CLUSTER, namespace, cluster);
}

/** Takes the objects in plan order. The findings are the reasons that no target could take them. */
export function itemsOf(
  objects: readonly KubeObject[],
  inventory: Inventory,
): { items: TransferItem[]; findings: Finding[] } {
  const uids = new Set(objects.map(({ uid }) => uid));
  const earlier = new Map<string, TransferItem>();
  const ownerless: Case[] = [];
  const early: Case[] = [];
  const items = objects.map((object): TransferItem => {
    const owners = object.ownerReferences.flatMap(({ uid, kind, name }) => {
      const owner = earlier.get(uid);
      if (!owner) (uid && uids.has(uid) ? early : ownerless).push([object, `${object.id}: ${kind} ${name}`]);
      return owner ?? [];
    });
    const isCluster = object.groupKind === CLUSTER;
    // A Cluster that is there already may be running, whatever owns it.
    const isShared = !isCluster && (inventory.isClusterScoped(object) || owners.some((owner) => owner.isShared));
    const clusterId = isCluster ? object.id : (owners.find((one) => one.clusterId)?.clusterId ?? namedCluster(object));
    const item = { object, owners, isShared, clusterId };
    if (object.uid) earlier.set(object.uid, item);
    return item;
  });
  const findings = [
    ...refusals(
      'broken-owner',
      'These objects name an owner that is not in the input, so the target would delete them',
      ownerless,
    ),
    ...refusals('order-hazard', 'These objects would come before their owner. Use --lanes move', early),
    ...refusals(
      'not-restorable',
      'These objects have no name, so they could not be created safely',
      objects.filter(({ generated }) => generated),
    ),
    ...refusals(
      'duplicate',
      'These objects share a uid with another, so their dependents could not be told apart',
      objects.filter((object) => object.uid && earlier.get(object.uid)?.object !== object),
    ),
  ];
  return { items, findings };
}
