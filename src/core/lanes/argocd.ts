import type { Inventory } from '../graph/inventory';
import { NAMESPACE } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { append, sortedBy } from '../util/collections';
import { type Prose, say } from '../util/prose';
import {
  ARGO_DELETION,
  ARGO_HOOK,
  ARGO_WAVE,
  HELM_DELETION,
  HELM_HOOK,
  HELM_WEIGHT,
  integerAnnotation,
  listAnnotation,
  signed,
} from './annotations';
import { appliedBase } from './applied';
import type { Exclusion, Lane, Pulls, Strategy } from './assignment';

// gitops-engine/pkg/sync/sync_tasks.go and sync_phase.go, argo-cd 37ee0097.
const PHASES = ['PreSync', 'Sync', 'PostSync', 'SyncFail'];
const HELM_PHASES = new Map([
  ['pre-install', 'PreSync'],
  ['pre-upgrade', 'PreSync'],
  ['post-install', 'PostSync'],
  ['post-upgrade', 'PostSync'],
]);

interface Task {
  object: KubeObject;
  phase: string;
  wave: bigint;
}

export function hookAnnotation({ annotations }: KubeObject): string | undefined {
  if (annotations[ARGO_HOOK] !== undefined) return ARGO_HOOK;
  return annotations[HELM_HOOK] === undefined || annotations[HELM_HOOK] === 'crd-install' ? undefined : HELM_HOOK;
}

/** The annotation, if any, by which Argo CD deletes this hook at the end of a sync that succeeds. */
export function removedOnSuccessBy(hook: KubeObject): string | undefined {
  if (listAnnotation(hook, ARGO_DELETION).includes('HookSucceeded')) return ARGO_DELETION;
  return listAnnotation(hook, HELM_DELETION).includes('hook-succeeded') ? HELM_DELETION : undefined;
}

export function phasesOf(object: KubeObject): string[] {
  if (!hookAnnotation(object)) return ['Sync'];
  const own = listAnnotation(object, ARGO_HOOK).filter((type) => type === 'Skip' || PHASES.includes(type));
  const types = own.length > 0 ? own : listAnnotation(object, HELM_HOOK).map((event) => HELM_PHASES.get(event));
  return PHASES.filter((phase) => types.includes(phase));
}

function waveAnnotation(object: KubeObject): string | undefined {
  return [ARGO_WAVE, HELM_WEIGHT].find((key) => integerAnnotation(object, key) !== undefined);
}

export function waveOf(object: KubeObject): bigint {
  return integerAnnotation(object, ARGO_WAVE) ?? integerAnnotation(object, HELM_WEIGHT) ?? 0n;
}

export const waveName = (wave: bigint): string => `Wave ${signed(wave)}`;

function laneNameOf({ phase, wave }: Task): string {
  return phase === 'Sync' ? waveName(wave) : `${phase}, wave ${signed(wave)}`;
}

function compareTasks(a: Task, b: Task): number {
  return PHASES.indexOf(a.phase) - PHASES.indexOf(b.phase) || Number(a.wave - b.wave);
}

/** A Namespace, then a CRD, takes the phase and wave of its first user if that is earlier. */
function pullForward(tasks: Task[], inventory: Inventory): { pulls: Pulls[]; pulledBy: Map<KubeObject, KubeObject> } {
  const passes: Pulls['neededBy'][] = [
    ({ namespace }) => inventory.clusterScopedNamed(NAMESPACE, namespace),
    ({ groupKind }) => inventory.crdOf(groupKind),
  ];
  const pulledBy = new Map<KubeObject, KubeObject>();
  // Sorted, so that the object given as the reason does not depend on the input's order.
  const byId = sortedBy(tasks, ({ object }) => object.id);
  const pulls = passes.map((neededBy) => {
    const firstUsers = new Map<KubeObject, Task>();
    const met = new Set<KubeObject>();
    const arrivals = new Set<KubeObject>();
    for (const task of byId.toSorted(compareTasks)) {
      const user = met.has(task.object) ? undefined : firstUsers.get(task.object);
      met.add(task.object);
      if (user && compareTasks(user, task) < 0) {
        Object.assign(task, { phase: user.phase, wave: user.wave });
        arrivals.add(task.object);
        pulledBy.set(task.object, user.object);
      }
      const needed = neededBy(task.object);
      if (needed && !firstUsers.has(needed)) firstUsers.set(needed, task);
    }
    return { neededBy, arrivals };
  });
  return { pulls, pulledBy };
}

export function unsynced(object: KubeObject): Exclusion {
  const key = hookAnnotation(object) ?? ARGO_HOOK;
  const value = object.annotations[key] ?? '';
  const isDeliberate = key === HELM_HOOK || /\b(Skip|PreDelete|PostDelete)\b/.test(value);
  return {
    object,
    label: isDeliberate ? 'other hook' : 'unknown hook',
    unexpected: !isDeliberate,
    isAbsent: true,
    reason: () => say`Its ${{ code: key }} is "${value}", which names no phase of a sync, so Argo CD does not sync it.`,
    remedy: isDeliberate ? undefined : () => say`The phases are ${PHASES.join(', ')}, and case matters.`,
  };
}

export function whyWave(object: KubeObject): Prose {
  const wave = waveAnnotation(object);
  const isInvalid = wave !== ARGO_WAVE && object.annotations[ARGO_WAVE] !== undefined;
  return [
    ...say`It is in ${{ strong: `wave ${signed(waveOf(object))}` }}, ${wave ? say`by its ${{ code: wave }}` : 'the default'}.`,
    ...(isInvalid ? say` Its ${{ code: ARGO_WAVE }} is not an integer, and is ignored.` : []),
  ];
}

function whyLane(object: KubeObject, user: KubeObject | undefined): Prose[] {
  if (user) return [say`Argo CD pulls it forward into the phase and wave of ${user}, which needs it.`];
  return [
    hookAnnotation(object)
      ? say`It runs in ${{ strong: phasesOf(object).join(' and ') }}, by its hook annotation.`
      : say`It is not a hook, so it is in the ${{ strong: 'Sync' }} phase.`,
    whyWave(object),
  ];
}

export const argocd: Strategy = {
  laneWord: 'wave',
  verb: 'applied',
  excludedLane: 'Not applied',
  caveat: 'Argo CD waits for each wave to be healthy. SyncFail runs only after a failure.',
  assign(inventory, options) {
    const tasks = inventory.objects.flatMap((object) =>
      phasesOf(object).map((phase) => ({ object, phase, wave: waveOf(object) })),
    );
    const { pulls, pulledBy } = pullForward(tasks, inventory);
    const members = new Map<string, KubeObject[]>();
    for (const task of tasks.sort(compareTasks)) append(members, laneNameOf(task), task.object);
    return {
      ...appliedBase(inventory, options),
      tool: 'argocd',
      lanes: Array.from(members, ([name, objects]): Lane => ({ name, members: objects, pulls })),
      excluded: inventory.objects.filter((object) => phasesOf(object).length === 0).map(unsynced),
      explain: (object) => whyLane(object, pulledBy.get(object)),
      refuse: (object) => [
        say`Argo CD takes phase and wave from annotations, and both outrank any order.`,
        ...whyLane(object, pulledBy.get(object)),
      ],
    };
  },
};
