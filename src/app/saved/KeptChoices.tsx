import type { ReactElement } from 'react';
import { namesOn } from '../store/awaited';
import { startAfresh } from '../store/opening';
import { useCurrent } from '../store/savedWork';
import { useWorkspace } from '../store/workspace';
import { Button } from '../ui/Button';
import { describeSettings } from './describe';
import './saved.css';

/** On the first screen, says which choices will apply to whatever is loaded next. */
export function KeptChoices(): ReactElement | null {
  const choices = describeSettings(useWorkspace(({ settings }) => settings));
  const isReading = useWorkspace(({ inputs }) => inputs.length > 0);
  const target = useWorkspace(({ awaited }) => namesOn('target', awaited).join(', '));
  const { inputNames = [], isShared } = useCurrent() ?? {};
  const names = isReading ? [] : inputNames;
  if ((!choices && names.length === 0) || isShared) return null;
  return (
    <section className="callout continuing" aria-label="Your choices">
      <div className="grow">
        {choices && (
          <p>
            <strong>Your choices are kept:</strong> {choices}
          </p>
        )}
        {names.length > 0 && (
          <p className={choices && 'muted'}>
            {choices ? 'The files are not, nor fixes tried on them.' : 'Files are not kept in this browser.'} You last
            used {names.join(', ')}
            {target
              ? `, with ${target} as the target. Open both again to see their plan.`
              : '. Open that again to see its plan.'}
          </p>
        )}
      </div>
      <Button look="small" onClick={startAfresh}>
        Start afresh
      </Button>
    </section>
  );
}
