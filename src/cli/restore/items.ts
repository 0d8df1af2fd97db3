// All that can be known without the target.
import { resultsOf } from '../../core/engine/mutation';
import type { Stage } from '../../core/engine/stage';
import type { Mutation } from '../../core/findings/afterMutators';
import { CLUSTER_NAME_LABEL } from '../../core/graph/impliedReferences';
import { describesCluster } from '../../core/graph/inventory';
import { CLUSTER, SECRET } from '../../core/manifest/kinds';
import { idOf, type KubeObject } from '../../core/manifest/object';
import { plainText } from '../../core/manifest/prose';
import type { Objection } from './objection';

/** One object to restore, after the mutators. */
export interface Item {
  object: KubeObject;
  /** One for each of its ownerReferences. */
  owners: Item[];
  /** It is cluster-scoped, or below something that is, so the target's own will do. */
  isShared: boolean;
  /** The id of the Cluster that it is, or is part of. */
  clusterId: string | undefined;
}

/** What the input holds, and a restore would pass over. */
export function omissionsOf({ input, plan, review }: Stage): Objection[] {
  const { inventory, skippedFiles } = input;
  const facts = plan.assignment.move ? inventory.objects.filter(describesCluster) : [];
  return [
    {
      title: 'These files were not read. Remove them, or name them *.yaml if they hold objects',
      lines: skippedFiles.map(({ file, reason }) => `${file}: ${reason}`),
    },
    {
      title: 'These objects would be skipped. Mend the backup, or take them out of it',
      lines: [
        ...plan.assignment.excluded.map(({ object, reason }) => `${object.id}: ${plainText(reason())}`),
        ...facts
          .filter((one) => review.context.inBackup(one))
          .map(({ id }) => `${id}: A move never carries this kind.`),
      ],
    },
    {
      title: 'This is not a backup',
      lines: inventory.hasUids
        ? []
        : ['No object in it has a uid. To create manifests in order, use "export --to manifests".'],
    },
  ];
}

/** By its label, or by the name of a Secret such as `east-ca`. */
function namedCluster({ groupKind, namespace, name, labels }: KubeObject): string | undefined {
  const cluster = labels[CLUSTER_NAME_LABEL] ?? (groupKind === SECRET ? name.replace(/-[^-]+$/, '') : undefined);
  return cluster && idOf(CLUSTER, namespace, cluster);
}

export function itemsOf(stage: Stage, mutation: Mutation): { items: Item[]; objections: Objection[] } {
  const objects = resultsOf(stage, mutation);
  const uids = new Set(objects.map(({ uid }) => uid));
  const earlier = new Map<string, Item>();
  const ownerless: string[] = [];
  const early: string[] = [];
  const items = objects.map((object): Item => {
    const owners = object.ownerReferences.flatMap(({ uid, kind, name }) => {
      const owner = earlier.get(uid);
      if (!owner) (uid && uids.has(uid) ? early : ownerless).push(`${object.id}: ${kind} ${name}`);
      return owner ?? [];
    });
    // A Cluster that is there already may be running, whatever owns it.
    const isShared =
      object.groupKind !== CLUSTER &&
      (stage.input.inventory.isClusterScoped(object) || owners.some((owner) => owner.isShared));
    const clusterId = owners.find((owner) => owner.clusterId)?.clusterId;
    const item = {
      object,
      owners,
      isShared,
      clusterId: object.groupKind === CLUSTER ? object.id : (clusterId ?? namedCluster(object)),
    };
    if (object.uid) earlier.set(object.uid, item);
    return item;
  });
  const objections = [
    {
      title: 'These objects name an owner that is not in the input, so the target would delete them',
      lines: ownerless,
    },
    { title: 'These objects would come before their owner. Use --lanes move', lines: early },
    {
      title: 'These objects have no name, so they could not be created safely',
      lines: objects.filter(({ generated }) => generated).map(({ id }) => id),
    },
    {
      title: 'These objects share a uid with another, so their dependents could not be told apart',
      lines: items
        .filter((item) => item.object.uid && earlier.get(item.object.uid) !== item)
        .map(({ object }) => object.id),
    },
  ];
  return { items, objections };
}
