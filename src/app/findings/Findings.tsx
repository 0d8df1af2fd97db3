import { CircleCheck, CircleHelp } from 'lucide-react';
import { type ReactElement, useCallback, useEffect, useState } from 'react';
import type { FindingPage, FindingView, PlanView } from '../../view/types';
import { type Question, useAnswer } from '../store/latestAnswer';
import { useSession } from '../store/session';
import { useVerdict } from '../store/verdict';
import { changeSettings } from '../store/workspace';
import { Button } from '../ui/Button';
import { Pager } from '../ui/Pager';
import { FindingCard } from './FindingCard';

/** With more than two problems, all but the worst are collapsed to headlines. */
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

function Offers({ view: { verdict, strategies } }: { view: PlanView }): ReactElement | null {
  if (verdict.offers.length === 0) return null;
  const labelOf = (offer: (typeof verdict.offers)[number]): string =>
    'lanes' in offer
      ? `Show ${strategies.find(({ name }) => name === offer.lanes)?.title.toLowerCase()}`
      : `Plan namespace ${offer.namespace}`;
  return (
    <div className="row wrap">
      {verdict.offers.map((offer) => (
        <Button key={labelOf(offer)} look="small" onClick={() => changeSettings(offer)}>
          {labelOf(offer)}
        </Button>
      ))}
    </div>
  );
}

export function Findings({ view }: { view: PlanView }): ReactElement {
  const verdict = useVerdict(view);
  const [page, setPage] = useState(0);
  // The verdict can lead to a problem on another page.
  const shownPage = useSession(
    ({ shownFinding }) =>
      [...Object.values(view.firstProblems), view.target?.emergency].find((one) => one && one.cause === shownFinding)
        ?.page,
  );
  useEffect(() => setPage((now) => shownPage ?? now), [shownPage]);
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
      <Offers view={view} />
      {isClear && view.totals.facts > 0 && (
        <p className="muted">
          The loaded CRDs and Providers ({view.totals.facts}) decide what clusterctl sees. They do not move, and have no
          cards.
        </p>
      )}
      {answer && <FindingList findings={answer.findings} />}
      {answer && <Pager page={page} pages={answer.pages} onChange={setPage} />}
    </section>
  );
}
