import { withUnread } from '../findings/unread';
import type { DumpKey } from '../kube/dumpKey';
import { withBody } from '../kube/identify';
import type { KubeObject } from '../kube/object';
import { namespaceRenamer } from '../mutate/renameNamespace';
import type { MutatorStep } from '../mutate/step';
import { alreadyDeletedFrom } from '../target/alreadyDeleted';
import type { Occasion } from '../target/comparison';
import { compareSides } from '../target/comparison';
import type { MarkedMove } from '../target/markedMove';
import { markedMove } from '../target/markedMove';
import { Sides } from '../target/sides';
import { blindSpotOf } from '../target/staleness';
import { uncomparedIn } from '../target/uncompared';
import { Memo } from '../util/memo';
import type { Settings } from '../workspace/settings';
import type { Analysis, Compared } from './analysis';
import { describeMove } from './describe';
import { excludedLane } from './excludedLane';
import type { Input } from './input';
import { combine } from './input';
import { objectsForTarget, renameContextOf } from './mutation';
import { renamesIn } from './renames';
import { whileSettling } from './settling';

/** The input id for objects that an interrupted move has already deleted from the source. */
const ALREADY_DELETED = 'already deleted';

/** The namespaces that mutators are known to rename, and their new names. */
type Renamed = ReadonlyMap<string, string>;

const renamesOf = ({ readings }: Input): [string, string][] =>
  [...readings.values()].flat().flatMap(({ renamed = [] }) => renamed);

/** Adds back what an interrupted move has deleted from the source, so that the lanes show the whole move. */
export function withAlreadyDeleted(source: Input, target: Input, renamed: Renamed): Input {
  const manifests = alreadyDeletedFrom(source.inventory, target.inventory, renamed);
  if (manifests.length === 0) return source;
  const whole = combine(new Map([...source.readings, [ALREADY_DELETED, [{ manifests, problems: [], skipped: [] }]]]));
  return { ...whole, inputs: source.inputs };
}

/** The input and the settings to plan with, given what the target holds. */
export interface Scope {
  input: Input;
  settings: Settings;
  renamed: Renamed;
  /** Set if the marks of an unfinished move have decided the namespace, the Clusters and where they land. */
  marked?: MarkedMove;
}

/** Works out the scope, with caching. An unfinished move's marks override the settings, since it has to end first. */
export class Scoper {
  private readonly marks = new Memo<MarkedMove | undefined>();
  private readonly whole = new Memo<Input>();

  scopeOf(source: Input, target: Input | undefined, settings: Settings, chosen = renamesIn(settings.mutators)): Scope {
    // Shared mutators arrive switched off, so a shared target carries the namespace renames itself.
    const asked = new Map([...(target ? renamesOf(target) : []), ...chosen]);
    if (!target || settings.moment === 'after') return { input: source, settings, renamed: asked };
    const marked = this.marks.get([source, target, settings.namespace], () =>
      markedMove(source.inventory, target.inventory, settings.namespace),
    );
    const renamed = new Map(asked);
    if (marked) renamed.delete(marked.namespace);
    if (marked && marked.landing !== marked.namespace) renamed.set(marked.namespace, marked.landing);
    return {
      input: this.whole.get([source, target, JSON.stringify([...renamed])], () =>
        withAlreadyDeleted(source, target, renamed),
      ),
      settings: marked ? { ...settings, namespace: marked.namespace, clusters: marked.clusters } : settings,
      renamed,
      marked,
    };
  }
}

export interface Terms {
  /** The unfinished move ran without mutators, so their results say nothing of its copies. */
  isUnmutated?: boolean;
  /** The key that the dump's digests were made with. */
  key?: DumpKey;
  /** A mutator may have changed a value that the source's dump omits. */
  areStale?: boolean;
}

const KEEP_VALUES: readonly MutatorStep['type'][] = [
  'renameNamespace',
  'setLabel',
  'removeLabel',
  'setAnnotation',
  'removeAnnotation',
  'copyStatus',
];

export const mayEditValues = (steps: readonly MutatorStep[] = []): boolean =>
  steps.some(({ type, enabled }) => enabled && !KEEP_VALUES.includes(type));

/** Each object as the target would get it. Renames that no mutator made, such as one from the marks, are made here. */
function sentBy(analysis: Analysis, renamed: Renamed, terms: Terms): ReadonlyMap<KubeObject, KubeObject> {
  const { key, isUnmutated } = terms;
  const areStale = terms.areStale && !isUnmutated;
  const results = (!isUnmutated && analysis.mutation?.results) || new Map<KubeObject, KubeObject>();
  const isMade = (from: string): boolean =>
    [...results].some(([before, after]) => before.namespace === from && after.namespace !== from);
  const renamers = [...renamed]
    .filter(([from]) => !isMade(from))
    .map(([from, to]) => namespaceRenamer({ from, to }, renameContextOf(analysis)));
  if (renamers.length === 0 && !key && !areStale) return results;
  const sent = (object: KubeObject): KubeObject => {
    const result = renamers.reduce((before, rename) => {
      const after = withBody(before, rename(before));
      return typeof after === 'string' ? before : after;
    }, results.get(object) ?? object);
    return { ...result, dumpKey: key, ...(areStale && { hasStaleDigests: true }) };
  };
  return new Map(objectsForTarget(analysis).map((object) => [object, sent(object)]));
}

function compared(
  analysis: Analysis,
  target: Input,
  moment: Occasion,
  renamed: Renamed,
  terms: Terms,
  latest = (): Analysis => analysis,
): Compared {
  const sides = new Sides(analysis.review.context, sentBy(analysis, renamed, terms), renamed, target.inventory, () =>
    describeMove(latest(), renamed),
  );
  const comparison = compareSides(sides, moment, target.problems.length === 0);
  const uncompared = uncomparedIn(comparison);
  const revise: Compared['revise'] = (review) => {
    const revised = comparison.revise(review);
    return { ...revised, assumptions: [...revised.assumptions, ...uncompared] };
  };
  const [{ interruption }, { move }] = [comparison, analysis.assignment];
  const isBlind =
    comparison.hasWrongClusters || Boolean(interruption && move && blindSpotOf(interruption, sides, move));
  return { ...comparison, revise, input: target, isBlind };
}

/** What could not be read of the target counts as unread input. */
function revisedBy(
  target: Compared,
  { input, review, excluded, settings }: Analysis,
): Pick<Analysis, 'input' | 'review' | 'excluded'> {
  const problems = [...input.problems, ...target.input.problems];
  const compared = withUnread(target.revise(review), problems);
  const revised = settings.isSettling ? whileSettling(compared) : compared;
  return {
    input: { ...input, problems },
    review: revised,
    excluded: excludedLane(excluded.name, revised),
  };
}

/** `analysis` must already include its mutators. */
export function withTarget(
  analysis: Analysis,
  input: Input,
  moment: Occasion,
  renamed: Renamed,
  terms: Terms = {},
): Analysis & { target: Compared } {
  const target = compared(analysis, input, moment, renamed, terms);
  return { ...analysis, ...revisedBy(target, analysis), target };
}

export class TargetCheck {
  private readonly compared = new Memo<Compared>();
  private readonly revised = new Memo<ReturnType<typeof revisedBy>>();
  private latest: Analysis | undefined;

  applyTo(analysis: Analysis, input: Input | undefined, { renamed, marked }: Scope): Analysis {
    if (!input) return analysis;
    this.latest = analysis;
    const { review, mutation, settings } = analysis;
    const [moment, areStale] = [settings.moment ?? 'before', mayEditValues(settings.mutators)] as const;
    const target = this.compared.get(
      [review.context, mutation, input, moment, areStale, marked, JSON.stringify([...renamed])],
      () =>
        compared(
          analysis,
          input,
          moment,
          renamed,
          { areStale, isUnmutated: marked?.isUnmutated },
          () => this.latest ?? analysis,
        ),
    );
    return {
      ...analysis,
      ...this.revised.get([target, review, settings.isSettling], () => revisedBy(target, analysis)),
      target,
    };
  }
}
