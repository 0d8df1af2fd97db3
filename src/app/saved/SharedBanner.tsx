import type { ReactElement } from 'react';
import { goBackToOwn, useHasOwnWork } from '../store/opening';
import { keepAsOwn, useCurrent } from '../store/savedWork';
import { useWorkspace } from '../store/workspace';
import { Button } from '../ui/Button';
import './saved.css';

/** Stays for as long as the workspace is somebody else's. */
export function SharedBanner(): ReactElement | null {
  const isShared = useCurrent()?.isShared;
  const hasObjects = useWorkspace(({ inputs }) => inputs.length > 0);
  const areOff = useWorkspace(
    ({ settings: { mutators = [] } }) => mutators.length > 0 && !mutators.some(({ enabled }) => enabled),
  );
  const hasOwnWork = useHasOwnWork();
  if (!isShared) return null;
  return (
    <section className="callout continuing received" aria-label="Shared work" aria-live="polite">
      <p className="grow">
        <strong>
          {hasObjects ? 'This is a shared plan.' : 'These are shared rules and options, with no objects.'}
        </strong>
        {areOff && ' Its mutators are switched off: read them before you switch them on.'}
      </p>
      <div className="row">
        {hasOwnWork && (
          <Button look="small" onClick={goBackToOwn}>
            Back to my work
          </Button>
        )}
        <Button look="small" title="New tabs will start from it. Your earlier work stays saved" onClick={keepAsOwn}>
          Keep as mine
        </Button>
      </div>
    </section>
  );
}
