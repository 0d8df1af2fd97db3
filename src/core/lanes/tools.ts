import type { StrategyName } from './options';

const TOOLS = ['flux', 'helm', 'argocd', 'kustomize', 'tilt', 'velero', 'kapp', 'cli-utils'] as const;
export type ToolName = (typeof TOOLS)[number];

/** The tools that a single lane can stand for. Only the tie-break tells them apart. */
const IN_ONE_LANE: readonly ToolName[] = ['flux', 'tilt', 'velero'];

/** The tool that applies the objects. Any other single lane is treated as `kubectl apply` of a Kustomize build. */
export function toolOf(lanes: StrategyName, tieBreak: string): ToolName | undefined {
  if (lanes === 'single') return IN_ONE_LANE.find((tool) => tool === tieBreak) ?? 'kustomize';
  return TOOLS.find((tool) => tool === lanes);
}
