import { ArrowRight, X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { formatNumber } from '../../core/util/prose';
import type { PlanView } from '../../view/types';
import { showMoment } from '../store/clusters';
import { removeInputs } from '../store/inputs';
import { countsOf, PLACES } from '../store/places';
import { type LoadedInput, useWorkspace } from '../store/workspace';
import { Button, IconButton } from '../ui/Button';
import { RefreshButton } from './Refresh';
import './clusters.css';

const MOMENTS = [
  ['before', 'Before', 'Both clusters as they are now, before a move or during one'],
  ['after', 'After', 'The source as it was before the move, and the target as it is now'],
] as const;

function Side({ inputs }: { inputs: readonly LoadedInput[] }): ReactElement {
  const names = inputs.map(({ name }) => name).join(', ');
  const readAt = inputs.find((input) => input.readAt)?.readAt;
  return (
    <>
      <strong className="ellipsis" title={names}>
        {names}
      </strong>
      {readAt && <span className="muted">{new Date(readAt).toLocaleTimeString()}</span>}
    </>
  );
}

/** Names both clusters, and counts where the planned objects are. */
export function ClustersBar({ view: { target }, slot }: { view: PlanView; slot: ReactNode }): ReactElement | null {
  const inputs = useWorkspace((workspace) => workspace.inputs);
  const targets = inputs.filter(({ isTarget }) => isTarget);
  const isLive = inputs.some(({ readAt }) => readAt);
  if (!target && !isLive) return null;
  return (
    <section className="clusters row wrap" aria-label="Clusters">
      <div className="clusters-sides row">
        <Side inputs={inputs.filter(({ isTarget }) => !isTarget)} />
        {target && (
          <>
            <ArrowRight size={14} role="img" aria-label="moves to" />
            <Side inputs={targets} />
          </>
        )}
      </div>
      {isLive && <RefreshButton />}
      {target && !targets.some(({ readAt }) => readAt) && (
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
      {target && (
        <div className="clusters-places row wrap">
          {countsOf(target.places).map(([place, count]) => (
            <span key={place} className="place" data-place={place}>
              {formatNumber(count)} {PLACES[place]}
            </span>
          ))}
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
