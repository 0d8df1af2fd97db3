import type { ReactElement } from 'react';
import { takeBackFrom } from '../store/findings';
import { useWorkspace } from '../store/workspace';
import { Button } from '../ui/Button';
import { FixText } from './FixText';

export function TriedFixes(): ReactElement | null {
  const tried = useWorkspace(({ settings }) => settings.tried) ?? [];
  if (tried.length === 0) return null;
  return (
    <section id="tried-fixes" className="column" aria-label="Tried fixes">
      <h2 className="eyebrow">Tried, but not yet run</h2>
      <p className="muted">The plan assumes these. Your cluster is unchanged until you run them.</p>
      {tried.map((fix, index) => (
        <div key={fix.commands.join()} className="callout tried">
          <FixText fix={fix} />
          <div>
            <Button look="small" onClick={() => takeBackFrom(index)}>
              {index + 1 < tried.length ? 'Take back this and the later ones' : 'Take back'}
            </Button>
          </div>
        </div>
      ))}
    </section>
  );
}
