import { CircleCheck, CircleHelp, FlaskConical } from 'lucide-react';
import { type ReactElement, useEffect, useRef } from 'react';
import { counted, formatNumber } from '../../core/util/prose';
import type { PlanView, ProblemPlace, Severity } from '../../view/types';
import { useClusters } from '../store/clusters';
import { openDialog, selectObject, showDetails } from '../store/session';
import { useWorkspace } from '../store/workspace';
import { focusItself } from '../ui/panels';
import { SeverityIcon } from '../ui/Severity';
import { openProblem } from './openProblem';
import './findings.css';

const showFindings = (): void => showDetails('findings', 'findings');
const showAssumptions = (): void => showDetails('findings', 'assumptions');

type Alarm = [count: number, Severity, text: string, first?: ProblemPlace];

function alarmsOf({ verdict, inputs, mutation, target, firstProblems: first }: PlanView): Alarm[] {
  const unread = inputs.reduce((sum, { problemCount }) => sum + problemCount, 0);
  const { leftBehind, lost, blockers, otherErrors, problems } = verdict;
  const alarms: Alarm[] = [
    [unread, 'error', `${counted(unread, 'problem')} in the input`],
    [Number(mutation?.isPending === false && mutation.failure !== undefined), 'error', 'a mutator failed'],
    [lost, 'error', `${formatNumber(lost)} will be deleted and lost`, first.lost],
    [leftBehind - lost, 'error', `${formatNumber(leftBehind - lost)} needed but left behind`, first.leftBehind],
    [blockers, 'error', target?.moment === 'after' ? 'still paused' : counted(blockers, 'blocker'), first.blockers],
    [
      otherErrors,
      'error',
      counted(otherErrors, leftBehind + blockers > 0 ? 'other error' : 'error'),
      first.otherErrors,
    ],
    [problems.warning, 'warning', counted(problems.warning, 'warning'), first.warnings],
  ];
  return alarms.filter(([count]) => count > 0);
}

export function VerdictBar({ view }: { view: PlanView }): ReactElement {
  const { totals, wording, assumptions, swimlanes, isPredicted, verdict } = view;
  const tried = useWorkspace(({ settings }) => settings.tried?.length ?? 0);
  const isStale = useClusters(({ fault }) => fault !== undefined);
  const changed = view.mutation?.isPending === false ? view.mutation.changed : 0;
  const firstExcluded =
    swimlanes.find(({ isExcluded }) => isExcluded)?.cards[0]?.objectId ?? view.filter?.firstExcluded;
  const doubt = verdict.isIdle
    ? `Why does ${totals.planned > 0 ? 'no Cluster' : 'nothing'} ${view.lanes === 'move' ? 'move' : 'get created'}?`
    : verdict.unknownKinds.length > 0 && counted(verdict.unknownKinds.length, 'unknown kind');
  // That the kinds are unknown is itself one of the assumptions.
  const namesKinds = !verdict.isIdle && verdict.unknownKinds.length > 0;
  const assumed = assumptions.filter(({ control }) => !namesKinds || control?.type !== 'references').length;
  const section = useRef<HTMLElement>(null);
  // While the plan loads, the focus waits on the empty panel.
  useEffect(() => {
    if (section.current && document.activeElement?.matches('main')) focusItself(section.current);
  }, []);
  return (
    <section ref={section} className="verdict" aria-label="Verdict" aria-live="polite">
      <strong>
        {formatNumber(totals.planned)} {view.target && !view.moveCommand ? 'planned' : wording.verb}
      </strong>
      {isPredicted && <span className="chip">predicted</span>}
      {totals.kept > 0 && (
        <span title="Copied to the target, and not deleted">{formatNumber(totals.kept)} of them kept in source</span>
      )}
      {firstExcluded && (
        <button type="button" onClick={() => selectObject(firstExcluded)}>
          {formatNumber(totals.excluded)} {wording.excludedLane.toLowerCase()}
        </button>
      )}
      {alarmsOf(view).map(([, severity, text, first]) => (
        <button key={text} type="button" className="row" data-severity={severity} onClick={() => openProblem(first)}>
          <SeverityIcon severity={severity} /> {text}
        </button>
      ))}
      {verdict.status === 'clear' && !isStale && (
        <button type="button" className="row all-clear" onClick={showFindings}>
          <CircleCheck size={14} aria-hidden /> No problem found
        </button>
      )}
      {doubt && (
        <button
          type="button"
          className="row link"
          title={verdict.summary}
          onClick={namesKinds ? showAssumptions : showFindings}
        >
          <CircleHelp size={14} aria-hidden /> {doubt}
        </button>
      )}
      {tried > 0 && (
        <button type="button" className="row link" onClick={() => showDetails('findings', 'tried-fixes')}>
          <FlaskConical size={14} aria-hidden /> with {counted(tried, 'fix', 'fixes')} not yet run
        </button>
      )}
      {changed > 0 && <span title="Stock clusterctl does not run mutators">{formatNumber(changed)} mutated</span>}
      {assumed > 0 && (
        <button type="button" className="link" onClick={showAssumptions}>
          {counted(assumed, namesKinds ? 'other assumption' : 'assumption')}
        </button>
      )}
      {view.isCutDown && (
        <span className="chip" title="A shared or kept copy, with only the fields that the plan needs">
          cut-down copy
        </span>
      )}
      {view.lanes === 'move' && totals.planned > 0 && view.target?.moment !== 'after' && (
        <button type="button" className="link" onClick={() => openDialog({ name: 'export', format: 'runbook' })}>
          What to run
        </button>
      )}
      {!view.target && <span className="verdict-caveat muted">{wording.caveat}</span>}
    </section>
  );
}
