import type { ReactElement, ReactNode } from 'react';
import { formatWeight } from '../../core/order/kindOrder';
import type { Fate, FindingView, Inspection } from '../../view/types';
import { commitDrop } from '../store/drops';
import { PLACES } from '../store/places';
import { selectObject } from '../store/session';
import { Button } from '../ui/Button';
import { Sentences } from '../ui/Prose';
import { Members } from './Members';
import { SelectionHeader } from './SelectionHeader';

const FATES: Record<Fate, string> = {
  moved: 'moved, in the target only',
  kept: 'copied and kept, in both clusters',
  stays: 'stays, in the source only',
  lost: 'lost, in neither cluster',
};

function Account({ inspection, children }: { inspection: Inspection; children?: ReactNode }): ReactElement {
  const { heading, why, rules, relatives, shortcuts, card, count, objectId, name, fate, place } = inspection;
  return (
    <>
      <section className="column">
        <h3 className="eyebrow">{heading}</h3>
        {count > 1 && <p className="muted">For {name}, the first of them:</p>}
        <Sentences lines={why} />
        {place && (
          <p>
            Now:{' '}
            <strong data-severity={place === 'missing' ? 'error' : undefined}>
              {place === 'both' ? 'in both clusters' : PLACES[place]}
            </strong>
            .
          </p>
        )}
        {fate && (
          <p>
            After the move: <strong data-severity={fate === 'lost' ? 'error' : undefined}>{FATES[fate]}</strong>.
          </p>
        )}
        {shortcuts.length > 0 && (
          <div className="row wrap">
            {shortcuts.map(({ label, drop }) => (
              <Button key={label} look="small" onClick={() => commitDrop(() => drop)}>
                {label}
              </Button>
            ))}
          </div>
        )}
      </section>
      {children}
      {rules.length > 1 && (
        <section className="column">
          <h3 className="eyebrow">Rules that match</h3>
          <ul>
            {rules.map(({ text, weight }, at) => (
              <li key={weight} className={at > 0 ? 'muted' : undefined}>
                {text}, weight {formatWeight(weight)}: {at === 0 ? 'wins, as the most specific' : 'loses'}
              </li>
            ))}
          </ul>
        </section>
      )}
      {relatives.map(({ title, items }) => (
        <section key={title} className="column">
          <h3 className="eyebrow">{title}</h3>
          <div className="row wrap">
            {items.map((item) => (
              <button
                key={item.objectId}
                type="button"
                className="chip ellipsis"
                title={item.evidence}
                onClick={() => selectObject(item.objectId)}
              >
                {item.label}
              </button>
            ))}
          </div>
        </section>
      ))}
      {card.count > 1 && (
        <Members key={`${card.id}/${card.count}`} card={card} current={count === 1 ? objectId : undefined} />
      )}
    </>
  );
}

/** `findings` shows the selection's findings. */
export function WhyHere({ findings }: { findings(own: FindingView[]): ReactNode }): ReactElement {
  return (
    <SelectionHeader shows="why it is where it is">
      {(inspection) => <Account inspection={inspection}>{findings(inspection.findings)}</Account>}
    </SelectionHeader>
  );
}
