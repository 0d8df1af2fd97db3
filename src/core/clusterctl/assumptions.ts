import { describeAddress } from '../graph/directory';
import type { Inventory } from '../graph/inventory';
import { CLUSTER, SECRET } from '../kube/kinds';
import { isClusterApiGroup } from '../kube/knownKinds';
import { type KubeObject, splitGroupKind } from '../kube/object';
import type { CrdLabels } from '../providers/format';
import { groupBy } from '../util/collections';
import type { Prose } from '../util/prose';
import { counted, listed, say } from '../util/prose';
import type { MoveOptions } from './assumed';
import { showsInventory } from './discovery';
import { DUMP_COMMAND } from './dump';
import { CLUSTERCTL_LABEL } from './labels';
import type { Move } from './move';

export type AssumptionControl =
  | { type: 'crds'; kinds: { groupKind: string; labels: CrdLabels }[] }
  | { type: 'providerNamespaces'; namespaces: readonly string[] }
  | { type: 'backup' | 'predictOwners'; on: boolean }
  | { type: 'references'; kinds: string[] }
  | { type: 'namespace' };

export interface Assumption {
  text: Prose;
  /** A command whose output, added to the input, would replace the assumption with a fact. */
  command?: string;
  control?: AssumptionControl;
}

type Check = (move: Move, objects: readonly KubeObject[], options: MoveOptions) => Assumption | undefined;

const chosenNamespace: Check = ({ namespaces, discovery, isBackup }, objects, options) => {
  const { namespace } = discovery;
  if (isBackup) return undefined;
  const control = { type: 'namespace' } as const;
  const holders = namespaces.filter(({ clusters }) => clusters > 0).map(({ name }) => name);
  const dumped = discovery.graph.inventory.records().map((record) => record.namespace);
  if (dumped.length > 0 && !dumped.includes('') && !dumped.includes(namespace))
    return {
      text: say`The dump is of ${listed(dumped)}, so it shows little of ${namespace || 'the others'}.`,
      control,
    };
  if (options.namespace === undefined && holders.length > 1 && !(dumped.length === 1 && dumped[0] === namespace)) {
    return {
      text: say`Clusters are in ${listed(holders)}. clusterctl moves one namespace at a time; this plan is for ${namespace}.`,
      control,
    };
  }
  if (namespace === '') {
    return {
      text: say`All namespaces are planned as one move. Only clusterctl's Go API can do that; the command moves one.`,
      control,
    };
  }
  const isEmpty = objects.every((object) => discovery.graph.namespaceOf(object) !== namespace);
  return options.namespace && isEmpty
    ? { text: say`Nothing in the input is in namespace ${namespace}.`, control }
    : undefined;
};

const chosenClusters: Check = ({ discovery }, _, { clusters = [] }) => {
  const names = new Set(discovery.seenOfKind(CLUSTER).map(({ name }) => name));
  const absent = clusters.filter((name) => !names.has(name));
  return absent.length > 0 ? { text: say`No Cluster in this namespace is called ${listed(absent)}.` } : undefined;
};

const unlistedKinds: Check = ({ graph }) => describeUnlisted(graph.inventory, 'The dump');

export function describeUnlisted(inventory: Inventory, dump: string): Assumption | undefined {
  const unlisted = groupBy(
    inventory.records().flatMap((record) => Object.entries(record.unlisted)),
    ([, reason]) => reason,
  );
  const lists = Array.from(
    unlisted,
    ([reason, kinds]) => say`${listed([...new Set(kinds.map(([kind]) => kind))], 8)} (${reason})`,
  );
  return lists.length > 0
    ? { text: say`${dump} could not list ${listed(lists)}. Nothing is known of those objects.` }
    : undefined;
}

const backup: Check = ({ isBackup }, objects, { assumed }) => {
  const control = { type: 'backup', on: isBackup } as const;
  if (isBackup) {
    const text = say`The input is read as a ${{ code: '--to-directory' }} backup: everything in it moved, and every object without an owner is a root. A backup cannot show what was left behind; a dump of the source cluster can.`;
    return { text, command: DUMP_COMMAND, control };
  }
  const wasOverruled = assumed.backup === false && objects.some(({ inBackup }) => inBackup);
  return wasOverruled ? { text: say`The files look like a backup, but are read as a dump.`, control } : undefined;
};

const missingCrds: Check = ({ discovery, graph }, objects) => {
  const groupKinds = new Set(objects.filter((object) => !discovery.inBackup(object)).map(({ groupKind }) => groupKind));
  const kinds = [...groupKinds]
    .filter((groupKind) => discovery.factsOf(groupKind).basis === 'assumed')
    .sort()
    .map((groupKind) => ({ groupKind, labels: discovery.factsOf(groupKind).labels }));
  if (kinds.length === 0) return undefined;
  const namesOf = (some: typeof kinds): string[] => some.map(({ groupKind }) => splitGroupKind(groupKind).kind);
  const unseen = kinds.filter(({ labels }) => labels === 'unseen');
  const seen = kinds.filter(({ labels }) => labels !== 'unseen');
  const areUsual = seen.every(
    ({ groupKind }) =>
      isClusterApiGroup(splitGroupKind(groupKind).group) || graph.inventory.catalogue.of(groupKind).crd === 'seen',
  );
  const hasSome = kinds.some(({ groupKind }) => graph.inventory.crdOf(groupKind));
  const text = [
    ...say`The input has no ${hasSome ? 'installed ' : ''}CRD for ${counted(kinds.length, 'kind')}, and a CRD's labels decide what clusterctl sees.`,
    ...(seen.length > 0
      ? say` Assumed seen${areUsual ? ', as Cluster API kinds normally are' : ''}: ${listed(namesOf(seen))}.`
      : []),
    ...(unseen.length > 0
      ? say` Assumed to lack the label ${{ code: CLUSTERCTL_LABEL }}: ${listed(namesOf(unseen))}.`
      : []),
  ];
  return { text, command: 'kubectl get crd -o yaml', control: { type: 'crds', kinds } };
};

const missingProviders: Check = ({ graph, discovery }, objects) => {
  const { namespace, providerNamespaces: namespaces } = discovery;
  const matters = (object: KubeObject): boolean =>
    object.groupKind === SECRET && !discovery.inBackup(object) && graph.namespaceOf(object) !== namespace;
  if (showsInventory(graph.inventory) || namespace === '' || !objects.some(matters)) return undefined;
  const where = namespaces.length > 0 ? listed(namespaces, 10) : 'no other namespace';
  return {
    text: say`The input has no Provider objects, which name the other namespaces whose Secrets clusterctl reads. Assumed: ${where}.`,
    command: 'kubectl get providers.clusterctl.cluster.x-k8s.io -A -o yaml',
    control: { type: 'providerNamespaces', namespaces },
  };
};

const missingNamespaces: Check = ({ graph }, objects) => {
  const homeless = objects.filter((object) => !object.namespace && graph.namespaceOf(object));
  const [first] = homeless;
  const text =
    first &&
    say`No namespace is given for ${counted(homeless.length, 'object')}; ${graph.namespaceOf(first)} is assumed.`;
  return text && { text, control: { type: 'namespace' } };
};

const rewrittenNamespaces: Check = ({ graph }, objects) => {
  const rewritten = objects.filter(
    (object) => object.namespace && ![graph.resolved(object.namespace), ''].includes(graph.namespaceOf(object)),
  );
  const [first] = rewritten;
  return (
    first && {
      text: say`${{ code: 'clusterctl generate cluster' }} puts all of a template in one namespace, so ${listed(rewritten, 3)} ${rewritten.length > 1 ? 'are' : 'is'} planned in ${graph.namespaceOf(first)}, not where the file says. If another tool fills in this file, load that tool's output.`,
    }
  );
};

const unknownScope: Check = ({ graph: { inventory } }, objects) => {
  const guessed = objects.filter((object) => !inventory.scopeOf(object.groupKind) && inventory.isClusterScoped(object));
  const kinds = [...new Set(guessed.map(({ kind }) => kind))].sort();
  return kinds.length > 0
    ? { text: say`Taken as cluster-scoped, having a uid and no namespace: ${listed(kinds)}.` }
    : undefined;
};

const missingUids: Check = ({ graph }, objects) => {
  const count = objects.filter(({ uid }) => !uid).length;
  if (count === 0) return undefined;
  if (graph.inventory.hasUids) {
    return {
      text: say`The input mixes a dump with ${counted(count, 'object')} without a uid. No owners are predicted for those, and they own nothing.`,
    };
  }
  return {
    text: graph.isPredicted
      ? say`The input has no uids, so its owners are predicted from references. What controllers create later, such as Machines, is not shown. A dump of the running cluster gives the real plan.`
      : say`The input has no uids and owners are not predicted, so most objects have none. In a running cluster they would.`,
    command: DUMP_COMMAND,
    control: { type: 'predictOwners', on: graph.isPredicted },
  };
};

const missingClasses: Check = ({ discovery, abort }) => {
  const absent = listed([...new Set(discovery.unfetched.map(({ address }) => describeAddress(address)))]);
  if (absent.length === 0) return undefined;
  return {
    text: abort
      ? say`Not in the input, and taken as absent from the cluster, which aborts the move: ${absent}.`
      : say`Not in the input, and assumed to exist in the cluster: ${absent}. Without that the move aborts.`,
    command: DUMP_COMMAND,
  };
};

const CHECKS = [
  chosenNamespace,
  chosenClusters,
  unlistedKinds,
  backup,
  missingClasses,
  missingUids,
  missingCrds,
  missingProviders,
  missingNamespaces,
  rewrittenNamespaces,
  unknownScope,
];

/** What the plan takes for granted where the input says less than a cluster would. */
export function assumptionsOf(move: Move, options: MoveOptions): Assumption[] {
  const objects = move.graph.inventory.managed;
  return objects.length === 0 ? [] : CHECKS.flatMap((check) => check(move, objects, options) ?? []);
}
