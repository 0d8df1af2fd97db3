import { CircleCheck, FlaskConical } from 'lucide-react';
import { type ReactElement, useEffect, useRef } from 'react';
import type { PlanView, Severity } from '../../core/engine/types';
import { openDialog, selectObject, showDetails } from '../store/session';
import { useWorkspace } from '../store/workspace';
import { countOf, formatCount } from '../ui/format';
import { focusItself } from '../ui/panels';
import { SeverityIcon } from '../ui/Severity';
import './findings.css';

const showFindings = (): void => showDetails('findings');

function alarmsOf({ verdict, sources, mutation }: PlanView): { severity: Severity; text: string }[] {
  const unread = sources.reduce((sum, { problemCount }) => sum + problemCount, 0);
  const { leftBehind, lost, blockers, otherErrors, problems } = verdict;
  const alarms: [count: number, Severity, string][] = [
    [unread, 'error', `${countOf(unread, 'problem')} in the input`],
    [Number(mutation?.isPending === false && mutation.failure !== undefined), 'error', 'a mutator failed'],
    [lost, 'error', `${formatCount(lost)} will be deleted and lost`],
    [leftBehind - lost, 'error', `${formatCount(leftBehind - lost)} needed but left behind`],
    [blockers, 'error', countOf(blockers, 'blocker')],
    [otherErrors, 'error', countOf(otherErrors, leftBehind + blockers > 0 ? 'other error' : 'error')],
    [problems.warning, 'warning', countOf(problems.warning, 'warning')],
  ];
  return alarms.filter(([count]) => count > 0).map(([, severity, text]) => ({ severity, text }));
}

export function Verdict({ view }: { view: PlanView }): ReactElement {
  const { totals, wording, assumptions, board, isPredicted, verdict } = view;
  const tried = useWorkspace(({ settings }) => settings.tried?.length ?? 0);
  const changed = view.mutation?.isPending === false ? view.mutation.changed : 0;
  const firstExcluded = board.find(({ isExcluded }) => isExcluded)?.cards[0]?.objectId ?? view.filter?.firstExcluded;
  const section = useRef<HTMLElement>(null);
  // While the plan loads, the focus waits on the empty panel.
  useEffect(() => {
    if (section.current && document.activeElement?.matches('main')) focusItself(section.current);
  }, []);
  return (
    <section ref={section} className="verdict" aria-label="Verdict" aria-live="polite">
      <strong>
        {formatCount(totals.planned)} {wording.verb}
      </strong>
      {isPredicted && <span className="chip">predicted</span>}
      {totals.kept > 0 && (
        <span title="Copied to the target, and not deleted">{formatCount(totals.kept)} of them kept in source</span>
      )}
      {firstExcluded && (
        <button type="button" onClick={() => selectObject(firstExcluded)}>
          {formatCount(totals.excluded)} {wording.excludedLane.toLowerCase()}
        </button>
      )}
      {alarmsOf(view).map(({ severity, text }) => (
        <button key={text} type="button" className="row" data-severity={severity} onClick={showFindings}>
          <SeverityIcon severity={severity} /> {text}
        </button>
      ))}
      {verdict.status === 'clear' && (
        <button type="button" className="row all-clear" onClick={showFindings}>
          <CircleCheck size={14} aria-hidden /> No problem found
        </button>
      )}
      {tried > 0 && (
        <button type="button" className="row link" onClick={showFindings}>
          <FlaskConical size={14} aria-hidden /> with {countOf(tried, 'fix', 'fixes')} not yet run
        </button>
      )}
      {changed > 0 && (
        <span title="A direct clusterctl move does not run mutators">{formatCount(changed)} mutated</span>
      )}
      {assumptions.length > 0 && (
        <button type="button" className="link" onClick={() => showDetails('findings', 'assumptions')}>
          {countOf(assumptions.length, 'assumption')}
        </button>
      )}
      {view.isCutDown && (
        <span className="chip" title="A shared or kept copy, with only the fields that the plan needs">
          cut-down copy
        </span>
      )}
      {view.lanes === 'move' && totals.planned > 0 && (
        <button type="button" className="link" onClick={() => openDialog({ name: 'export', target: 'runbook' })}>
          What to run
        </button>
      )}
      <span className="verdict-caveat muted">{wording.caveat}</span>
    </section>
  );
}
