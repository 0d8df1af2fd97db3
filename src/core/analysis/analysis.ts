import type { Mutation } from '../findings/afterMutators';
import { CheckContext } from '../findings/context';
import { type LaneReview, type Review, reviewLanes, reviewPlan } from '../findings/review';
import { withUnread } from '../findings/unread';
import type { KubeObject } from '../kube/object';
import type { Assignment, Strategy } from '../lanes/assignment';
import { toolOf } from '../lanes/tools';
import { arranger, type Plan } from '../plan/plan';
import { assignLanes, strategyFor } from '../plan/planning';
import type { TargetReview } from '../target/comparison';
import { lazy } from '../util/collections';
import { Memo } from '../util/memo';
import { type Resolved, resolve, type Settings } from '../workspace/settings';
import { withAwaited } from './awaited';
import type { Dependents } from './dependents';
import { dependentsIn } from './dependents';
import { type ExcludedLane, excludedLane } from './excludedLane';
import { combine, type Input } from './input';

/** The part of an analysis that depends on the lanes but not on the order. */
interface Assigned {
  strategy: Strategy;
  assignment: Assignment;
  laneReview: LaneReview;
  /** Each object that is in a lane, once, in the order of the input. */
  planned: readonly KubeObject[];
  excluded: ExcludedLane;
  dependents(): Dependents;
}

/** One input, planned and reviewed under one set of settings. */
export interface Analysis extends Assigned {
  /** The input after the user's template values and tried fixes are applied. */
  input: Input;
  settings: Settings;
  resolved: Resolved;
  plan: Plan;
  review: Review;
  /** Set once mutators have run. `review` then includes their effect. */
  mutation?: Mutation;
  /** Set after a comparison with a target. `review` then includes the target's findings. */
  target?: Compared;
}

export interface Compared extends TargetReview {
  /** The target's objects. */
  input: Input;
  /** The dumps miss the clusters or namespaces of the move, so they cannot show where any object is. */
  isBlind: boolean;
}

const OF_A_MOVE =
  'This is the step of a move that empties the source. To delete the objects for good, choose the preset of the tool that would.';

function assign(input: Input, { lanes, order }: Resolved, settings: Settings): Assigned {
  const changes = (settings.tried ?? []).map(({ change }) => change);
  const crds = Object.assign({}, settings.assumed.crds, ...changes.map((change) => change.crds));
  const strategy = strategyFor(lanes, order, settings);
  const assignment = assignLanes(input.inventory, lanes, order, {
    ...settings,
    assumed: { ...settings.assumed, crds },
  });
  const { whole } = assignment;
  const context = new CheckContext(
    whole ?? assignment,
    input,
    changes.flatMap(({ copied = [] }) => copied),
  );
  // A move takes the finalizers off, so the order in which it deletes can do no harm.
  const laneReview = { ...reviewLanes(context, lanes), ...(whole && { risks: [], remarks: [OF_A_MOVE] }) };
  return {
    strategy,
    assignment,
    laneReview,
    planned: context.planned.objects.filter((object) => !whole?.move?.kept.has(object)),
    excluded: excludedLane(strategy.excludedLane, withUnread(laneReview, input.problems), assignment.excluded),
    dependents: lazy(() => dependentsIn(assignment)),
  };
}

/** Plans repeatedly, and caches each stage. An edit of the rules redoes only the last stage. */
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
    const { tried, namespace, clusters, batchSize, assumed, awaited = [] } = settings;
    const resolved = resolve(settings, input.isApp);
    const { lanes, order, rules } = resolved;
    const assigned = this.assigned.get(
      [
        input,
        lanes,
        toolOf(lanes, order.tieBreak),
        settings.delete,
        namespace,
        JSON.stringify([assumed, tried, clusters, batchSize, order.stage]),
      ],
      () => assign(input, resolved, settings),
    );
    const arrange = this.sorted.get([assigned, rules.tieBreak, rules.reversesTies], () =>
      arranger(assigned.assignment, rules),
    );
    const arranged = this.arranged.get([arrange, JSON.stringify([rules, awaited])], () => {
      const plan = arrange(rules);
      const review = withUnread(reviewPlan(plan, assigned.laneReview), input.problems);
      return { plan, review: withAwaited(review, awaited) };
    });
    return { ...assigned, ...arranged, input, settings, resolved };
  }
}

export function analyse(input: Input, settings: Settings): Analysis {
  return new Analyser().run(input, settings);
}
