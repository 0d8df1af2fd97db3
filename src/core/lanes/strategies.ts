import { argocd } from './argocd';
import type { Strategy } from './assignment';
import { cliUtils, cliUtilsDeletion } from './cliUtils/strategy';
import { argocdDeletion } from './deleting/argocd';
import { inOneLane } from './deleting/base';
import { fluxDeletion } from './deleting/flux';
import { helmDeletion } from './deleting/helm';
import { kubectlDeletion } from './deleting/kubectl';
import { levelsDeletion } from './deleting/levels';
import { moveDeletion } from './deleting/move';
import { tiltDeletion } from './deleting/tilt';
import { flux } from './flux';
import { helm } from './helm';
import { withoutConfigs } from './kapp/spared';
import { kapp, kappDeletion } from './kapp/strategy';
import { moveGroups } from './move';
import type { StrategyName } from './options';
import { references } from './references';
import { single } from './single';
import type { ToolName } from './tools';

const CREATIONS: Readonly<Record<StrategyName, Strategy>> = {
  move: moveGroups,
  references,
  flux,
  helm,
  argocd,
  kapp,
  'cli-utils': cliUtils,
  single,
};

const toolless = inOneLane(undefined, 'Velero deletes nothing. This is the order of its restore, turned round.');

/** Keyed by the tool, or by the lanes if there is no tool. */
const DELETIONS: Readonly<Record<StrategyName | ToolName, Strategy>> = {
  move: moveDeletion,
  references: levelsDeletion,
  flux: fluxDeletion,
  helm: helmDeletion,
  argocd: argocdDeletion,
  kustomize: kubectlDeletion,
  tilt: tiltDeletion,
  kapp: kappDeletion,
  'cli-utils': cliUtilsDeletion,
  velero: toolless,
  single: toolless,
};

export function strategyOf(lanes: StrategyName, tool: ToolName | undefined, deletes: boolean | undefined): Strategy {
  return withoutConfigs(deletes ? DELETIONS[tool ?? lanes] : CREATIONS[lanes]);
}
