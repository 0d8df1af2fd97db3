// Deleting a CRD, a Namespace, a claim or a database also deletes things that the tool was not given.

import { CLAIM, POD_TEMPLATES, STORAGE_CLASS } from '../../graph/table/kubernetes';
import { CRD, NAMESPACE } from '../../kube/kinds';
import type { KubeObject } from '../../kube/object';
import { hookAnnotation } from '../../lanes/argocd';
import { groupBy, type NonEmpty } from '../../util/collections';
import { type Json, listAt, textAt, valueAt } from '../../util/json';
import { listed, type Prose, say } from '../../util/prose';
import { isAlwaysThere } from '../autoCreated';
import type { Check } from '../context';
import { type Finding, findingOn } from '../finding';
import { defaultClassIn } from '../hazards/claims';
import { keeping, removerOf } from './removers';
import { Teardown } from './teardown';

const VOLUME = 'PersistentVolume';

const TAKES: ReadonlyMap<string, string> = new Map([
  [CRD, 'every object of its kind, in any namespace'],
  [NAMESPACE, 'everything in it'],
  [CLAIM, "its volume's data, unless the reclaim policy is Retain"],
  // The operators of these databases delete their claims too.
  ...[
    'Cluster.postgresql.cnpg.io',
    'RabbitmqCluster.rabbitmq.com',
    'ClickHouseInstallation.clickhouse.altinity.com',
  ].map((kind) => [kind, "its claims and their volumes' data, unless those are retained"] as const),
]);

type Terms = Pick<Finding, 'severity' | 'cause' | 'title' | 'message'>;

function findingOf(
  object: KubeObject,
  taker: KubeObject,
  related: readonly KubeObject[],
  terms: Terms,
  teardown: Teardown,
): Finding {
  return findingOn(object, 'takes-data', {
    ...terms,
    related,
    chain: object === taker ? [] : [[taker, object]],
    advice: keeping(removerOf(teardown.context.assignment.tool), say`If that data matters, keep the ${taker.kind}`),
  });
}

/** One finding on the deleted object, and one on each object that it harms. */
function lossOf(
  taker: KubeObject,
  losers: NonEmpty<KubeObject>,
  terms: (losers: Prose) => Terms,
  teardown: Teardown,
): Finding[] {
  return [
    findingOf(taker, taker, losers.slice(0, 1), terms(listed(losers, 3)), teardown),
    ...losers.map((one) => findingOf(one, taker, [taker], terms(say`${one}`), teardown)),
  ];
}

/** Hooks, owned objects and built-in defaults are not kept on purpose. Claims always count, since they hold data. */
const isMeantToStay = (object: KubeObject, { graph }: Teardown): boolean =>
  object.groupKind === CLAIM ||
  !(hookAnnotation(object) || object.ownerReferences.length > 0 || isAlwaysThere(object, graph));

function keptLosses(teardown: Teardown): Finding[] {
  const byTaker = groupBy(
    teardown.kept.objects.filter((one) => isMeantToStay(one, teardown)),
    (one) => teardown.takersOf(one)[0],
  );
  return [...byTaker].flatMap(([taker, kept]) => {
    if (!taker) return [];
    const terms = (losers: Prose): Terms => ({
      severity: 'error',
      cause: `takes kept ${taker.kind}`,
      title: say`A ${taker.kind} takes along what is meant to be kept`,
      message: say`${losers} will be deleted although the tool keeps it, since ${taker} takes along ${TAKES.get(taker.groupKind) ?? ''}.`,
    });
    return lossOf(taker, kept, terms, teardown);
  });
}

/** The loaded volume or class that decides what becomes of a claim's data. */
function policyFinder({
  graph,
}: Teardown): (claim: Json, at?: KubeObject) => { by: KubeObject; deletes: boolean } | undefined {
  const { inventory } = graph;
  const usual = defaultClassIn(inventory);
  const claimed = new Map(
    inventory
      .ofKind(VOLUME)
      .map((one) => [['namespace', 'name'].map((key) => textAt(one.body, 'spec', 'claimRef', key)).join('/'), one]),
  );
  return (claim, object) => {
    const volumeName = textAt(claim, 'spec', 'volumeName');
    const volume =
      inventory.clusterScopedNamed(VOLUME, volumeName) ??
      (object && claimed.get(`${graph.namespaceOf(object)}/${object.name}`));
    if (volume)
      return { by: volume, deletes: textAt(volume.body, 'spec', 'persistentVolumeReclaimPolicy') === 'Delete' };
    const className = valueAt(claim, 'spec', 'storageClassName') ?? undefined;
    const by = className === undefined ? usual : inventory.clusterScopedNamed(STORAGE_CLASS, textAt(className));
    return by && !volumeName ? { by, deletes: textAt(by.body, 'reclaimPolicy') !== 'Retain' } : undefined;
  };
}

type PolicyOf = ReturnType<typeof policyFinder>;

/** Deleting a StatefulSet spares its claims, but deleting their Namespace does not. */
function statefulLosses(teardown: Teardown, policyOf: PolicyOf): Finding[] {
  const hasData = ({ body }: KubeObject): boolean =>
    textAt(body, 'spec', 'persistentVolumeClaimRetentionPolicy', 'whenDeleted') !== 'Delete' &&
    listAt(body, 'spec', 'volumeClaimTemplates').some((claim) => policyOf(claim)?.deletes !== false);
  const sets = teardown.ofKinds(['StatefulSet.apps']).filter(hasData);
  const byNamespace = groupBy(sets, (one) => teardown.takersOf(one).find(({ groupKind }) => groupKind === NAMESPACE));
  return [...byNamespace].flatMap(([namespace, own]) => {
    if (!namespace) return [];
    const terms = (losers: Prose): Terms => ({
      severity: 'warning',
      cause: 'takes claims',
      title: say`A Namespace takes along the claims of a StatefulSet`,
      message: say`The data of ${losers} may be lost. Its claims are not in the input and would outlast it, but ${namespace} takes them along.`,
    });
    return lossOf(namespace, own, terms, teardown);
  });
}

function claimLosses(claim: KubeObject, teardown: Teardown, policyOf: PolicyOf): Finding[] {
  const stays = (one: KubeObject): boolean =>
    teardown.kept.has(one) &&
    POD_TEMPLATES.has(one.groupKind) &&
    isMeantToStay(one, teardown) &&
    teardown.takersOf(one).length === 0;
  const [user, ...others] =
    teardown.kept.size > 0
      ? teardown.context
          .referencesTo(claim)
          .map(({ from }) => from)
          .filter(stays)
      : [];
  if (user) {
    const terms = (losers: Prose): Terms => ({
      severity: 'error',
      cause: 'takes used claim',
      title: say`A claim is deleted under a workload that is kept`,
      message: say`${losers} is kept, but will lose ${claim}. That stays Terminating while a Pod uses it, and no new Pod can start.`,
    });
    return lossOf(claim, [user, ...others], terms, teardown);
  }
  const policy = policyOf(claim.body, claim);
  if (!policy?.deletes) return [];
  const terms: Terms = {
    severity: 'warning',
    cause: 'takes volume',
    title: say`A claim takes its volume's data along`,
    message: say`The data of ${claim} will be destroyed, since the reclaim policy of ${policy.by} is Delete.`,
  };
  return [findingOf(claim, claim, [policy.by], terms, teardown)];
}

/** The tool deletes its own Namespace. If its workload is loaded, the finalizer checks report that instead. */
function homeLosses(teardown: Teardown): Finding[] {
  const { context, graph, deleted } = teardown;
  const { home } = removerOf(context.assignment.tool);
  const namespace = home && graph.inventory.clusterScopedNamed(NAMESPACE, home.namespace);
  if (!home || !namespace || !deleted.has(namespace)) return [];
  if (teardown.ofKinds(POD_TEMPLATES.keys()).some(({ name }) => home.workload.test(name))) return [];
  const terms: Terms = {
    severity: 'warning',
    cause: 'takes the tool',
    title: say`The tool deletes the Namespace in which it usually runs`,
    message: say`${namespace} takes along the controllers that carry out this deletion, if they run there. Nothing is applied after that, and the Namespace stays Terminating, since nobody removes their finalizers.`,
  };
  const advice = keeping(removerOf(context.assignment.tool), say`Keep ${namespace}`);
  return [{ ...findingOf(namespace, namespace, [], terms, teardown), advice }];
}

export const takenData: Check = (context) => {
  const teardown = Teardown.of(context);
  const policyOf = policyFinder(teardown);
  const takers = teardown.ofKinds(TAKES.keys()).filter((one) => teardown.deleted.has(one));
  const losses = [
    ...keptLosses(teardown),
    ...homeLosses(teardown),
    ...statefulLosses(teardown, policyOf),
    ...takers.flatMap((one) => (one.groupKind === CLAIM ? claimLosses(one, teardown, policyOf) : [])),
  ];
  const named = new Set(losses.map(({ object }) => object));
  const title = say`What the input does not show is deleted too`;
  const notes = takers
    .filter((one) => !named.has(one) && !(one.groupKind === CLAIM && policyOf(one.body, one)))
    .map((taker) => {
      const message = say`${taker} takes along ${TAKES.get(taker.groupKind) ?? ''}. The input cannot show what that is.`;
      return findingOf(taker, taker, [], { severity: 'note', cause: 'takes unseen', title, message }, teardown);
    });
  return [...losses, ...notes];
};
