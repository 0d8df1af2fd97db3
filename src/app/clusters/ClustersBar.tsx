import { ArrowRight, X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { formatNumber, listed, plainText } from '../../core/util/prose';
import type { PlanView, SideView } from '../../view/types';
import { showMoment } from '../store/clusters';
import { useFollowing } from '../store/following';
import { removeInputs } from '../store/inputs';
import { countsOf, PLACES } from '../store/places';
import { changeSettings, type LoadedInput, useWorkspace } from '../store/workspace';
import { Button, IconButton } from '../ui/Button';
import { clockOf } from './LiveBar';
import { Liveness } from './Refresh';
import './clusters.css';

const MOMENTS = [
  ['before', 'Before', 'Both clusters as they are now, before a move or during one'],
  ['after', 'After', 'The source as it was before the move, and the target as it is now'],
] as const;

function timeOf(at: number): string {
  const date = new Date(at);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(
    undefined,
    isToday ? { timeStyle: 'medium' } : { dateStyle: 'medium', timeStyle: 'short' },
  );
}

function Side({ inputs, side }: { inputs: readonly LoadedInput[]; side: SideView | undefined }): ReactElement {
  const names = inputs.map(({ name, isCutDown }) => (isCutDown && side?.file) || name).join(', ');
  return (
    <>
      <strong className="ellipsis" title={names}>
        {names}
      </strong>
      {side?.dumpedAt && (
        <span className="muted" title="When it was dumped">
          {timeOf(side.dumpedAt)}
        </span>
      )}
    </>
  );
}

/** Names both clusters, and counts where the planned objects are. */
export function ClustersBar({
  view: { target, sides },
  slot,
}: {
  view: PlanView;
  slot: ReactNode;
}): ReactElement | null {
  const inputs = useWorkspace((workspace) => workspace.inputs);
  const targets = inputs.filter(({ isTarget }) => isTarget);
  const isLive = inputs.some(({ isLive }) => isLive);
  const isMoving = useFollowing(({ progress }) => progress !== undefined);
  const pausedForMs = useFollowing((following) => following.pausedForMs);
  if (!target && !isLive) return null;
  return (
    <section className="clusters row wrap" aria-label="Clusters">
      <div className="clusters-sides row">
        <Side inputs={inputs.filter(({ isTarget }) => !isTarget)} side={sides[0]} />
        {target && (
          <>
            <ArrowRight size={14} role="img" aria-label="moves to" />
            <Side inputs={targets} side={sides[1]} />
          </>
        )}
      </div>
      {isLive && <Liveness />}
      {target && !targets.some(({ isLive }) => isLive) && (
        <span className="row">
          {slot}
          <IconButton
            label="Remove the target"
            icon={X}
            quiet
            onClick={() => removeInputs(targets.map(({ id }) => id))}
          />
        </span>
      )}
      {target && !isMoving && (
        <div className="clusters-places row wrap">
          {target.moment === 'after' && pausedForMs !== undefined && (
            <span>Moved, with a pause of {clockOf(pausedForMs)}</span>
          )}
          {countsOf(target.places).map(([place, count]) => (
            <span key={place} className="place" data-place={place}>
              {formatNumber(count)} {PLACES[place]}
            </span>
          ))}
          {target.arrivedClusters && (
            <Button look="small" onClick={() => changeSettings({ clusters: target.arrivedClusters })}>
              I moved only {plainText(listed(target.arrivedClusters, 2))}
            </Button>
          )}
          <fieldset className="plan-switch" aria-label="Moment">
            {MOMENTS.map(([moment, label, meaning]) => (
              <Button
                key={moment}
                look="small"
                title={meaning}
                aria-pressed={moment === target.moment}
                onClick={() => showMoment(moment)}
              >
                {label}
              </Button>
            ))}
          </fieldset>
        </div>
      )}
    </section>
  );
}
