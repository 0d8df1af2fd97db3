import type { ReactElement } from 'react';
import { startAfresh } from '../store/opening';
import { useSaving } from '../store/saving';
import { useWorkspace } from '../store/workspace';
import { Button } from '../ui/Button';
import { describeSettings } from './describe';
import './saved.css';

/** On the first screen, says which choices will apply to whatever is loaded next. */
export function Continuing(): ReactElement | null {
  const choices = describeSettings(useWorkspace(({ settings }) => settings));
  const names = useSaving((saving) => saving.names);
  if (!choices) return null;
  return (
    <section className="callout continuing" aria-label="Your choices">
      <p className="grow">
        <strong>Your choices are kept:</strong> {choices}.{' '}
        {names.length > 0 && <span className="muted">You last used them with {names.join(', ')}.</span>}
      </p>
      <Button look="small" onClick={startAfresh}>
        Start afresh
      </Button>
    </section>
  );
}
