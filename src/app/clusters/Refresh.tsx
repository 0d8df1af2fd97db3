import { RefreshCw } from 'lucide-react';
import type { ReactElement } from 'react';
import { refresh, useClusters } from '../store/clusters';
import { Button } from '../ui/Button';
import './clusters.css';

export function RefreshButton(): ReactElement {
  const isReading = useClusters((clusters) => clusters.isReading);
  return (
    <Button look="small" icon={RefreshCw} disabled={isReading} onClick={() => refresh()}>
      {isReading ? 'Reading…' : 'Refresh'}
    </Button>
  );
}

/** What keeps the screen from showing the clusters as they are now. */
export function ReadingState({ hasPlan }: { hasPlan: boolean }): ReactElement | null {
  const { isReading, fault } = useClusters();
  if (!fault && (hasPlan || !isReading)) return null;
  return (
    <section className={`callout clusters-state row ${fault ? 'error' : ''}`} role={fault ? 'alert' : 'status'}>
      <p className="grow">
        <strong>{fault ? `${fault.replace(/\.$/, '')}.` : 'Reading your clusters…'}</strong>
        {fault && hasPlan && ' What you see is from before.'}
      </p>
      {fault && !hasPlan && <RefreshButton />}
    </section>
  );
}
