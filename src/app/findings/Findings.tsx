import { CircleCheck, CircleHelp } from 'lucide-react';
import { type ReactElement, useCallback, useState } from 'react';
import type { FindingPage, FindingView, PlanView } from '../../view/types';
import { type Question, useAnswer } from '../store/engine';
import { Pager } from '../ui/Pager';
import { FindingCard } from './FindingCard';

/** Beyond two, all but the worst are headlines until they are clicked, so that the list can be taken in at a glance. */
export function FindingList({ findings }: { findings: readonly FindingView[] }): ReactElement | null {
  if (findings.length === 0) return null;
  return (
    <div className="column">
      {findings.map((finding, at) => (
        <FindingCard
          key={finding.cause}
          finding={finding}
          isOpen={findings.length <= 2 || (at === 0 && finding.severity !== 'note')}
        />
      ))}
    </div>
  );
}

export function Findings({ view: { verdict, totals } }: { view: PlanView }): ReactElement {
  const [page, setPage] = useState(0);
  const answer = useAnswer(useCallback<Question<FindingPage>>((engine) => engine.findings(page), [page]));
  const isClear = verdict.status === 'clear';
  const Icon = isClear ? CircleCheck : CircleHelp;
  return (
    <section className="column" aria-label="Findings">
      {isClear || verdict.status === 'unknown' ? (
        <p className={`finding-summary row ${verdict.status}`}>
          <Icon size={16} aria-hidden /> {verdict.summary}
        </p>
      ) : (
        <p className="muted">{verdict.summary}</p>
      )}
      {isClear && totals.facts > 0 && (
        <p className="muted">
          The loaded CRDs and Providers ({totals.facts}) decide what clusterctl sees. They do not move, and have no
          cards.
        </p>
      )}
      {answer && <FindingList findings={answer.findings} />}
      {answer && <Pager page={page} pages={answer.pages} onChange={setPage} />}
    </section>
  );
}
