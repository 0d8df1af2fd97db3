import type { Mutation } from '../findings/afterMutators';
import { CheckContext } from '../findings/context';
import { type LaneReview, type Review, reviewLanes, reviewPlan } from '../findings/review';
import { withUnread } from '../findings/unread';
import type { KubeObject } from '../kube/object';
import type { Assignment } from '../lanes/assignment';
import type { StrategyName } from '../lanes/options';
import { STRATEGIES } from '../lanes/strategies';
import { type ToolName, toolOf } from '../lanes/tools';
import { arranger, type Plan } from '../plan/plan';
import type { TargetReview } from '../target/comparison';
import { lazy } from '../util/collections';
import { Memo } from '../util/memo';
import { type Resolved, resolve, type Settings } from '../workspace/settings';
import { withAwaited } from './awaited';
import type { Dependents } from './dependents';
import { dependentsIn } from './dependents';
import { type ExcludedLane, excludedLane } from './excludedLane';
import { combine, type Input } from './input';

/** What depends on the lanes but not on the order. */
interface Assigned {
  assignment: Assignment;
  laneReview: LaneReview;
  /** Each object in a lane, once. */
  planned: readonly KubeObject[];
  /** The same in the order of the input, in which a pass over them is fastest. */
  plannedAsRead(): readonly KubeObject[];
  excluded: ExcludedLane;
  dependents(): Dependents;
}

/** One input, planned and reviewed under one set of settings. */
export interface Analysis extends Assigned {
  /** With the user's template values and tried fixes. */
  input: Input;
  settings: Settings;
  resolved: Resolved;
  plan: Plan;
  review: Review;
  /** Set once mutators have run. The review is then the one after them. */
  mutation?: Mutation;
  /** Set once it has been compared with a target. The review then has the target's findings too. */
  target?: Compared;
}

export interface Compared extends TargetReview {
  /** The target's objects. */
  input: Input;
  /** The dumps are not of the places where the move's objects are, so no place is known. */
  isBlind: boolean;
}

function assign(input: Input, lanes: StrategyName, settings: Settings, tool: ToolName | undefined): Assigned {
  const changes = (settings.tried ?? []).map(({ change }) => change);
  const crds = Object.assign({}, settings.assumed.crds, ...changes.map((change) => change.crds));
  const strategy = STRATEGIES[lanes];
  const assignment = strategy.assign(input.inventory, { ...settings, assumed: { ...settings.assumed, crds } }, tool);
  const context = new CheckContext(
    assignment,
    input,
    changes.flatMap(({ copied = [] }) => copied),
  );
  const laneReview = reviewLanes(context, lanes);
  return {
    assignment,
    laneReview,
    planned: context.planned.objects,
    plannedAsRead: lazy(() => input.inventory.objects.filter((object) => context.planned.has(object))),
    excluded: excludedLane(strategy.excludedLane, withUnread(laneReview, input.problems)),
    dependents: lazy(() => dependentsIn(assignment)),
  };
}

/** Plans again and again, redoing only the steps whose inputs changed. An edit of the rules redoes just the last. */
export class Analyser {
  private readonly revised = new Memo<Input>();
  private readonly assigned = new Memo<Assigned>();
  private readonly sorted = new Memo<Plan['rearrange']>();
  private readonly arranged = new Memo<{ plan: Plan; review: Review }>();

  run(asRead: Input, settings: Settings): Analysis {
    const { variables = {}, tried = [], references = [] } = settings;
    const input = this.revised.get([asRead, JSON.stringify([variables, tried, references])], () => {
      const patches = tried.flatMap(({ change }) => change.patches ?? []);
      const isRevised = patches.length + Object.keys(variables).length + references.length > 0;
      return isRevised ? combine(asRead.readings, { variables, patches, references }) : asRead;
    });
    return this.runOn(input, settings);
  }

  /** For an input that already has the values and patches of these settings. */
  runOn(input: Input, settings: Settings): Analysis {
    const { tried, namespace, clusters, assumed, awaited = [] } = settings;
    const resolved = resolve(settings, input.isApp);
    const { lanes, order } = resolved;
    const tool = toolOf(lanes, order.tieBreak);
    const assigned = this.assigned.get(
      [input, lanes, tool, namespace, JSON.stringify([assumed, tried, clusters])],
      () => assign(input, lanes, settings, tool),
    );
    const arrange = this.sorted.get([assigned, order.tieBreak], () => arranger(assigned.assignment, order.tieBreak));
    const arranged = this.arranged.get([arrange, JSON.stringify([order, awaited])], () => {
      const plan = arrange(order);
      const review = withUnread(reviewPlan(plan, assigned.laneReview), input.problems);
      return { plan, review: withAwaited(review, awaited) };
    });
    return { ...assigned, ...arranged, input, settings, resolved };
  }
}

/** Plans once. */
export function analyse(input: Input, settings: Settings): Analysis {
  return new Analyser().run(input, settings);
}
