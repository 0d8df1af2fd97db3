import { canPause, PAUSED_KINDS } from '../clusterctl/pausing';
import { fateOf } from '../findings/review';
import type { Reviewed } from '../findings/reviewed';
import type { KubeObject } from '../kube/object';
import { sequenceOf } from '../plan/plan';
import { itemsOf } from './items';
import type { Entry, State } from './states';
import { inState, objectsIn } from './states';

/** What becomes of each object on the way in. Only `create` writes. */
const ARRIVALS = {
  missing: 'create',
  reused: 'reuse',
  created: 'exists',
  finished: 'exists',
  taken: 'exists',
  gone: 'gone',
} as const satisfies Record<State, string>;

export type Arrival = (typeof ARRIVALS)[State];

/**
 * One thing to do, as plain data. On the target: `mark` records that every object exists, `finish` takes the mark off
 * and puts the field managers back, and `unpause` does that and unpauses. On the source: `collect` is the work of its
 * garbage collector.
 */
export type TransferStep =
  | { action: 'create-namespace'; name: string }
  | { action: Arrival | 'mark' | 'finish' | 'unpause' | 'pause' | 'delete' | 'keep' | 'collect'; id: string };

export type ObjectStep = Extract<TransferStep, { id: string }>;

const stepsFor = (action: ObjectStep['action'], objects: readonly KubeObject[]): ObjectStep[] =>
  objects.map(({ id }) => ({ action, id }));

export function isArrival(step: TransferStep): step is ObjectStep {
  return Object.values<string>(ARRIVALS).includes(step.action);
}

/** What remains to be done on the target. Takes the entries in plan order. */
export function targetSteps(entries: readonly Entry[], keepsPaused: boolean): ObjectStep[] {
  const rankOf = ({ item }: Entry): number => PAUSED_KINDS.indexOf(item.object.groupKind);
  const unfinished = inState(entries, 'missing', 'created').sort((a, b) => rankOf(a) - rankOf(b));
  // The last of them to lose its mark says for all of them that nothing is left to create.
  const witness = unfinished.filter(({ item }) => !item.isShared).slice(-1);
  return [
    ...entries.map(({ state, item }): ObjectStep => ({ action: ARRIVALS[state], id: item.object.id })),
    ...stepsFor('mark', objectsIn(witness)),
    ...objectsIn(unfinished).map(
      (object): ObjectStep => ({ action: canPause(object) && !keepsPaused ? 'unpause' : 'finish', id: object.id }),
    ),
  ];
}

/** A whole move into an empty target: the target's steps, with the source's before and between them. */
export function moveSteps({ plan, review: { context } }: Reviewed): ObjectStep[] {
  const objects = sequenceOf(plan);
  const { items } = itemsOf(objects, context.graph.inventory);
  const onTarget = targetSteps(
    items.map((item) => ({ item, live: undefined, state: 'missing' })),
    false,
  );
  return [
    ...stepsFor(
      'pause',
      PAUSED_KINDS.toReversed().flatMap((kind) =>
        objects.filter((one) => one.groupKind === kind && fateOf(one, context) !== 'kept'),
      ),
    ),
    ...onTarget.filter(({ action }) => action !== 'unpause'),
    ...objects
      .toReversed()
      .map((object): ObjectStep => ({ action: fateOf(object, context) === 'kept' ? 'keep' : 'delete', id: object.id })),
    ...stepsFor('collect', [...context.lost()]),
    ...onTarget.filter(({ action }) => action === 'unpause'),
  ];
}
