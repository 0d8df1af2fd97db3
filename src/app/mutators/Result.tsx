import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { counted, formatNumber, listed, plainText } from '../../core/util/prose';
import type { MutationView } from '../../view/types';
import { reportFailure } from '../store/engine';
import { mutatedFile } from '../store/mutators';
import { showDetails } from '../store/session';
import { Button } from '../ui/Button';
import { download } from '../ui/download';
import { Sentence, Sentences } from '../ui/Prose';

function save(format: 'yaml' | 'zip'): void {
  mutatedFile(format).then((file) => file && download(file), reportFailure);
}

function statusOf(mutation: MutationView): string {
  if (mutation.isPending) return 'Running…';
  if (mutation.failure) return 'None, since a step failed.';
  if (mutation.undecided !== undefined)
    return `None, since step ${mutation.undecided + 1} may need a field that was cut away.`;
  return `${formatNumber(mutation.changed)} of ${counted(mutation.total, 'object')} changed.`;
}

export function Result({ mutation, clusters }: { mutation: MutationView; clusters?: readonly string[] }): ReactElement {
  const done = mutation.isPending ? undefined : mutation;
  return (
    <section className="column" aria-label="Result">
      <h2 className="eyebrow">Result</h2>
      <p role="status">{statusOf(mutation)}</p>
      {done && done.damage.length > 0 && (
        <div className="callout error">
          <p>
            It could not be restored.{' '}
            <button type="button" className="link" onClick={() => showDetails('findings')}>
              See why
            </button>
          </p>
          <Sentences lines={done.damage.map((headline) => [...headline, '.'])} />
        </div>
      )}
      {done?.refusal && <p className="callout">Nothing can be saved. {done.refusal}</p>}
      <div className="row mutator-actions">
        <Button look="small" icon={Download} disabled={!done?.canBeSaved} onClick={() => save('zip')}>
          Backup zip
        </Button>
        <Button look="small" icon={Download} disabled={!done?.canBeSaved} onClick={() => save('yaml')}>
          One YAML file
        </Button>
      </div>
      <p className="muted">
        {clusters && `Of the Clusters, they hold only ${plainText(listed(clusters, 5))}. `}
        Both hold Secret values. Unzip into an empty folder for <code className="flag">--from-directory</code>.
      </p>
      {done?.caveats.map((caveat) => (
        <div key={JSON.stringify(caveat)} className="callout warning">
          <Sentence parts={caveat} />
        </div>
      ))}
    </section>
  );
}
