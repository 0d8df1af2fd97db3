import type { KubeObject } from '../../kube/object';
import type { Plan } from '../../plan/plan';
import { cached, groupBy, lazy } from '../../util/collections';
import { say } from '../../util/prose';
import { type Finding, type Fix, SEVERITIES } from '../finding';
import { ruleFixOf } from '../hazards/describeCure';
import { deletionHazardsIn, type Risk } from '../hazards/hazard';
import { yieldsToRule } from '../hazards/places';
import type { DeletionHazard } from './hazard';

const NEEDS_A_TOOL = say`The rule changes only this plan. To run it, export it for a tool that waits in between, such as kapp or cli-utils.`;

function worstOf(hazards: readonly DeletionHazard[]): Map<KubeObject, Finding> {
  const worst = new Map<KubeObject, Finding>();
  for (const hazard of hazards)
    for (const finding of hazard.findings()) {
      const known = worst.get(finding.object);
      if (!known || SEVERITIES.indexOf(finding.severity) < SEVERITIES.indexOf(known.severity))
        worst.set(finding.object, finding);
    }
  return worst;
}

/** Problems about the same kinds share one suggested rule, since finding it takes a pass over the plan. */
function ruleFinder(
  all: readonly DeletionHazard[],
  plan: Plan,
  risks: readonly Risk[],
): (some: readonly DeletionHazard[]) => Fix[] {
  const byKind = lazy(() => groupBy(all.filter(yieldsToRule), ({ to }) => to.groupKind));
  const found = new Map<string, Fix[]>();
  return (some) => {
    const kinds = [...new Set(some.filter(yieldsToRule).map(({ to }) => to.groupKind))].sort();
    return cached(found, kinds.join(), () =>
      ruleFixOf(
        kinds.flatMap((kind) => byKind().get(kind) ?? []),
        plan,
        risks,
      ),
    );
  };
}

export function deletionFindings(plan: Plan, risks: readonly Risk[]): Finding[] {
  const hazards = deletionHazardsIn(plan, risks);
  const ruleFor = ruleFinder(hazards, plan, risks);
  return [...groupBy(hazards, (hazard) => hazard.findings()[0]?.cause).values()].flatMap((alike) => {
    const worst = worstOf(alike);
    const rule = lazy(() => ruleFor(alike));
    // No tool reads a KindOrder, so the advice for the tool itself comes first.
    const fixes = ([object]: readonly KubeObject[]): Fix[] =>
      rule().map((fix) => ({
        ...fix,
        summary: say`${(object && worst.get(object))?.advice ?? []} Or change the order: ${fix.summary}`,
        caveats: [NEEDS_A_TOOL],
      }));
    return Array.from(worst.values(), (finding) => ({ ...finding, fixes }));
  });
}
