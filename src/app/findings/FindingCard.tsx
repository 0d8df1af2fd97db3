import { Check, FlaskConical, Waypoints, X } from 'lucide-react';
import { type ReactElement, useEffect, useRef } from 'react';
import type { Prose } from '../../core/util/prose';
import { counted, formatNumber } from '../../core/util/prose';
import type { FindingView, Fix } from '../../view/types';
import { showFinding, tryFix } from '../store/findings';
import { teach } from '../store/references';
import { selectObject, showPane, useSession } from '../store/session';
import { Button } from '../ui/Button';
import { FollowLink, Sentence, Sentences } from '../ui/Prose';
import { SeverityIcon } from '../ui/Severity';
import { canBeTried } from './canBeTried';
import { FixText } from './FixText';

export const SHOWN_FINDING = 'shown-finding';

function FixSteps({ fix }: { fix: Fix }): ReactElement {
  return (
    <div className="fix column">
      <FixText fix={fix} />
      {canBeTried(fix) && (
        <div>
          <Button
            look="small"
            icon={FlaskConical}
            title="Plan again as if this had been done. No cluster is touched."
            onClick={() => tryFix(fix)}
          >
            Try it
          </Button>
        </div>
      )}
    </div>
  );
}

function Judgement({ confirm, dismiss }: NonNullable<FindingView['inferred']>): ReactElement {
  const written = (what: string): Prose => [
    'Your references now say that this field of ',
    { code: confirm.groupKind },
    ` is ${what}.`,
  ];
  return (
    <fieldset className="judgement row wrap">
      <legend>Is this a reference?</legend>
      <Button look="small" icon={Check} onClick={() => teach([confirm], written('a reference'))}>
        Confirm
      </Button>
      <Button look="small" icon={X} onClick={() => teach([dismiss], written('no reference while it holds this name'))}>
        Dismiss
      </Button>
    </fieldset>
  );
}

export function FindingCard({ finding, isOpen }: { finding: FindingView; isOpen: boolean }): ReactElement {
  const { cause, code, severity, title, messages, count, objects, fixes, advice, inferred } = finding;
  const isShown = useSession(({ shownFinding }) => shownFinding === cause);
  const [best, ...others] = fixes;
  const article = useRef<HTMLElement>(null);
  useEffect(() => {
    if (isShown) article.current?.scrollIntoView({ block: 'nearest' });
  }, [isShown]);
  const showOnCanvas = (): void => {
    showPane('plan');
    showFinding(cause);
  };
  const body = (
    <>
      <Sentences lines={messages} />
      <button type="button" className="link finding-to-canvas" onClick={showOnCanvas}>
        Show it on the canvas
      </button>
      {count > 1 && (
        <details>
          <summary className="link">{counted(count, 'object')}</summary>
          <ul className="finding-objects">
            {objects.map(({ id, label }) => (
              <li key={id}>
                <button type="button" className="link" title={id} onClick={() => selectObject(id)}>
                  {label}
                </button>
              </li>
            ))}
            {count > objects.length && (
              <li className="muted">And {formatNumber(count - objects.length)} more, which the runbook lists.</li>
            )}
          </ul>
        </details>
      )}
      {inferred && <Judgement {...inferred} />}
      {best && <FixSteps fix={best} />}
      {others.length > 0 && (
        <details>
          <summary className="link">{others.length > 1 ? `${others.length} other fixes` : 'Another fix'}</summary>
          {others.map((fix) => (
            <FixSteps key={JSON.stringify(fix.summary)} fix={fix} />
          ))}
        </details>
      )}
      {advice && (
        <div className="fix">
          <Sentence parts={advice} />
        </div>
      )}
    </>
  );
  return (
    <article
      ref={article}
      id={isShown ? SHOWN_FINDING : undefined}
      className={`finding callout ${severity} ${isShown ? 'shown' : ''}`}
    >
      <button
        type="button"
        className="finding-head"
        aria-pressed={isShown}
        title="Show its details, and its chain on the canvas"
        onClick={() => showFinding(isShown ? undefined : cause)}
      >
        <span className="finding-code row" data-severity={severity}>
          <SeverityIcon severity={severity} />
          <span className="grow">
            {severity} · {code}
            {inferred && ' · inferred'}
            {count > 1 && ` ×${formatNumber(count)}`}
          </span>
          <Waypoints size={14} aria-hidden />
        </span>
        <FollowLink value={undefined}>
          <Sentence parts={title} />
        </FollowLink>
      </button>
      {(isOpen || isShown) && body}
    </article>
  );
}
