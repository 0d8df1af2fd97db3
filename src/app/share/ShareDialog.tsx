import { type ReactElement, type ReactNode, useState } from 'react';
import { counted } from '../../core/util/prose';
import type { ShareView } from '../../view/types';
import { useAnswer } from '../store/latestAnswer';
import { closeDialog, useSession } from '../store/session';
import { CodeBlock } from '../ui/CodeBlock';
import { Dialog } from '../ui/Dialog';
import { Files } from './Files';
import { ShareLink } from './ShareLink';
import './share.css';

function useShared(withObjects: boolean): ShareView | undefined {
  const answer = useAnswer(async (engine) => ({ withObjects, shared: await engine.share(withObjects) }), [withObjects]);
  // Wait for the mutators, since their findings are part of the shared verdict.
  const isMutating = useSession(({ view }) => view?.mutation?.isPending ?? false);
  // Ignore the previous answer, or a link with objects could be shown as one without.
  return answer?.withObjects === withObjects && !(withObjects && isMutating) ? answer.shared : undefined;
}

function cautionsOf(hasObjects: boolean, withObjects: boolean, shared: ShareView | undefined): string[] {
  return [
    shared?.receiversVerdict !== undefined
      ? `The receiver will not get your verdict, and is told so. At first they see this: ${shared.receiversVerdict}`
      : shared?.isSamePlan === false && 'The receiver gets your verdict, but some notes or details will differ.',
    hasObjects && !withObjects && 'Without the objects, the receiver will not see this plan.',
  ].filter((caution) => caution !== false);
}

export function ShareDialog({ picture }: { picture: ReactNode }): ReactElement {
  const objects = useSession(({ view }) => view?.totals.objects ?? 0);
  const [withObjects, setWithObjects] = useState(false);
  const shared = useShared(withObjects);
  const cautions = cautionsOf(objects > 0, withObjects, shared);
  return (
    <Dialog title="Share" wide onClose={closeDialog}>
      <div className="share">
        <div className="share-choices column loose">
          <section className="column">
            <h3 className="eyebrow">What goes along</h3>
            <p>Your rules, options and mutators. Mutators go as you typed them, and arrive switched off.</p>
            <label className="row">
              <input
                type="checkbox"
                data-autofocus
                disabled={objects === 0}
                checked={withObjects}
                onChange={({ target }) => setWithObjects(target.checked)}
              />
              Include the objects, so that the receiver sees this plan
            </label>
            <p className="muted">
              {objects === 0
                ? 'No objects are loaded.'
                : 'They are cut down to names, labels, owners, references and the few fields that the checks read, with the names of their files. Secret and ConfigMap data, inline files and other values stay here.'}
            </p>
            {cautions.map((caution) => (
              <p key={caution} className="callout warning">
                {caution}
              </p>
            ))}
          </section>
          <ShareLink shared={shared} />
          <Files withObjects={withObjects} isReady={shared !== undefined} />
          {picture && (
            <section className="column">
              <h3 className="eyebrow">Picture of the canvas</h3>
              {picture}
            </section>
          )}
        </div>
        <section className="share-preview column">
          <h3 className="eyebrow">
            {shared?.unshown ? `Preview, without the last ${counted(shared.unshown, 'object')}` : 'Preview'}
          </h3>
          {shared ? <CodeBlock text={shared.preview} label="Preview" /> : <p className="pending">Preparing…</p>}
        </section>
      </div>
    </Dialog>
  );
}
