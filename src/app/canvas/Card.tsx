import { Handle, type Node, type NodeProps, Position } from '@xyflow/react';
import { PenLine } from 'lucide-react';
import { type MouseEvent, memo, type ReactElement } from 'react';
import { counted, formatNumber } from '../../core/util/prose';
import type { CardView } from '../../view/types';
import { useSearch } from '../store/search';
import { type Highlight, type Session, toggleFold, useSession } from '../store/session';
import { hueOf } from '../ui/hue';
import { SeverityIcon } from '../ui/Severity';
import { contentOf, stackSizeOf } from './cardContent';
import { CARD } from './cardMeasures';
import { fitNames, splitKind } from './names';
import { measure } from './ruler';
import { whereaboutsOf } from './whereabouts';

export type CardNode = Node<Pick<CardView, keyof CardView>, 'card'>;

const FAMILY = getComputedStyle(document.documentElement).fontFamily;

/** The kind and the names. A separate component, so that highlighting a card measures no text. */
const Words = memo(function Words({ card, width }: { card: CardView; width: number }): ReactElement {
  const { kind, group, count } = card;
  const room = width - CARD.paddingLeft - CARD.paddingRight - 2;
  const [head, tail] = splitKind(kind);
  const fits = (text: string): boolean => measure(text, `${CARD.nameSize}px ${FAMILY}`) <= room - 1;
  const { names } = contentOf(card);
  return (
    <>
      <span className="card-kind" data-hue={hueOf(group)} title={group ? `${kind}.${group}` : kind}>
        <span className="ellipsis">{head}</span>
        {tail}
      </span>
      <span className="card-name ellipsis" title={[...names, ...(count > names.length ? ['…'] : [])].join(', ')}>
        {fitNames(names, count, fits)}
      </span>
    </>
  );
});

/** `matches` is undefined unless a search has found something. */
function lightOf(
  card: CardView,
  { highlight, chain, frame }: Session,
  matches: number | undefined,
): 'lit' | 'unlit' | undefined {
  if (highlight) return isLit(card, highlight) ? 'lit' : 'unlit';
  if (chain) return chain.cards.includes(card.id) ? undefined : 'unlit';
  if (!frame && matches !== undefined) return matches > 0 ? 'lit' : 'unlit';
  return frame?.cardIds.includes(card.id) ? 'lit' : undefined;
}

function Note({ finding, label }: { finding: CardView['finding']; label: string | undefined }): ReactElement | null {
  if (!finding) return label ? <span className="card-note ellipsis">{label}</span> : null;
  return (
    <span className="card-finding" data-severity={finding.severity} title={`${finding.severity}: ${finding.label}`}>
      <SeverityIcon severity={finding.severity} size={10} />
      <span className="ellipsis">{label}</span>
    </span>
  );
}

function isLit(card: CardView, highlight: Highlight): boolean {
  if ('rule' in highlight) return card.rule === highlight.rule;
  return !card.exclusion && !card.rule && card.kind === highlight.kind && card.group === highlight.group;
}

function FoldButton({ card }: { card: CardView }): ReactElement {
  const isFolded = card.type === 'stack';
  const label = isFolded ? `Open the stack of ${card.count}` : 'Fold the stack';
  const onClick = (event: MouseEvent): void => {
    event.stopPropagation();
    toggleFold(card);
  };
  return (
    <button
      type="button"
      className="card-count nodrag"
      tabIndex={-1}
      aria-label={label}
      title={label}
      onClick={onClick}
    >
      {isFolded ? stackSizeOf(card.count) : 'fold'}
    </button>
  );
}

export const Card = memo(
  function Card({ data: card, width = 0 }: NodeProps<CardNode>): ReactElement {
    const isSelected = useSession(({ selectedCard }) => selectedCard === card.id);
    const matches = useSearch(({ found }) => (found?.total ? (found.cards.get(card.id) ?? 0) : undefined));
    const light = useSession((session) => lightOf(card, session, matches));
    const where = useSession(({ frame }) => frame && whereaboutsOf(card, frame).words);
    const isLost = useSession(({ frame }) => frame && whereaboutsOf(card, frame).isLost);
    const { type, count, finding } = card;
    const { title, steps, changed, note, tags, weight, alarm, isGreyed } = contentOf(card);
    const classes = [
      'card',
      type,
      light,
      isSelected && 'selected',
      isLost && 'lost',
      isGreyed && 'excluded',
      alarm === 'error' && 'unexpected',
      finding?.severity === 'warning' && 'doubtful',
    ];
    return (
      <div className={classes.filter(Boolean).join(' ')} data-where={where}>
        <div className="card-tabs">
          {changed !== undefined && (
            <span className="card-changed" title={`The mutators change ${counted(card.changed, 'object')} here`}>
              <PenLine size={9} aria-hidden />
              {changed}
            </span>
          )}
          <Note finding={finding} label={note} />
          {type !== 'more' && count > 1 && !!matches && (
            <span className="card-tag card-matches">{formatNumber(matches)} found</span>
          )}
          {tags
            .filter(({ place }) => !place || where === undefined)
            .map(({ text, meaning, place }) => (
              <span key={meaning} className="card-tag" data-place={place} title={meaning}>
                {text}
              </span>
            ))}
          {card.hasFoldButton && <FoldButton card={card} />}
        </div>
        {type === 'more' ? (
          <>
            <span className="card-kind">{title}</span>
            <span className="card-name">{matches ? `${formatNumber(matches)} found here` : 'Select to list them'}</span>
          </>
        ) : (
          <Words card={card} width={width} />
        )}
        <span className="card-tags">
          {steps && (
            <span className="card-step" title="Its place in the whole sequence">
              {steps}
            </span>
          )}
          {where && <span className="card-tag card-where">{where}</span>}
          {where === undefined && weight && type !== 'more' && (
            <span className="card-weight" title="A rule gives it this weight. Lower goes first.">
              {weight}
            </span>
          )}
        </span>
        <Handle type="target" position={Position.Top} isConnectable={false} />
        <Handle type="source" position={Position.Bottom} isConnectable={false} />
      </div>
    );
  },
  (before, now) => before.data === now.data && before.width === now.width,
);
