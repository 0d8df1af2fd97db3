// What each tool waits for when it deletes, and how it is told to delete one thing before another.

import { PRUNE } from '../../gitops/flux';
import type { KubeObject } from '../../kube/object';
import { ARGO_OPTIONS, ARGO_WAVE, HELM_POLICY, TILT_POLICY } from '../../lanes/annotations';
import { DEPENDS_ON } from '../../lanes/cliUtils/dependencies';
import { ON_REMOVE } from '../../lanes/cliUtils/spared';
import { CHANGE_GROUP, CHANGE_RULE, DELETE_STRATEGY } from '../../lanes/kapp/annotations';
import type { ToolName } from '../../lanes/tools';
import { type Prose, say } from '../../util/prose';

export interface Remover {
  /** Whether the tool waits until a lane is gone before it starts on the next. */
  waitsForLanes: boolean;
  /** Whether the tool retries a deletion that was refused. */
  retries: boolean;
  /** Why the right order is not enough, as a clause. */
  race: string;
  /**
   * How to have `first` gone before `later` is deleted. `all` lists what `first` needs, of which `later` goes first.
   */
  advice(first: KubeObject, later: KubeObject, all?: Prose): Prose;
  /** The annotation that keeps an object from being deleted. */
  keeps?: string;
  /** For a tool that runs in the cluster, its usual Namespace and the workload that deletes. */
  home?: { namespace: string; workload: RegExp };
}

const code = (text: string): { code: string } => ({ code: text });

const REMOVERS: Readonly<Record<Exclude<ToolName, 'velero'>, Remover>> = {
  helm: {
    waitsForLanes: false,
    retries: false,
    race: 'Helm does not wait in between, even with --wait',
    advice: (first) =>
      say`Delete ${first} in a ${code('pre-delete')} hook that waits until it is gone, or give it a release of its own and uninstall that first, with ${code('--wait')}.`,
    keeps: `${HELM_POLICY}: keep`,
  },
  // `dependsOn` orders applying, but not deleting.
  flux: {
    waitsForLanes: false,
    retries: true,
    race: 'Flux does not wait in between',
    advice: (first, later) =>
      say`Put ${first} in a Kustomization of its own, with ${code('deletionPolicy: WaitForTermination')} and a ${code('dependsOn')} that names that of ${later}. Delete that Kustomization first, since Flux does not order deletions by it.`,
    keeps: `${PRUNE}: disabled`,
    home: { namespace: 'flux-system', workload: /kustomize-controller/ },
  },
  argocd: {
    waitsForLanes: true,
    retries: true,
    race: 'Argo CD deletes a whole wave at once',
    advice: (first, later) =>
      say`Give ${first} a higher ${code(ARGO_WAVE)} than ${later}, since higher waves go first.`,
    keeps: `${ARGO_OPTIONS}: Delete=false`,
    home: { namespace: 'argocd', workload: /application-controller/ },
  },
  kustomize: {
    waitsForLanes: false,
    retries: false,
    race: 'kubectl waits only once it has sent every deletion',
    advice: (first) =>
      say`Delete ${first} with a ${code('kubectl delete')} of its own, and the rest once that has returned.`,
  },
  tilt: {
    waitsForLanes: false,
    retries: false,
    race: 'tilt down waits for nothing',
    advice: (first) =>
      say`Delete ${first} with ${code('kubectl delete')} before ${code('tilt down')}, which does not wait even for ${code('resource_deps')}.`,
    keeps: `${TILT_POLICY}: keep`,
  },
  kapp: {
    waitsForLanes: false,
    retries: true,
    race: 'no change rule makes kapp wait in between',
    advice: (first, later, all) =>
      say`Put ${all ?? later} in a ${code(CHANGE_GROUP)}, and give ${first} the ${code(CHANGE_RULE)} "delete before deleting" that group.`,
    keeps: `${DELETE_STRATEGY}: orphan`,
  },
  'cli-utils': {
    waitsForLanes: true,
    retries: false,
    race: 'cli-utils does not wait inside a stage',
    advice: (first, later) => say`Name ${later} in the ${code(DEPENDS_ON)} of ${first}.`,
    keeps: `${ON_REMOVE}: keep`,
  },
};

/** For dependency levels, which assume a tool that waits for each level. Velero deletes nothing. */
const ANY: Remover = {
  waitsForLanes: true,
  retries: false,
  race: 'nothing waits inside a lane',
  advice: (first, later) =>
    say`Delete ${later} only once ${first} is gone. No rule can do that, so choose your tool's preset to see how it is told to wait.`,
};

export const removerOf = (tool: ToolName | undefined): Remover => (tool && tool !== 'velero' ? REMOVERS[tool] : ANY);

/** Completes a sentence with the tool's way to keep an object. */
export const keeping = ({ keeps }: Remover, start: Prose): Prose =>
  keeps ? say`${start}, with the annotation ${code(keeps)}.` : say`${start}, by leaving it out of what is deleted.`;
