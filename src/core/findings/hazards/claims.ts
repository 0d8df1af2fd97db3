import type { Inventory } from '../../graph/inventory';
import { CLAIM, POD_TEMPLATES, STORAGE_CLASS } from '../../graph/table/kubernetes';
import type { KubeObject } from '../../kube/object';
import { HELM_HOOK } from '../../lanes/annotations';
import type { StrategyName } from '../../lanes/options';
import { textAt, valueAt } from '../../util/json';
import { say } from '../../util/prose';
import type { CheckContext } from '../context';
import type { OrderRisk } from './hazard';

export const DEFAULT_CLASS = 'storageclass.kubernetes.io/is-default-class';

export const defaultClassIn = (inventory: Inventory): KubeObject | undefined =>
  inventory.ofKind(STORAGE_CLASS).find(({ annotations }) => annotations[DEFAULT_CLASS] === 'true');

const OUTCOMES: Partial<Record<StrategyName, string>> = {
  argocd: 'Argo CD waits for the claim to be bound before it goes on, so the sync stalls.',
  'cli-utils': 'cli-utils waits for the claim to be bound before it goes on, so the apply stalls.',
  helm: 'With --wait, as Flux runs it, Helm waits for the claim to be bound before its post-install hooks, so the install times out.',
};

/** A WaitForFirstConsumer claim is bound only once a Pod uses it, which reverses the usual order. */
export function claimRisks(context: CheckContext, lanes: StrategyName): OrderRisk[] {
  const { graph, planned, assignment } = context;
  const outcome = OUTCOMES[lanes];
  const claims = graph.inventory.ofKind(CLAIM).filter((claim) => planned.has(claim));
  if (!outcome || claims.length === 0) return [];
  const laneOf = new Map(
    assignment.lanes.flatMap(({ members }, lane) => members.map((one) => [one, lane] as const)).reverse(),
  );
  const usual = defaultClassIn(graph.inventory);
  return claims.flatMap((claim): OrderRisk[] => {
    const className = valueAt(claim.body, 'spec', 'storageClassName') ?? undefined;
    const storageClass =
      className === undefined
        ? usual
        : graph.referencesOf(claim).find(({ address }) => address.groupKind === STORAGE_CLASS)?.to;
    const bindsAtOnce =
      className === '' ||
      textAt(claim.body, 'spec', 'volumeName') !== '' ||
      (storageClass && storageClass.body.volumeBindingMode !== 'WaitForFirstConsumer');
    const [user] = context
      .referencesTo(claim)
      .map(({ from }) => from)
      .filter((one) => planned.has(one) && POD_TEMPLATES.has(one.groupKind))
      .sort((a, b) => (laneOf.get(a) ?? 0) - (laneOf.get(b) ?? 0));
    // Helm does not wait for a claim that is a hook.
    if (bindsAtOnce || !user || (lanes === 'helm' && HELM_HOOK in claim.annotations)) return [];
    return [
      {
        from: claim,
        to: user,
        path: 'volumeBindingMode: WaitForFirstConsumer',
        severity: !storageClass ? 'note' : lanes === 'helm' ? 'warning' : 'error',
        outcome: storageClass
          ? outcome
          : `${outcome} That is only so if its StorageClass, which is not in the input, binds that way.`,
        advice: say`Put ${claim} in the same ${lanes === 'helm' ? 'step' : lanes === 'argocd' ? 'wave' : 'stage'} as ${user}.`,
        onlyAcrossLanes: true,
      },
    ];
  });
}
