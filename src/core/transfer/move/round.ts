import type { MoveMark } from '../../clusterctl/marks';
import { moveMarkOn } from '../../clusterctl/marks';
import { canPause, isPaused } from '../../clusterctl/pausing';
import { BLOCK_MOVE_ANNOTATION } from '../../clusterctl/preflight';
import type { Finding } from '../../findings/finding';
import type { Reviewed } from '../../findings/reviewed';
import type { KubeObject } from '../../kube/object';
import type { TargetReview } from '../../target/comparison';
import type { Interruption } from '../../target/interruption';
import { canGoBack } from '../../target/interruption';
import type { Cargo, Sent } from './cargo';
import { cargoOf } from './cargo';
import type { MoveRequest } from './obstacles';
import { obstaclesTo } from './obstacles';
import type { Batches, MoveStep } from './steps';
import { createSteps, deleteSteps, pauseSteps, removalSteps, rollbackSteps, unpauseSteps } from './steps';

export type Phase = 'pause' | 'wait' | 'create' | 'delete' | 'unpause' | 'rollback' | 'done';

/**
 * What to do next, decided from both clusters as they are now. A move is a series of rounds: read both, decide, and write.
 * A resume is no different, so there is no state that it cannot start from.
 */
export interface Round {
  phase: Phase;
  batches: Batches;
  /** With an error among these, no step may run. */
  findings: Finding[];
  cargo: Cargo[];
  interruption: Interruption | undefined;
  /** For `wait`: the objects whose controllers are not ready for the move. */
  blockers: KubeObject[];
  /** The creates that remain, whatever the phase. */
  creates: MoveStep[];
}

export function nextRound(reviewed: Reviewed, target: TargetReview, request: MoveRequest, sent: Sent): Round {
  const { plan } = reviewed;
  const { interruption, sides } = target;
  const { move } = plan.assignment;
  const { cargo, findings: own } = move ? cargoOf(plan, move, target, sent) : { cargo: [], findings: [] };
  const findings = obstaclesTo(request, reviewed, target, cargo, own, sent);
  const isStart = request.intent === 'start';
  const adopts = !isStart && interruption !== undefined && (!interruption.mark || interruption.mark.adopts === true);
  const isCommitted = interruption !== undefined && !canGoBack(interruption.stage);
  const mark: MoveMark = { ...request.mark, ...(adopts && { adopts }) };
  const reuses = cargo.flatMap(({ state, copy }) => (state === 'reused' && copy ? copy.uid : []));
  const markFor = ({ source, item }: Cargo): MoveMark => ({
    ...mark,
    ...(canPause(source) && { landsAs: item.object.id, reuses }),
    ...(isCommitted && { isDeleting: true }),
    ...((isStart ? isPaused(source, source.body) : moveMarkOn(source)?.wasPaused) && { wasPaused: true }),
  });
  const hasWork = cargo.some(({ isKept }) => !isKept);
  const creates = hasWork ? createSteps(cargo, sides.target, mark) : [];
  const blockers = cargo
    .filter(({ source, state }) => state !== 'copied' && BLOCK_MOVE_ANNOTATION in source.annotations)
    .map(({ source }) => source);
  const round = (phase: Phase, batches: Batches): Round | undefined => {
    const left = batches.filter(({ length }) => length > 0);
    const isOpen = left.length > 0 || (phase === 'wait' && blockers.length > 0);
    return isOpen
      ? { phase, batches: left, findings, cargo, interruption, blockers, creates: creates.flat() }
      : undefined;
  };
  const done = { phase: 'done' as const, batches: [], findings, cargo, interruption, blockers, creates: [] };
  if (request.intent === 'rollback')
    return (interruption && round('rollback', rollbackSteps(cargo, interruption))) ?? done;
  const ending = cargo.flatMap(({ state, copy }) => (state === 'ending' && copy ? copy : []));
  return (
    round('pause', pauseSteps(cargo, markFor)) ??
    round('wait', []) ??
    round('create', removalSteps(ending)) ??
    round('create', creates) ??
    round('delete', deleteSteps(cargo, markFor, adopts)) ??
    round('unpause', unpauseSteps([...(interruption?.copies ?? [])])) ??
    done
  );
}
