import type { ReactElement } from 'react';
import { goBackToOwn, useHasOwnWork } from '../store/opening';
import { keepAsOwn, useCurrent } from '../store/savedWork';
import { useWorkspace } from '../store/workspace';
import { Button } from '../ui/Button';
import { describeVerdict } from './describe';
import './saved.css';

/** Shown until the user keeps a shared workspace as their own. */
export function SharedBanner(): ReactElement | null {
  const { isShared, inputNames = [], pendingFixes } = useCurrent() ?? {};
  const verdict = useWorkspace(({ settings }) => settings.sendersVerdict);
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
          {hasObjects || inputNames.length > 0
            ? 'This is a shared plan.'
            : 'These are shared rules and options, with no objects.'}
        </strong>
        {!hasObjects &&
          inputNames.length > 0 &&
          (pendingFixes
            ? ' Its objects are being read again.'
            : ` Its objects are not kept in this browser. To see them, open ${inputNames.join(', ')} again.`)}
        {hasObjects && verdict && <strong> The sender's verdict differs: {describeVerdict(verdict)}.</strong>}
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
