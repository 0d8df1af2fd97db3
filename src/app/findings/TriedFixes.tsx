import type { ReactElement } from 'react';
import { takeBackFrom } from '../store/findings';
import { useWorkspace } from '../store/workspace';
import { Button } from '../ui/Button';
import { Command } from '../ui/Copy';
import { Sentence, Sentences } from '../ui/Prose';

export function TriedFixes(): ReactElement | null {
  const tried = useWorkspace(({ settings }) => settings.tried) ?? [];
  if (tried.length === 0) return null;
  return (
    <section className="column" aria-label="Tried fixes">
      <h2 className="eyebrow">Tried, but not yet run</h2>
      <p className="muted">The plan assumes these. Your cluster is unchanged until you run them.</p>
      {tried.map(({ summary, commands, caveats }, index) => (
        <div key={commands.join()} className="callout tried">
          <Sentence parts={summary} />
          <Command text={commands.join('\n')} />
          <div className="fix-caveats column muted">
            <Sentences lines={caveats} />
          </div>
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
