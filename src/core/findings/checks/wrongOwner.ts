// Velero strips ownerReferences (`resetMetadata` in pkg/restore/restore.go), so selectors decide who adopts what.

import { CLUSTER_NAME_LABEL } from '../../graph/impliedReferences';
import { CLUSTER, KUBEADM_CONTROL_PLANE, MACHINE, MACHINE_DEPLOYMENT, MACHINE_SET } from '../../kube/kinds';
import type { KubeObject } from '../../kube/object';
import { Selections } from '../../kube/selections';
import { append, sortedBy } from '../../util/collections';
import { type Json, merged, valueAt } from '../../util/json';
import { writeJson } from '../../util/jsonText';
import { listed, say } from '../../util/prose';
import type { Check, CheckContext } from '../context';
import { type Finding, findingOn } from '../finding';

const REPLICA_SET = 'ReplicaSet.apps';

/** A controller that takes any ownerless object of a kind that its selector matches. */
interface Adopter {
  kind: string;
  /** Defaults to `spec.selector`. */
  selectorOf?(adopter: KubeObject, context: CheckContext): Json | undefined;
}

/** A StatefulSet adopts only Pods named `<its name>-<number>`. This fake label lets a selector match that prefix. */
const STEM = '(stem)';

const statedSelector = ({ body }: KubeObject): Json | undefined => valueAt(body, 'spec', 'selector');

/** A control plane has no selector of its own, but takes the control plane Machines of the Cluster that names it. */
function controlPlaneSelector(plane: KubeObject, context: CheckContext): Json | undefined {
  const cluster = context.referencesTo(plane).find(({ from }) => from.groupKind === CLUSTER)?.from;
  const matchExpressions = [{ key: 'cluster.x-k8s.io/control-plane', operator: 'Exists' }];
  return cluster && { matchLabels: { [CLUSTER_NAME_LABEL]: cluster.name }, matchExpressions };
}

/** Keyed by the adopted kind. From Cluster API ae7ff047 and Kubernetes' controller_ref_manager.go. */
const ADOPTIONS: Readonly<Record<string, { by: readonly Adopter[]; harm: string }>> = {
  [MACHINE_SET]: {
    by: [{ kind: MACHINE_DEPLOYMENT }],
    harm: 'The wrong one takes it for an old revision, and deletes its Machines.',
  },
  [MACHINE]: {
    by: [{ kind: MACHINE_SET }, { kind: KUBEADM_CONTROL_PLANE, selectorOf: controlPlaneSelector }],
    harm: 'The wrong one then has too many Machines and deletes some, while the right one makes new ones.',
  },
  [REPLICA_SET]: {
    by: [{ kind: 'Deployment.apps' }],
    harm: 'The wrong one takes it for an old revision, and deletes its Pods.',
  },
  Pod: {
    by: [
      { kind: REPLICA_SET },
      { kind: 'DaemonSet.apps' },
      { kind: 'ReplicationController', selectorOf: (one) => ({ matchLabels: statedSelector(one) ?? {} }) },
      {
        kind: 'StatefulSet.apps',
        selectorOf: (set) => merged(statedSelector(set), { matchLabels: { [STEM]: set.name } }),
      },
      // Any other Job gets a new selector, with its new uid.
      {
        kind: 'Job.batch',
        selectorOf: (job) => (valueAt(job.body, 'spec', 'manualSelector') ? statedSelector(job) : undefined),
      },
    ],
    harm: 'The wrong one then has too many Pods and deletes some, while the right one makes new ones.',
  },
};

export const ADOPTER_KINDS = Object.values(ADOPTIONS).flatMap(({ by }) => by.map(({ kind }) => kind));

/** Enough to show the fault, however many selectors overlap. */
const MAX_ADOPTERS = 4;

function adoptersOf(groupKind: string, by: readonly Adopter[], context: CheckContext): Map<KubeObject, KubeObject[]> {
  const { graph } = context;
  const restored = (kind: string): KubeObject[] =>
    graph.inventory.ofKind(kind).filter((one) => context.planned.has(one));
  const orphans = new Selections(
    restored(groupKind),
    (one) => graph.namespaceOf(one),
    ({ labels, name }) => ({ ...labels, [STEM]: /^(.*)-\d+$/.exec(name)?.[1] ?? '' }),
  );
  const adopters = new Map<KubeObject, KubeObject[]>();
  const repeats = new Map<string, number>();
  for (const { kind, selectorOf = statedSelector } of by) {
    for (const adopter of sortedBy(restored(kind), ({ id }) => id)) {
      const [namespace, selector] = [graph.namespaceOf(adopter), selectorOf(adopter, context)];
      const key = `${namespace} ${writeJson(selector ?? null)}`;
      const count = (repeats.get(key) ?? 0) + 1;
      repeats.set(key, count);
      for (const orphan of count > MAX_ADOPTERS ? [] : orphans.matching(namespace, selector))
        append(adopters, orphan, adopter);
    }
  }
  return adopters;
}

export const wrongOwner: Check = (context) => {
  if (context.assignment.tool !== 'velero') return [];
  return Object.entries(ADOPTIONS).flatMap(([groupKind, { by, harm }]) =>
    [...adoptersOf(groupKind, by, context)].flatMap(([object, adopters]): Finding[] => {
      const owners = object.ownerReferences;
      const rivals = adopters
        .filter((one) => !owners.some(({ groupKind, name }) => groupKind === one.groupKind && name === one.name))
        .slice(0, MAX_ADOPTERS);
      // Where no owner is on record, a single match is the right one.
      if (rivals.length < (owners.length > 0 ? 1 : 2)) return [];
      const isEmpty = valueAt(object.body, 'spec', 'replicas') === 0;
      const owned =
        owners.length > 0 ? say` It belongs to ${listed(owners.map(({ kind, name }) => `${kind} ${name}`))}.` : [];
      return [
        findingOn(object, 'wrong-owner', {
          severity: isEmpty ? 'note' : 'warning',
          related: rivals,
          chain: rivals.map((rival) => [rival, object] as const),
          cause: `adoption ${groupKind} ${isEmpty}`,
          title: say`The wrong controller may adopt a ${object.kind} after the restore`,
          message: say`${object} may be adopted by ${listed(rivals, 3)}.${owned} Velero restores it without its owners, and the first controller whose selector matches takes it. ${isEmpty ? 'It has no replicas, so only its place in the history is lost.' : harm}`,
          advice: say`Before the backup, give each controller a selector that matches only its own objects. For a backup that exists, keep those controllers stopped or paused during the restore, and put the ${{ code: 'ownerReferences' }} back first.`,
        }),
      ];
    }),
  );
};
