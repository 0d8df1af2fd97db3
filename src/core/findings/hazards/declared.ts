// kapp and cli-utils read no KindOrder, so their hazards are judged and fixed by their annotations.

import { POD_TEMPLATES } from '../../graph/table/kubernetes';
import type { KubeObject } from '../../kube/object';
import { cached, lazy } from '../../util/collections';
import { type Prose, say } from '../../util/prose';
import type { CheckContext } from '../context';
import { applierOf } from './appliers';
import type { Judgement, OrderRisk, Risk } from './hazard';
import type { Positions } from './places';

type Timing = 'in time' | 'racing' | 'early';

/** Whether `from` comes after `to`. kapp sends an earlier level first, unless it waits for a workload. */
function timingIn({ assignment: { awaits }, planned }: CheckContext): (risk: OrderRisk, places: Positions) => Timing {
  const workloads = lazy(() => planned.objects.filter(({ groupKind }) => POD_TEMPLATES.has(groupKind)));
  const delays = new Map<KubeObject, KubeObject[]>();
  return ({ from, to, onlyAcrossLanes }, places) => {
    const ahead = places.laneOf(from) - places.laneOf(to);
    if (!awaits) {
      const isEarly = onlyAcrossLanes ? ahead < 0 : places.stepOf(from) < places.stepOf(to);
      return isEarly ? 'early' : 'in time';
    }
    if (onlyAcrossLanes) return ahead < 0 && awaits(to, from) ? 'early' : 'in time';
    if (ahead <= 0) return ahead < 0 ? 'early' : 'racing';
    if (awaits(from, to)) return 'in time';
    const slow = cached(delays, to, () => workloads().filter((one) => awaits(to, one)));
    return slow.every((one) => awaits(from, one)) ? 'in time' : 'racing';
  };
}

function adviceOn({ from, to, advice }: OrderRisk, { assignment: { tool, waiting }, graph }: CheckContext): Prose {
  // Another annotation would make a cycle, unless it only overrides one of kapp's defaults.
  const step = waiting?.awaits(to, from) ? waiting.decisiveOf(to) : undefined;
  if (!step || step.ground.priority !== undefined) return advice ?? applierOf(tool).advice(from, to, graph);
  return say`Do not let ${to} wait for ${from}. It comes after ${step.to}, because ${step.ground.because}.`;
}

export function asDeclared(risks: readonly Risk[], context: CheckContext): Risk[] {
  const timingOf = timingIn(context);
  const judge = (risk: OrderRisk, places: Positions): Judgement | undefined => {
    const { from, to, path, severity, outcome } = risk;
    const timing = timingOf(risk, places);
    // A cycle stops the tool, and has its own finding.
    if (timing === 'in time' || context.assignment.waiting?.onwardOf(from)) return undefined;
    const isRace = timing === 'racing';
    return {
      severity: isRace ? (severity === 'error' ? 'warning' : 'note') : severity,
      cause: `hazard ${from.groupKind} ${to.groupKind} ${timing}`,
      related: [to],
      title: say`${from.kind} ${isRace ? 'may be' : 'is'} created before the ${to.kind} that it needs`,
      message: () =>
        say`${from} ${isRace ? 'may' : 'will'} be created before ${to}, which it needs by ${{ code: path }}${isRace ? ', since no rule makes it wait' : ''}. ${outcome}`,
      advice: () => adviceOn(risk, context),
    };
  };
  return risks.map((risk) =>
    !('path' in risk) || risk.dryRunBatch ? risk : { from: risk.from, judge: (places) => judge(risk, places) },
  );
}
