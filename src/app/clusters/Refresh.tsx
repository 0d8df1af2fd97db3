import { RefreshCw } from 'lucide-react';
import type { ReactElement } from 'react';
import { refresh, useClusters } from '../store/clusters';
import { Button } from '../ui/Button';
import './clusters.css';

function RefreshButton(): ReactElement {
  const isReading = useClusters((clusters) => clusters.isReading);
  return (
    <Button look="small" icon={RefreshCw} disabled={isReading} onClick={() => refresh()}>
      {isReading ? 'Reading…' : 'Refresh'}
    </Button>
  );
}

/** Shows whether the page is watching the clusters for changes. */
export function Liveness(): ReactElement {
  const { unfollowed, lost, fault } = useClusters();
  if (unfollowed || lost || fault)
    return (
      <span className="row" title={unfollowed}>
        <RefreshButton />
        {unfollowed && <span className="muted">This role may not watch.</span>}
      </span>
    );
  return (
    <span className="liveness" title="The page follows the clusters as they change">
      Live
    </span>
  );
}

/** Says why the screen may not show the clusters as they are now. */
export function ReadingState({ hasPlan }: { hasPlan: boolean }): ReactElement | null {
  const { isReading, lost, fault = lost } = useClusters();
  if (!fault && (hasPlan || !isReading)) return null;
  return (
    <section className={`callout clusters-state row ${fault ? 'error' : ''}`} role={fault ? 'alert' : 'status'}>
      <p className="grow">
        <strong>{fault ? `${fault.replace(/\.$/, '')}.` : 'Reading your clusters…'}</strong>
        {fault && hasPlan && ' What you see is from before.'}
        {lost && ' The page keeps trying.'}
      </p>
      {fault && !hasPlan && <RefreshButton />}
    </section>
  );
}
