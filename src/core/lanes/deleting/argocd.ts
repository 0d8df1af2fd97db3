// `finalizeApplicationDeletion` in controller/appcontroller.go, with hook.go and sort_delete.go, argo-cd 37ee0097.

import { ARGO_APPLICATION } from '../../gitops/argocd';
import { managersIn } from '../../gitops/managers';
import type { Inventory } from '../../graph/inventory';
import { CRD, NAMESPACE } from '../../kube/kinds';
import type { KubeObject } from '../../kube/object';
import { groupBy } from '../../util/collections';
import { listAt, textAt } from '../../util/json';
import { type Prose, say } from '../../util/prose';
import { ARGO_HOOK, ARGO_OPTIONS, HELM_HOOK, HELM_POLICY, listAnnotation } from '../annotations';
import { absent, divided, spared } from '../applied';
import { hookAnnotation, phasesOf, removedOnSuccessBy, unsynced, waveName, waveOf, whyWave } from '../argocd';
import type { Exclusion, Lane, Strategy } from '../assignment';
import { DELETING, deletingBase } from './base';

const BEFORE = { name: 'PreDelete', inHelm: 'pre-delete' };
const AFTER = { name: 'PostDelete', inHelm: 'post-delete' };

/** Unlike in a sync, Helm's annotation counts beside Argo CD's own. */
const isHookOf = ({ name, inHelm }: typeof BEFORE, object: KubeObject): boolean =>
  listAnnotation(object, ARGO_HOOK).includes(name) || listAnnotation(object, HELM_HOOK).includes(inHelm);

/** The `Delete` sync option of the object, or else of its Application. `holder` says which, to start a sentence. */
function deleteOption(object: KubeObject, inventory: Inventory): { value: string; holder: Prose } | undefined {
  const valueIn = (options: readonly string[]): string | undefined =>
    options.find((one) => one.startsWith('Delete='))?.slice('Delete='.length);
  const own = valueIn(listAnnotation(object, ARGO_OPTIONS));
  if (own !== undefined) return { value: own, holder: say`It` };
  const application = managersIn(inventory)
    .applying(object)
    .find(({ groupKind }) => groupKind === ARGO_APPLICATION.groupKind);
  const value = valueIn(listAt(application?.body, 'spec', 'syncPolicy', 'syncOptions').map((one) => textAt(one)));
  return application && value ? { value, holder: say`Its ${application}` } : undefined;
}

/** Why the object is not in the cluster after a successful sync, if it is not. */
function notLeft(object: KubeObject): Exclusion | undefined {
  const phases = phasesOf(object);
  if (phases.length === 0) return unsynced(object);
  if (phases.every((phase) => phase === 'SyncFail'))
    return absent(object, 'other hook', () => say`It is a SyncFail hook, so it is there only after a failed sync.`);
  const key = hookAnnotation(object) && removedOnSuccessBy(object);
  return key
    ? absent(object, 'other hook', () => say`It is a hook, and its ${{ code: key }} has removed it after the sync.`)
    : undefined;
}

/** `shouldBeDeleted`, which spares no hook. `GetManagedLiveObjs` has already left out owned objects. */
function kept(object: KubeObject, inventory: Inventory): Exclusion | undefined {
  const because = (label: string, reason: Prose): Exclusion => spared(object, label, () => reason);
  if (object.groupKind === CRD) return because('CRD', say`Argo CD deletes no CRD when an Application is deleted.`);
  if (object.ownerReferences.length > 0)
    return because('owned', say`It has an owner, so Argo CD leaves it to the garbage collector.`);
  const claim = object.groupKind === ARGO_APPLICATION.groupKind ? ARGO_APPLICATION.claimOn(object) : undefined;
  if (claim?.name === object.name && !claim.isWeak)
    return because('itself', say`This Application applies itself, and goes only once its deletion is over.`);
  const option = deleteOption(object, inventory);
  if (option?.value === 'false')
    return because('kept', say`${option.holder} has the sync option ${{ code: 'Delete=false' }}, so Argo CD keeps it.`);
  return listAnnotation(object, HELM_POLICY).includes('keep')
    ? because('kept', say`It is annotated ${{ code: `${HELM_POLICY}: keep` }}, which Argo CD honours too.`)
    : undefined;
}

function whyRun(object: KubeObject, phase: string): Prose[] {
  const again = notLeft(object) ? [] : [say`If a sync has left it there, Argo CD does not run it again.`];
  return [
    say`It is a ${{ strong: phase }} hook. Argo CD creates all of those at once, whatever their waves and weights, and waits for them.`,
    ...(phase === BEFORE.name
      ? [...again, say`Afterwards it is deleted with its wave, or kept, like any other object.`]
      : []),
  ];
}

function whyDeleted(object: KubeObject, inventory: Inventory): Prose[] {
  const option = deleteOption(object, inventory);
  return [
    whyWave(object),
    ...(object.groupKind === NAMESPACE ? [say`A deletion does not move a Namespace to the wave of its objects.`] : []),
    ...(hookAnnotation(object) ? [say`It is a hook that a sync leaves behind, and goes like any other object.`] : []),
    ...(option?.value === 'confirm'
      ? [
          say`${option.holder} has ${{ code: 'Delete=confirm' }}, so no wave starts until somebody confirms the deletion.`,
        ]
      : []),
  ];
}

export const argocdDeletion: Strategy = {
  ...DELETING,
  laneWord: 'wave',
  caveat: 'Argo CD deletes a whole wave at once, from the highest down, and waits until it is gone.',
  assign(inventory, options) {
    const { members, excluded } = divided(inventory.objects, (object) => notLeft(object) ?? kept(object, inventory));
    const concurrent = (name: string, objects: readonly KubeObject[]): Lane => ({
      name,
      members: objects,
      isConcurrent: true,
    });
    const running = (hook: typeof BEFORE): Lane => ({
      ...concurrent(
        hook.name,
        inventory.objects.filter((object) => isHookOf(hook, object)),
      ),
      creates: true,
    });
    const waves = [...groupBy(members, waveOf)]
      .sort(([a], [b]) => Number(b - a))
      .map(([wave, objects]) => concurrent(waveName(wave), objects));
    const lanes = [running(BEFORE), ...waves, running(AFTER)].filter((lane) => lane.members.length > 0);
    const explain = (object: KubeObject, at: number): Prose[] => {
      const lane = lanes[at];
      return lane?.creates ? whyRun(object, lane.name) : whyDeleted(object, inventory);
    };
    return {
      ...deletingBase(inventory, options),
      tool: 'argocd',
      lanes,
      excluded: excluded.filter(({ object }) => !isHookOf(BEFORE, object) && !isHookOf(AFTER, object)),
      explain,
      refuse: (object, from) => [
        say`Argo CD takes hook and wave from annotations, and both outrank any order.`,
        ...explain(object, from),
      ],
    };
  },
};
