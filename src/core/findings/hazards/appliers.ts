// What each tool waits for, and what it does when a create is refused.

import type { Graph } from '../../graph/graph';
import { POD_TEMPLATES } from '../../graph/table/kubernetes';
import type { KubeObject } from '../../kube/object';
import { ARGO_WAVE, HELM_HOOK } from '../../lanes/annotations';
import { DEPENDS_ON, entryFor } from '../../lanes/cliUtils/dependencies';
import { NO_WAIT } from '../../lanes/kapp/annotations';
import { kappRule } from '../../lanes/kapp/strategy';
import type { ToolName } from '../../lanes/tools';
import { type Prose, say } from '../../util/prose';
import type { Severity } from '../finding';

export interface Applier {
  /** Whether the tool waits for the workload before the next lane. `flag` means only if the user gives that flag. */
  waitsFor(workload: KubeObject): boolean | { flag: string };
  /** What the tool still creates after a refusal. `nothing of its lane` means that it dry-runs each lane first. */
  goesOnWith: 'everything' | 'its lane' | 'nothing' | 'nothing of its lane';
  /** How bad a refusal is, if a retry would succeed. */
  severity: Severity;
  /** Why the backend is not ready, and what follows. */
  outcome: string;
  advice(needy: KubeObject, backend: KubeObject, graph: Graph): Prose;
  /** For a tool that always waits for readiness: what happens if an object needs a later one to become ready. */
  stall?: string;
}

const code = (text: string): { code: string } => ({ code: text });

const APPLIERS: Readonly<Record<ToolName, Applier>> = {
  // `performInstall` in pkg/action/install.go. Of its hooks, Helm waits only for Jobs and Pods, and for those to end.
  helm: {
    waitsFor: ({ annotations }) => !(HELM_HOOK in annotations) && { flag: '--wait' },
    goesOnWith: 'its lane',
    severity: 'error',
    outcome: 'Helm does not wait in between, even with --wait, and the install fails.',
    advice: (needy, backend) =>
      say`${HELM_HOOK in backend.annotations ? say`Make ${backend} an ordinary manifest. ` : []}Install ${needy} in a later release than ${backend}, or make it a ${code('post-install')} hook. Either way, install with ${code('--wait')}.`,
  },
  // `ApplyAllStaged` in ssa/manager_apply.go waits for definitions and classes, but workloads are in its last stage.
  flux: {
    waitsFor: () => false,
    goesOnWith: 'nothing of its lane',
    severity: 'note',
    outcome: 'Flux does not wait in between, but it tries again until it gets through.',
    advice: (needy, backend) =>
      say`Put ${needy} in a Kustomization of its own, whose ${code('dependsOn')} names that of ${backend}, and set ${code('wait: true')} on the latter.`,
  },
  // gitops-engine's sync_context.go, and `autoSync` in controller/appcontroller.go.
  argocd: {
    waitsFor: () => true,
    goesOnWith: 'its lane',
    severity: 'warning',
    outcome:
      'Argo CD does not wait inside a wave, so the sync fails. An automated sync is tried five more times by default, and a manual one is not.',
    advice: (needy, backend) => say`Give ${needy} a later ${code(ARGO_WAVE)} than ${backend}.`,
    stall: 'Argo CD waits for it to be healthy before it goes on, and it never will be, so the sync stalls.',
  },
  kustomize: {
    waitsFor: () => false,
    goesOnWith: 'everything',
    severity: 'error',
    outcome: 'kubectl apply neither waits nor tries again, so it fails.',
    advice: (needy, backend) =>
      POD_TEMPLATES.has(backend.groupKind)
        ? say`Apply ${needy} in a second step, once ${code('kubectl rollout status')} says that ${backend} is ready.`
        : say`Apply ${needy} in a second step, once ${backend} has taken effect. For a CRD that it makes, use ${code('kubectl wait --for=condition=Established')}.`,
  },
  // `Upsert` in internal/k8s/client.go.
  tilt: {
    waitsFor: () => false,
    goesOnWith: 'nothing',
    severity: 'error',
    outcome: 'Tilt does not wait inside one resource, so its update fails.',
    advice: (needy, backend) =>
      say`Give ${needy} a ${code('k8s_resource')} of its own, whose ${code('resource_deps')} names that of ${backend}.`,
  },
  // pkg/restore/restore.go waits only for CRDs. A restore is slow, so a backend is sometimes ready in time.
  velero: {
    waitsFor: () => false,
    goesOnWith: 'everything',
    severity: 'warning',
    outcome: 'Velero neither waits nor tries again, so the restore may end as PartiallyFailed, without it.',
    advice: (_, backend) =>
      say`Restore the namespace of ${backend} first, and the rest once it is ready. A second restore also creates what the first left out.`,
  },
  // applying_changes.go and cluster_change.go in pkg/kapp/clusterapply. Only a webhook that does not answer is tried again.
  kapp: {
    waitsFor: ({ annotations }) => !(NO_WAIT in annotations),
    goesOnWith: 'everything',
    severity: 'note',
    outcome: 'No rule makes kapp wait in between, but it tries again for up to 15 minutes.',
    advice: (needy, backend) =>
      say`${NO_WAIT in backend.annotations ? say`Take ${code(NO_WAIT)} off ${backend}. ` : []}To have kapp wait, ${kappRule(needy, backend)}.`,
    stall: 'kapp waits for it to be ready first, and it never will be, so the deploy times out.',
  },
  // pkg/apply/task/apply_task.go goes on after a refusal, and skips only what depends on that object.
  'cli-utils': {
    waitsFor: () => true,
    goesOnWith: 'everything',
    severity: 'error',
    outcome: 'cli-utils neither waits inside a stage nor tries again, so the apply fails.',
    advice: (needy, backend, graph) =>
      say`Add ${code(entryFor(backend, graph))} to the ${code(DEPENDS_ON)} of ${needy}.`,
    stall: 'cli-utils waits for its whole stage to be reconciled, and it never will be, so the apply stalls.',
  },
};

/** For dependency levels, which assume a tool that waits for each level. */
const ANY: Applier = {
  waitsFor: () => true,
  goesOnWith: 'everything',
  severity: 'warning',
  outcome: 'Unless the tool waits in between or tries again, the apply fails.',
  advice: (needy, backend) => say`Apply ${needy} only once ${backend} is ready.`,
};

export const applierOf = (tool: ToolName | undefined): Applier => (tool ? APPLIERS[tool] : ANY);
