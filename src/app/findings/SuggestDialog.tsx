import type { ReactElement, ReactNode } from 'react';
import type { FullOrder } from '../../core/order/kindOrder';
import { counted } from '../../core/util/prose';
import type { Suggestion } from '../../view/types';
import { type Question, useAnswer } from '../store/latestAnswer';
import { setOrder } from '../store/order';
import { closeDialog } from '../store/session';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { FollowLink, Sentence, Sentences } from '../ui/Prose';

const askForSuggestion: Question<Suggestion> = (engine) => engine.suggest();

function Account({
  suggestion: { order, changes, displaced, cured, remaining },
}: {
  suggestion: Suggestion;
}): ReactElement {
  return (
    <div className="suggestion">
      {!order && remaining.length === 0 && <p>This order has no hazard, so there is nothing to suggest.</p>}
      {order && (
        <>
          <section className="column">
            <h3 className="eyebrow">
              {counted(changes.length, 'rule')}, moving {counted(displaced, 'object')}
            </h3>
            <Sentences lines={changes} />
          </section>
          <section className="column">
            <h3 className="eyebrow">Hazards that go</h3>
            {cured.length > 0 ? <Sentences lines={cured} /> : <p>Some of those below.</p>}
          </section>
        </>
      )}
      {remaining.length > 0 && (
        <section className="column">
          <h3 className="eyebrow">Hazards that no order inside a lane cures</h3>
          {remaining.map(({ headline, why }) => (
            <div key={JSON.stringify([headline, why])} className="callout warning">
              <Sentence parts={headline} />
              <Sentence parts={why} />
            </div>
          ))}
        </section>
      )}
    </div>
  );
}

/** `preview` shows the current order beside another. */
export function SuggestDialog({ preview }: { preview(order: FullOrder): ReactNode }): ReactElement {
  const suggestion = useAnswer(askForSuggestion);
  const order = suggestion?.order;
  const footer = order && (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button
        look="primary"
        onClick={() => {
          setOrder(order);
          closeDialog();
        }}
      >
        Use these rules
      </Button>
    </>
  );
  return (
    <Dialog title="Suggest an order" wide={order !== undefined} onClose={closeDialog} footer={footer}>
      <FollowLink value={undefined}>
        {suggestion ? <Account suggestion={suggestion} /> : <p className="muted">Searching…</p>}
      </FollowLink>
      {order && preview(order)}
    </Dialog>
  );
}
