import { verdictOf } from '../findings/verdict';
import { STRATEGY_NAMES } from '../lanes/options';
import { STRATEGIES } from '../lanes/strategies';
import type { KubeObject } from '../manifest/object';
import { ruleUsage } from '../order/usage';
import type { Plan } from '../plan/plan';
import type { Board } from './board';
import { standingEdges } from './findings';
import { mutationView } from './mutationRunner';
import type { Stage } from './stage';
import type { KindCount, PlanView } from './types';

export function viewOf(stage: Stage, board: Board): PlanView {
  const { input, resolved, plan, planned, review } = stage;
  const { graph, excluded, move } = plan.assignment;
  const { laneWord, verb, excludedLane, caveat } = STRATEGIES[resolved.lanes];
  return {
    ...resolved,
    isApp: input.isApp,
    isCutDown: input.isCutDown,
    wording: { laneWord, verb, excludedLane, caveat },
    strategies: STRATEGY_NAMES.map((name) => ({ name, title: STRATEGIES[name].title })),
    board: board.lanes,
    verdict: verdictOf(review, input.problems.length),
    hazards: review.groups.filter(([{ hazard }]) => hazard === 'early').length,
    mutation: mutationView(stage),
    findingEdges: standingEdges(stage, board),
    variables: input.variables,
    totals: {
      objects: input.inventory.objects.length,
      planned: planned.length,
      kept: move ? [...move.kept.keys()].filter((object) => move.groups.has(object)).length : 0,
      excluded: excluded.length,
      facts: move ? input.facts : 0,
    },
    namespace: move?.discovery.namespace,
    namespaces: move?.namespaces ?? [],
    isPredicted: graph.isPredicted && planned.length > 0,
    assumptions: review.assumptions,
    sources: input.sources,
    usage: ruleUsage(plan.order, planned),
    unlisted: unlistedKinds(plan, planned),
    kinds: input.kinds,
  };
}

function unlistedKinds(plan: Plan, planned: readonly KubeObject[]): KindCount[] {
  const kinds = new Map<string, KindCount & { rank: number }>();
  for (const object of planned) {
    if (plan.weightOf(object) !== 0) continue;
    const { kind, group, groupKind } = object;
    const entry = kinds.get(groupKind);
    if (entry) entry.count++;
    else kinds.set(groupKind, { kind, group, count: 1, rank: plan.rankOf(object) });
  }
  return [...kinds.values()].sort((a, b) => a.rank - b.rank).map(({ kind, group, count }) => ({ kind, group, count }));
}
