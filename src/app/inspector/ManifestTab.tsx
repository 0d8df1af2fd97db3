import type { ReactElement } from 'react';
import type { Inspection } from '../../view/types';
import { useAnswer } from '../store/latestAnswer';
import { CodeBlock } from '../ui/CodeBlock';
import { SelectionHeader } from './SelectionHeader';

function Text({ inspection: { objectId, kind, isCutDown } }: { inspection: Inspection }): ReactElement {
  const text = useAnswer((engine) => engine.manifest(objectId), [objectId]);
  return (
    <>
      {isCutDown && <p className="muted">It is cut down to the fields that the plan needs.</p>}
      {!isCutDown && kind === 'Secret' && <p className="muted">Secret values are masked.</p>}
      <CodeBlock text={text ?? ''} label="The object as YAML" />
    </>
  );
}

export function ManifestTab(): ReactElement {
  return <SelectionHeader shows="its manifest">{(inspection) => <Text inspection={inspection} />}</SelectionHeader>;
}
