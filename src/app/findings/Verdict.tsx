import type { ReactElement } from 'react';
import type { PlanView } from '../../core/engine/types';
import { selectObject, showDetails } from '../store/session';
import { countOf, formatCount } from '../ui/format';
import './findings.css';

export function Verdict({ view }: { view: PlanView }): ReactElement {
  const { totals, wording, assumptions, sources, board, isPredicted } = view;
  const problems = sources.reduce((sum, { problemCount }) => sum + problemCount, 0);
  const firstExcluded = board.find(({ isExcluded }) => isExcluded)?.cards[0];
  const showFindings = (): void => showDetails('findings');
  return (
    <section className="verdict" aria-label="Verdict">
      <strong>
        {formatCount(totals.planned)} {wording.verb}
      </strong>
      {isPredicted && <span className="chip">predicted</span>}
      {totals.kept > 0 && (
        <span title="Copied to the target, and not deleted">{formatCount(totals.kept)} kept in source</span>
      )}
      {firstExcluded && (
        <button type="button" onClick={() => selectObject(firstExcluded.objectId)}>
          {formatCount(totals.excluded)} {wording.excludedLane.toLowerCase()}
        </button>
      )}
      {problems > 0 && (
        <button type="button" className="error-text" onClick={showFindings}>
          {countOf(problems, 'problem')} in the input
        </button>
      )}
      {assumptions.length > 0 && (
        <button type="button" className="link" onClick={showFindings}>
          {countOf(assumptions.length, 'assumption')}
        </button>
      )}
      <span className="verdict-caveat muted">{wording.caveat}</span>
    </section>
  );
}
