import type { Assignment, Assumption } from '../lanes/assignment';
import { STRATEGIES } from '../lanes/strategies';
import { lazy } from '../manifest/collections';
import type { KubeObject } from '../manifest/object';
import { arranger, type Plan } from '../plan/plan';
import { type Resolved, resolve, type Settings } from '../workspace/settings';
import { type ExcludedLane, excludedLane } from './board';
import type { Input } from './input';
import { type Dependents, dependentsIn } from './links';
import { Memo } from './memo';

/** What depends on the lanes but not on the order. */
interface Assigned {
  assignment: Assignment;
  assumptions: readonly Assumption[];
  /** Each object in a lane, once. */
  planned: readonly KubeObject[];
  excluded: ExcludedLane;
  dependents(): Dependents;
}

/** One input, planned under one set of settings. */
export interface Stage extends Assigned {
  input: Input;
  settings: Settings;
  resolved: Resolved;
  plan: Plan;
}

/** Plans again and again, redoing only the steps whose inputs changed. An edit of the rules redoes just the last. */
export class Pipeline {
  private readonly assigned = new Memo<Assigned>();
  private readonly sorted = new Memo<Plan['rearrange']>();
  private readonly arranged = new Memo<Plan>();

  run(input: Input, settings: Settings): Stage {
    const resolved = resolve(settings, input.isApp);
    const { lanes, order } = resolved;
    const assigned = this.assigned.get([input, lanes, settings.namespace, JSON.stringify(settings.assumed)], () => {
      const strategy = STRATEGIES[lanes];
      const assignment = strategy.assign(input.inventory, settings);
      return {
        assignment,
        assumptions: assignment.assumptions,
        planned: [...new Set(assignment.lanes.flatMap(({ members }) => members))],
        excluded: excludedLane(strategy.excludedLane, assignment.excluded),
        dependents: lazy(() => dependentsIn(assignment)),
      };
    });
    const arrange = this.sorted.get([assigned, order.tieBreak], () => arranger(assigned.assignment, order.tieBreak));
    const plan = this.arranged.get([arrange, JSON.stringify(order)], () => arrange(order));
    return { ...assigned, input, settings, resolved, plan };
  }
}
