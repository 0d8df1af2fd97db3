import type { MoveOptions } from '../clusterctl/assumed';

export const STRATEGY_NAMES = ['move', 'references', 'flux', 'helm', 'argocd', 'kapp', 'cli-utils', 'single'] as const;
export type StrategyName = (typeof STRATEGY_NAMES)[number];

export const STRATEGY_TITLES: Readonly<Record<StrategyName, string>> = {
  move: 'clusterctl move',
  references: 'Dependency levels',
  flux: 'Flux stages',
  helm: 'Helm hooks',
  argocd: 'Argo CD waves',
  kapp: 'kapp changes',
  'cli-utils': 'cli-utils stages',
  single: 'Single lane',
};

/** Every strategy uses `namespace` for objects that have none. */
export interface LaneOptions extends MoveOptions {
  /** Plans the deletion of the objects, and not their creation. */
  delete?: true;
}
