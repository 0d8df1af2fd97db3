import type { ReactElement } from 'react';
import type { InputSummary } from '../../view/types';
import { removeInputs } from '../store/inputs';
import { openDialog } from '../store/session';
import { Button } from '../ui/Button';
import { Problems } from './Problems';

export function NothingRead({ inputs }: { inputs: readonly InputSummary[] }): ReactElement {
  const [skipped] = inputs.flatMap((input) => input.skipped);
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
          <Button look="primary" onClick={() => openDialog({ name: 'inputs' })}>
            Edit or add sources
          </Button>
          <Button onClick={() => removeInputs(inputs.map(({ id }) => id))}>Start again</Button>
        </div>
        <Problems inputs={inputs} />
      </div>
    </div>
  );
}
