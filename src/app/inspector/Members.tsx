import { type ReactElement, useState } from 'react';
import { counted, formatNumber } from '../../core/util/prose';
import type { CardView } from '../../view/types';
import { useAnswer } from '../store/latestAnswer';
import { selectObject, toggleFold, useSession } from '../store/session';
import { Pager } from '../ui/Pager';

export function Members({ card, current }: { card: CardView; current: string | undefined }): ReactElement {
  const [page, setPage] = useState(0);
  const laneName = useSession(({ view }) => view?.swimlanes[card.lane]?.name);
  const answer = useAnswer((engine) => engine.members(card.id, page), [card.id, page]);
  const { members = [], pages = 1 } = answer ?? {};
  return (
    <section className="column">
      <div className="row">
        <h3 className="eyebrow grow">{counted(card.count, 'object')} on this card</h3>
        {card.type === 'stack' && (
          <button type="button" className="link" onClick={() => toggleFold(card)}>
            Open the stack
          </button>
        )}
      </div>
      <Pager page={page} pages={pages} onChange={setPage} />
      <ul className="members">
        {members.map(({ objectId, label, step }) => (
          <li key={objectId}>
            <button
              type="button"
              className="row"
              title={objectId}
              aria-current={objectId === current}
              onClick={() => selectObject(objectId, laneName)}
            >
              {step !== undefined && <span className="muted">{formatNumber(step)}</span>}
              <span className="ellipsis">{label}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
