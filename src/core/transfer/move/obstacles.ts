import type { MoveMark } from '../../clusterctl/marks';
import { isDeletedForMove, moveMarkOn } from '../../clusterctl/marks';
import type { Move } from '../../clusterctl/move';
import type { Code, Finding } from '../../findings/finding';
import { sortFindings } from '../../findings/groups';
import type { Reviewed } from '../../findings/reviewed';
import { CLUSTER, CRD } from '../../kube/kinds';
import type { Difference, KubeObject } from '../../kube/object';
import { isBeingDeleted } from '../../kube/object';
import type { TargetReview } from '../../target/comparison';
import { differenceOf, listFields } from '../../target/difference';
import { findingOn } from '../../target/finding';
import type { Interruption } from '../../target/interruption';
import { canGoBack, isRunning } from '../../target/interruption';
import { WRONG_CLUSTERS } from '../../target/namesakes';
import type { Sides } from '../../target/sides';
import { sameData } from '../../util/json';
import type { Prose } from '../../util/prose';
import { listed, plainText, say } from '../../util/prose';
import type { Cargo, Sent } from './cargo';

export type Intent = 'start' | 'resume' | 'rollback';

export interface MoveRequest {
  intent: Intent;
  ignore: readonly string[];
  /** What this run writes on the objects. */
  mark: MoveMark;
}

/** Going on would break one of the move's promises, or could not work. */
const NEVER_IGNORED: readonly Code[] = ['half-moved', 'managed-twice', 'not-arrived', 'broken-owner', 'duplicate'];
/** Once the source is half deleted, stopping is worse than anything but these. */
const ALWAYS_STOP: readonly Code[] = [
  ...NEVER_IGNORED,
  'target-conflict',
  'target-kind',
  'target-namespace',
  'changed',
];

const refusal = (object: KubeObject | undefined, code: Code, title: Prose, message: Prose): Finding[] =>
  object ? [findingOn(object, code, { cause: plainText(title), title, message })] : [];

/** A resume or a rollback has to be about the same move as the run that began it. */
function mismatches(
  cargo: readonly Cargo[],
  { mark: earlier, copies }: Interruption,
  { mark }: MoveRequest,
): Finding[] {
  const [carrier] = [...cargo.map(({ source }) => source), ...copies];
  const title = say`This is not the move that was begun`;
  const elsewhere = cargo.find(
    ({ source, item }) => ![undefined, item.object.id].includes(moveMarkOn(source)?.landsAs),
  );
  if (earlier?.to && mark.to && earlier.to !== mark.to)
    return refusal(
      carrier,
      'half-moved',
      title,
      say`The interrupted move went to another target cluster. Give the kubeconfig and the context of that one.`,
    );
  if (earlier && !sameData(earlier.clusters?.toSorted() ?? null, mark.clusters?.toSorted() ?? null))
    return refusal(
      carrier,
      'half-moved',
      title,
      say`The interrupted move took ${earlier.clusters ? listed(earlier.clusters) : 'the whole namespace'}. Leave out ${{ code: '--cluster' }}.`,
    );
  return elsewhere
    ? refusal(
        elsewhere.source,
        'half-moved',
        title,
        say`The interrupted move sent ${elsewhere.source} as ${moveMarkOn(elsewhere.source)?.landsAs ?? ''}. Give the mutators and plugins of that run.`,
      )
    : [];
}

/** An object of a kind that cannot be listed would be left behind, or taken for absent. */
function unlistedKinds({ context, target }: Sides, { discovery }: Move, carrier: KubeObject | undefined): Finding[] {
  return [context.graph.inventory, target].flatMap((inventory, at) => {
    const unlisted = inventory.records().flatMap((record) => Object.entries(record.unlisted));
    const needed = unlisted.filter(([kind]) => kind === CRD || discovery.factsOf(kind).labels !== 'unseen');
    const side = at === 0 ? 'source' : 'target';
    const kinds = listed(needed.map(([kind, reason]) => `${kind} (${reason})`));
    return needed.length > 0
      ? refusal(
          carrier,
          'forbidden',
          say`The ${side} cannot be read whole`,
          say`The ${side} would not list ${kinds}. A move has to see every object that it may carry.`,
        )
      : [];
  });
}

function cargoFindings(cargo: readonly Cargo[], interruption: Interruption | undefined, sent: Sent): Finding[] {
  const isTargetRunning = [...(interruption?.copies ?? [])].some((one) => one.groupKind === CLUSTER && isRunning(one));
  return cargo.flatMap(({ source, item, copy, state, isKept }): Finding[] => {
    if (state === 'missing' && isTargetRunning && !isKept)
      return refusal(
        source,
        'not-arrived',
        say`The target is running without some objects`,
        say`The target runs its Cluster already, and lacks ${source}. Its controllers may have replaced it, so it is neither created there nor deleted here. Pause the target's Cluster to have it created.`,
      );
    if (isBeingDeleted(source.body) && !isDeletedForMove(source))
      return refusal(
        source,
        'not-restorable',
        say`Objects are being deleted in the source`,
        say`${source} is being deleted, and the target would get it as a new object. Wait until it is gone.`,
      );
    const { dropped = [], changed = [] } =
      state === 'copied' && copy && sent.has(source.uid) && !isTargetRunning ? differenceOf(item.object, copy) : {};
    return storedOtherwise(source, { dropped, changed });
  });
}

/** What the target made of an object that it was sent. A field that it dropped would be lost for good. */
export function storedOtherwise(object: KubeObject, { dropped, changed }: Difference): Finding[] {
  if (dropped.length > 0)
    return refusal(
      object,
      'changed',
      say`The target drops fields`,
      say`The target does not keep ${listFields(dropped)} of ${object}. Its CRD may be older than the source's.`,
    );
  return refusal(
    changed.length > 0 ? object : undefined,
    'changed',
    say`The target changes fields`,
    say`The target stores another value in ${listFields(changed)} of ${object}.`,
  ).map((one) => ({ ...one, severity: 'warning' }));
}

/** An error whose code is given to `--ignore` counts as a warning. */
export function withIgnored(findings: readonly Finding[], ignore: readonly string[]): Finding[] {
  return findings.map((one) =>
    one.severity === 'error' && mayBeIgnored(one, ignore) ? { ...one, severity: 'warning' } : one,
  );
}

function mayBeIgnored({ code, object, cause }: Finding, ignore: readonly string[]): boolean {
  const isAboutIdentity = code === 'target-conflict' && (object.groupKind === CLUSTER || cause === WRONG_CLUSTERS);
  return (
    ignore.includes(code) && !NEVER_IGNORED.includes(code) && !isAboutIdentity && !/cannot be read whole$/.test(cause)
  );
}

/** What bears on this round. With an error among these, no step may run. */
export function obstaclesTo(
  request: MoveRequest,
  { review, plan }: Reviewed,
  { sides, interruption }: TargetReview,
  cargo: readonly Cargo[],
  own: readonly Finding[],
  sent: Sent,
): Finding[] {
  const { intent, ignore } = request;
  const { move } = plan.assignment;
  const [carrier] = [
    ...cargo.map(({ source }) => source),
    ...(interruption?.copies ?? []),
    ...sides.context.graph.inventory.objects,
  ];
  const basic = [
    ...review.findings.filter(({ cause }) => cause === WRONG_CLUSTERS),
    ...(move ? unlistedKinds(sides, move, carrier) : []),
    ...(interruption && intent !== 'start' ? mismatches(cargo, interruption, request) : []),
  ];
  if (basic.length > 0) return basic;
  const isCommitted = interruption !== undefined && !canGoBack(interruption.stage);
  if (intent === 'rollback') {
    const why =
      interruption?.stage === 'handed-over'
        ? 'The target is running these Clusters already'
        : "Deleting from the source has begun, so the target's copies are the only whole ones";
    return isCommitted
      ? refusal(
          carrier,
          'half-moved',
          say`This move cannot be rolled back`,
          say`${why}. Leave the source paused, and finish the move with ${{ code: '--resume' }}.`,
        )
      : [];
  }
  if (intent === 'resume' && interruption?.stage === 'deleted') return [];
  const isOnlyPaused = interruption?.stage === 'paused' && !interruption.mark && ignore.includes('paused');
  const bears = ({ code, object }: Finding): boolean =>
    code === 'half-moved'
      ? intent === 'start' && !isOnlyPaused
      : code !== 'stays-paused' &&
        (!isCommitted || ALWAYS_STOP.includes(code) || (code === 'not-provisioned' && !sides.copyOf(object)));
  const leftOver = intent === 'start' && interruption && !review.findings.some(({ code }) => code === 'half-moved');
  const findings = [
    ...[...review.findings, ...own, ...cargoFindings(cargo, interruption, sent)].filter(bears),
    ...(leftOver
      ? refusal(
          carrier,
          'half-moved',
          say`A move was interrupted`,
          say`An earlier move of this namespace is unfinished. Finish it with ${{ code: '--resume' }}.`,
        )
      : []),
  ];
  return sortFindings(withIgnored(findings, ignore));
}
