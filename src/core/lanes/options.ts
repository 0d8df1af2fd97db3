import type { MoveOptions } from '../clusterctl/assumed';

export const STRATEGY_NAMES = ['move', 'references', 'flux', 'helm', 'argocd', 'single'] as const;
export type StrategyName = (typeof STRATEGY_NAMES)[number];

/** Every strategy takes the namespace, as the home of objects that name none. */
export type LaneOptions = MoveOptions;
