import type { ReactElement } from 'react';
import type { InputSummary } from '../../view/types';
import { openDialog } from '../store/session';
import { removeSources } from '../store/sources';
import { Button } from '../ui/Button';
import { Problems } from './Problems';

export function NothingRead({ sources }: { sources: readonly InputSummary[] }): ReactElement {
  const [skipped] = sources.flatMap((source) => source.skipped);
  return (
    <div className="welcome">
      <div className="column loose">
        <h2>The input holds no Kubernetes objects.</h2>
        {skipped && (
          <p>
            <strong>{skipped.file}</strong> was skipped. {skipped.reason}
          </p>
        )}
        <div className="row">
          <Button look="primary" onClick={() => openDialog({ name: 'sources' })}>
            Edit or add sources
          </Button>
          <Button onClick={() => removeSources(sources.map(({ id }) => id))}>Start again</Button>
        </div>
        <Problems sources={sources} />
      </div>
    </div>
  );
}
