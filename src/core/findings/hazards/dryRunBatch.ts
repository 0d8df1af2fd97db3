// Some tools check a batch of objects against the cluster before they create any, so no order inside it helps.

import { kustomizationsOver } from '../../gitops/folders';
import type { Graph } from '../../graph/graph';
import type { Reference } from '../../graph/reference';
import type { KubeObject } from '../../kube/object';
import { ARGO_OPTIONS, HELM_HOOK, listAnnotation } from '../../lanes/annotations';
import { isInCrdsFolder } from '../../lanes/helm';
import { EXISTS } from '../../lanes/kapp/annotations';
import type { StrategyName } from '../../lanes/options';
import { say } from '../../util/prose';
import type { OrderRisk } from './hazard';

type Need = Pick<Reference, 'from' | 'basis'>;

const SKIP_DRY_RUN = 'SkipDryRunOnMissingResource=true';

export function areAppliedApart(from: KubeObject, to: KubeObject, { inventory }: Graph): boolean {
  const [one, other] = [from, to].map((object) => kustomizationsOver(object, inventory)[0]);
  return Boolean(one && other && one !== other);
}

function inFlux(to: KubeObject, isDefiner: boolean): OrderRisk['dryRunBatch'] {
  const flag = `--custom-apply-stage-kinds=${to.group ? `${to.group}/${to.kind}` : to.kind}`;
  // A separate stage does not help if a controller has to create the CRD, since Flux would not wait for that.
  const otherwise = isDefiner ? [] : say`, or start kustomize-controller with ${{ code: flag }}`;
  return {
    why: say`Flux dry-runs a whole stage before it applies any of it`,
    advice: say`Put ${to} in an earlier Kustomization, linked by ${{ code: 'dependsOn' }}${otherwise}.`,
  };
}

/** `Run` in pkg/action/install.go builds the release's manifests before any hook. Each hook is built when its turn comes. */
function inHelm({ from, basis }: Need, to: KubeObject): OrderRisk['dryRunBatch'] {
  // Only a rendered chart, or a hook annotation, says for certain that a CRD is a template.
  const isTemplate =
    basis === 'definer' || (basis === 'crd' && (to.chartFile.includes('/templates/') || HELM_HOOK in to.annotations));
  if (!isTemplate || isInCrdsFolder(to) || HELM_HOOK in from.annotations) return undefined;
  return {
    why: say`Helm resolves the kinds of all manifests before it creates anything, hooks included`,
    advice:
      basis === 'crd'
        ? say`Move ${to} to the chart's ${{ code: 'crds/' }} folder.`
        : say`Install ${to} in an earlier release, or make ${from} a ${{ code: 'post-install' }} hook.`,
    spansLanes: true,
  };
}

/** `getSyncTasks` in gitops-engine accepts an unknown kind only if its CRD is in the sync, or an option is set. */
function inArgo({ from, basis }: Need, to: KubeObject): OrderRisk['dryRunBatch'] {
  if (basis !== 'definer' || listAnnotation(from, ARGO_OPTIONS).includes(SKIP_DRY_RUN)) return undefined;
  return {
    why: say`Argo CD dry-runs all waves before it starts on the first`,
    advice: say`Annotate ${from} with ${{ code: `${ARGO_OPTIONS}: ${SKIP_DRY_RUN}` }}, unless its Application has that option, and put it in a later wave than ${to}.`,
    spansLanes: true,
  };
}

/** `placeIntoNamespace` in kapp's preparation.go, and `SetNamespaces` in cli-utils, ask the scope of every kind first. */
function inWaitingTool({ from, basis }: Need, to: KubeObject, isKapp: boolean): OrderRisk['dryRunBatch'] {
  if (basis !== 'definer') return undefined;
  const stub = say`, or add that CRD with ${{ code: EXISTS }}, which kapp waits for and does not create`;
  return {
    why: say`${isKapp ? 'kapp' : 'cli-utils'} looks up every kind, in the cluster or among the CRDs that it is given, before it applies anything`,
    advice: say`Put ${from} in a later ${isKapp ? 'app' : 'package'} than ${to}${isKapp ? stub : []}.`,
    spansLanes: true,
  };
}

export function dryRunBatchOf(reference: Need, to: KubeObject, lanes: StrategyName): OrderRisk['dryRunBatch'] {
  if (lanes === 'flux') return inFlux(to, reference.basis === 'definer');
  if (lanes === 'kapp' || lanes === 'cli-utils') return inWaitingTool(reference, to, lanes === 'kapp');
  return lanes === 'helm' ? inHelm(reference, to) : lanes === 'argocd' ? inArgo(reference, to) : undefined;
}
