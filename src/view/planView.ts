import type { Analysis } from '../core/analysis/analysis';
import { describeMove, startCommand } from '../core/analysis/describe';
import { mixUpIn } from '../core/analysis/mixUp';
import type { Move } from '../core/clusterctl/move';
import { verdictOf } from '../core/findings/verdict';
import { CLUSTER } from '../core/kube/kinds';
import type { KubeObject } from '../core/kube/object';
import { hooksRun } from '../core/lanes/deleting/base';
import { canBeStaged } from '../core/lanes/flux';
import { STRATEGY_NAMES, STRATEGY_TITLES } from '../core/lanes/options';
import { ruleUsage } from '../core/order/usage';
import type { Plan } from '../core/plan/plan';
import { firstProblems, standingEdges } from './findings';
import { mutationView } from './mutationRunner';
import type { Swimlanes } from './swimlanes';
import { sidesOf, targetView } from './targetView';
import type { KindCount, PlanView } from './types';

export function viewOf(analysis: Analysis, swimlanes: Swimlanes): PlanView {
  const { input, resolved, plan, planned, review } = analysis;
  const { graph, excluded, move, deletes = false } = plan.assignment;
  const { laneWord, verb, excludedLane, caveat } = analysis.strategy;
  const moveCommand = move?.isBackup ? undefined : startCommand(analysis)?.text;
  return {
    ...resolved,
    deletes,
    isApp: input.isApp,
    isCutDown: input.isCutDown,
    triedFixes: analysis.settings.tried?.length ?? 0,
    wording: { laneWord, verb, excludedLane, caveat },
    strategies: STRATEGY_NAMES.map((name) => ({ name, title: STRATEGY_TITLES[name] })),
    swimlanes: swimlanes.lanes,
    verdict: verdictOf(review, input.problems.length),
    firstProblems: firstProblems(analysis),
    target: targetView(analysis),
    sides: sidesOf(analysis),
    move: describeMove(analysis),
    moveCommand,
    waves: move && moveCommand ? wavesView(move) : undefined,
    mixUp: mixUpIn(analysis),
    hazards: review.groups.filter(([{ hazard }]) => hazard === 'early').length,
    mutation: mutationView(analysis),
    findingEdges: standingEdges(analysis, swimlanes),
    variables: input.variables,
    totals: {
      objects: input.inventory.objects.length,
      planned: planned.length,
      kept: move && !deletes ? [...move.kept.keys()].filter((object) => move.groups.has(object)).length : 0,
      hooks: hooksRun(plan.assignment),
      excluded: excluded.length,
      facts: move ? input.facts : 0,
    },
    namespace: move?.discovery.namespace,
    namespaces: move?.namespaces ?? [],
    isPredicted: graph.isPredicted && planned.length > 0,
    assumptions: review.assumptions,
    inputs: input.inputs.length > 0 ? [...input.inputs, ...(analysis.target?.input.inputs ?? [])] : [],
    usage: ruleUsage(plan.order, planned),
    unlisted: unlistedKinds(plan, planned),
    kinds: input.kinds(),
    stageable: resolved.lanes === 'flux' ? input.kinds().filter(canBeStaged) : [],
  };
}

const LISTED_WAVES = 8;

function wavesView({ discovery, groups, waves }: Move): PlanView['waves'] {
  const clusters = discovery.seenOfKind(CLUSTER).filter((one) => groups.has(one)).length;
  const isOnOffer = waves.length > 0 || (clusters > 1 && discovery.namespace !== '');
  return isOnOffer ? { clusters, count: waves.length, first: waves.slice(0, LISTED_WAVES) } : undefined;
}

function unlistedKinds(plan: Plan, planned: readonly KubeObject[]): KindCount[] {
  const kinds = new Map<string, KindCount & { rank: number }>();
  for (const object of planned) {
    if (plan.weightOf(object) !== 0) continue;
    const { kind, group, groupKind } = object;
    const rank = plan.rankOf(object);
    const entry = kinds.get(groupKind);
    if (entry) {
      entry.count++;
      entry.rank = Math.min(entry.rank, rank);
    } else kinds.set(groupKind, { kind, group, count: 1, rank });
  }
  return [...kinds.values()].sort((a, b) => a.rank - b.rank).map(({ kind, group, count }) => ({ kind, group, count }));
}
