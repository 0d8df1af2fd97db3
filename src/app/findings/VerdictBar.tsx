import { CircleCheck, CircleHelp, FlaskConical } from 'lucide-react';
import { Fragment, type ReactElement, useEffect, useRef } from 'react';
import { groupBy } from '../../core/util/collections';
import { counted, formatNumber } from '../../core/util/prose';
import type { PlanView, ProblemPlace, Severity } from '../../view/types';
import { openDialog, selectObject, showDetails } from '../store/session';
import { useVerdict } from '../store/verdict';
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

/** The first two kinds that stay, in the order of the lanes. */
function whatStays({ swimlanes, filter }: PlanView): string {
  const cards = filter ? [] : swimlanes.flatMap((lane) => (lane.isExcluded ? lane.cards : []));
  const kinds = Array.from(
    groupBy(cards, ({ kind }) => kind),
    ([kind, same]) => {
      const count = same.reduce((sum, card) => sum + card.count, 0);
      return count > 1 ? `${kind} ×${formatNumber(count)}` : kind;
    },
  );
  return kinds.length > 0 ? ` (${kinds.slice(0, 2).join(', ')}${kinds.length > 2 ? ', …' : ''})` : '';
}

function Extent({ view }: { view: PlanView }): ReactElement {
  const { totals, wording, swimlanes, deletes, target, moveCommand, filter } = view;
  const isMove = view.lanes === 'move' && !deletes;
  const count = totals.planned - totals.hooks;
  const isOne = count === 1;
  const isOver = target?.moment === 'after';
  const verb = isOver
    ? `${isOne ? 'was' : 'were'} to move`
    : isMove && !(target && !moveCommand)
      ? `move${isOne ? 's' : ''}`
      : `${isOne ? 'is' : 'are'} ${isMove ? 'planned' : wording.verb}${deletes && view.lanes === 'move' ? ' from the source' : ''}`;
  const staying = isMove
    ? `stay${isOver ? 'ed' : totals.excluded === 1 ? 's' : ''} behind`
    : `${totals.excluded === 1 ? 'is' : 'are'} ${deletes ? 'not' : 'left out'}`;
  const first = swimlanes.find(({ isExcluded }) => isExcluded)?.cards[0]?.objectId ?? filter?.firstExcluded;
  return (
    <>
      <strong
        title={
          totals.kept > 0 ? `${formatNumber(totals.kept)} of them are copied, and stay in the source too` : undefined
        }
      >
        {counted(count, 'object')} {verb}
      </strong>
      {totals.hooks > 0 &&
        `${first ? ',' : ' and'} ${counted(totals.hooks, 'hook')} ${totals.hooks === 1 ? 'is' : 'are'} run`}
      {first && (
        <>
          {' and '}
          <button type="button" onClick={() => selectObject(first)}>
            {formatNumber(totals.excluded)} {staying}
            <span className="muted">{whatStays(view)}</span>
          </button>
        </>
      )}
    </>
  );
}

/** What was found, and what could not be checked. */
function Outcome({ view }: { view: PlanView }): ReactElement {
  const verdict = useVerdict(view);
  const alarms = alarmsOf(view);
  const [doubt, ...more] = verdict.open;
  const isAssumed = !verdict.hasNothingToMove && view.assumptions.length > 0;
  return (
    <>
      {alarms.map(([, severity, text, first], at) => (
        <Fragment key={text}>
          {at === 0 ? ', with ' : at === alarms.length - 1 ? ' and ' : ', '}
          <button type="button" data-severity={severity} onClick={() => openProblem(first)}>
            <SeverityIcon severity={severity} /> {text}
          </button>
        </Fragment>
      ))}
      {doubt ? (
        <>
          {alarms.length > 0 ? ', and ' : ', but '}
          <button
            type="button"
            className="link verdict-doubt"
            title={[doubt, ...more].join('\n')}
            onClick={isAssumed ? showAssumptions : showFindings}
          >
            <CircleHelp size={14} aria-hidden /> <span className="ellipsis">{doubt}</span>
            {more.length > 0 && <span>(+{more.length} open)</span>}
          </button>
        </>
      ) : (
        alarms.length === 0 && (
          <>
            {', with '}
            <button type="button" className="all-clear" title={verdict.summary} onClick={showFindings}>
              <CircleCheck size={14} aria-hidden /> no problem found
            </button>
          </>
        )
      )}
      .
    </>
  );
}

export function VerdictBar({ view }: { view: PlanView }): ReactElement {
  const changed = view.mutation?.isPending === false ? view.mutation.changed : 0;
  const section = useRef<HTMLElement>(null);
  // While the plan loads, the focus waits on the empty panel.
  useEffect(() => {
    if (section.current && document.activeElement?.matches('main')) focusItself(section.current);
  }, []);
  return (
    <section ref={section} className="verdict" aria-label="Verdict" aria-live="polite">
      <p>
        <Extent view={view} />
        <Outcome view={view} />
      </p>
      {view.triedFixes > 0 && (
        <button type="button" className="link" onClick={() => showDetails('findings', 'tried-fixes')}>
          <FlaskConical size={14} aria-hidden /> with {counted(view.triedFixes, 'fix', 'fixes')} not yet run
        </button>
      )}
      {changed > 0 && (
        <span className="chip" title="Stock clusterctl does not run mutators">
          {formatNumber(changed)} mutated
        </span>
      )}
      {view.isCutDown && (
        <span className="chip" title="A shared or kept copy, with only the fields that the plan needs">
          cut-down copy
        </span>
      )}
      {view.lanes === 'move' && !view.deletes && view.totals.planned > 0 && view.target?.moment !== 'after' && (
        <button type="button" className="link" onClick={() => openDialog({ name: 'export', format: 'runbook' })}>
          What to run
        </button>
      )}
    </section>
  );
}
