import { DumpKey } from '../kube/dumpKey';
import type { MutatorStep } from '../mutate/step';
import type { Transform } from '../mutate/transform';
import type { Moment } from '../target/comparison';
import type { Json } from '../util/json';
import type { Settings } from '../workspace/settings';
import { type Analysis, analyse } from './analysis';
import type { Input } from './input';
import { mutate, withMutation } from './mutation';
import { renamesIn } from './renames';
import { clustersMatching, faultInSettings } from './staleSettings';
import { mayEditValues, Scoper, withTarget } from './target';

export interface PlanRequest {
  source: Input;
  settings: Settings;
  target?: Input;
  moment?: Moment;
  selector?: Json;
  /** The steps from the mutator files. Plugins are not listed, since only their output shows what they do. */
  steps?: readonly MutatorStep[];
  /** All mutators, followed by the rename to `toNamespace`. Undefined if the user asked for neither. */
  transformsFor?(analysis: Analysis, toNamespace: string | undefined): Promise<Transform[] | undefined>;
  /** The secret behind the digests in dumps. */
  dumpKey?: string;
}

/** If `fault` is set, only the problems of `analysis.input` may be used. */
export interface PlanResult {
  analysis: Analysis;
  fault?: string;
}

export async function planAndCompare(request: PlanRequest): Promise<PlanResult> {
  const { source, target, settings: given, moment = 'before', selector, steps = [], dumpKey } = request;
  const chosen = { ...given };
  if (selector) {
    const whole = analyse(source, given);
    chosen.clusters = clustersMatching(whole, selector);
    if (chosen.clusters.length === 0) return { analysis: whole, fault: 'no Cluster that would move has those labels.' };
  }
  const asked = renamesIn(steps);
  const moving = target && given.toNamespace && analyse(source, chosen).assignment.move?.discovery.namespace;
  if (moving && given.toNamespace) asked.set(moving, given.toNamespace);
  const scope = new Scoper().scopeOf(source, target, moment === 'after' ? { ...chosen, moment } : chosen, asked);
  const { renamed, marked } = scope;
  const planned = analyse(scope.input, scope.settings);
  // An unfinished move's marks override `--cluster`, and a named Cluster may have left the source already.
  const fault = marked ? undefined : faultInSettings(planned);
  if (fault) return { analysis: planned, fault };

  const toNamespace = marked ? undefined : given.toNamespace;
  const transforms = await request.transformsFor?.(planned, toNamespace);
  const mutation = transforms && (await mutate(planned, transforms));
  const analysis = mutation ? withMutation(planned, mutation) : planned;
  if (mutation?.failure) return { analysis, fault: 'a mutator failed, so there is no plan.' };
  if (!target) return { analysis };
  const hasPlugin = mutation !== undefined && mutation.changes.length > steps.length + (toNamespace ? 1 : 0);
  const areStale = mayEditValues(steps) || hasPlugin;
  const key = dumpKey === undefined ? undefined : new DumpKey(dumpKey);
  return {
    analysis: withTarget(analysis, target, moment, renamed, { key, areStale, isUnmutated: marked?.isUnmutated }),
  };
}
