import { Handle, type Node, type NodeProps, Position } from '@xyflow/react';
import { PenLine } from 'lucide-react';
import { type MouseEvent, memo, type ReactElement } from 'react';
import { formatWeight } from '../../core/order/kindOrder';
import { counted, formatNumber } from '../../core/util/prose';
import type { CardView } from '../../view/types';
import { useSearch } from '../store/search';
import { type Highlight, type Session, toggleFold, useSession } from '../store/session';
import { hueOf } from '../ui/hue';
import { SeverityIcon } from '../ui/Severity';
import { whereaboutsOf } from './whereabouts';
import { keptOf, noteOf, splitNames, stepsOf } from './wording';

export type CardNode = Node<Pick<CardView, keyof CardView>, 'card'>;

/** Kinds differ at the end, so a long one shrinks before it is cut. A letter is about 0.57 em wide. */
function sizeToFit(kind: string): string {
  return `clamp(9.5px, 100cqi / ${0.57 * kind.length}, 12.5px)`;
}

export function describeCard(card: CardView, laneName: string): string {
  const { kind, names, count, weight, exclusion, kept, type, finding } = card;
  const what =
    count > 1 || type === 'more' ? `${kind}, ${type === 'more' ? 'rest' : 'stack'} of ${count}` : `${kind} ${names}`;
  const where = exclusion ? exclusion.label : `step ${stepsOf(card)}, weight ${formatWeight(weight)}`;
  return `${what}, ${laneName}, ${where}${kept > 0 ? ', kept in the source' : ''}${card.changed > 0 ? ', changed by mutators' : ''}${finding ? `, ${finding.severity}: ${finding.label}` : ''}`;
}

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

function Note({ card }: { card: CardView }): ReactElement | null {
  const { finding } = card;
  const label = noteOf(card);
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

function Names({ card }: { card: CardView }): ReactElement {
  const [head, tail] = splitNames(card);
  return (
    <span className="card-name" title={card.names}>
      <span className="ellipsis">{head}</span>
      {tail}
    </span>
  );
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
      {isFolded ? `×${formatNumber(card.count)}` : 'fold'}
    </button>
  );
}

export const Card = memo(
  function Card({ data: card }: NodeProps<CardNode>): ReactElement {
    const isSelected = useSession(({ selectedCard }) => selectedCard === card.id);
    const matches = useSearch(({ found }) => (found?.total ? (found.cards.get(card.id) ?? 0) : undefined));
    const light = useSession((session) => lightOf(card, session, matches));
    const where = useSession(({ frame }) => frame && whereaboutsOf(card, frame));
    const { type, kind, group, count, weight, exclusion, kept, finding } = card;
    const steps = stepsOf(card);
    const classes = [
      'card',
      type,
      light,
      isSelected && 'selected',
      exclusion && !exclusion.unexpected && 'excluded',
      (exclusion?.unexpected || finding?.severity === 'error') && 'unexpected',
      finding?.severity === 'warning' && 'doubtful',
    ];
    return (
      <div className={classes.filter(Boolean).join(' ')} data-where={where}>
        <div className="card-tabs">
          {steps && <span className="card-step">{steps}</span>}
          {card.changed > 0 && (
            <span className="card-changed" title={`The mutators change ${counted(card.changed, 'object')} here`}>
              <PenLine size={9} aria-hidden />
              {card.changed < count && formatNumber(card.changed)}
            </span>
          )}
          <Note card={card} />
          {card.hasFoldButton && <FoldButton card={card} />}
        </div>
        {type === 'more' ? (
          <>
            <span className="card-kind">{counted(count, 'more object')}</span>
            <span className="card-name">{matches ? `${formatNumber(matches)} found here` : 'Select to list them'}</span>
          </>
        ) : (
          <>
            <span
              className="card-kind ellipsis"
              style={{ fontSize: sizeToFit(kind) }}
              data-hue={hueOf(group)}
              title={group ? `${kind}.${group}` : kind}
            >
              {kind}
            </span>
            <span className="card-line">
              <Names card={card} />
              {!where && count > 1 && !!matches && (
                <span className="card-tag card-matches">{formatNumber(matches)} found</span>
              )}
              {where && <span className="card-tag">{where}</span>}
              {!where && kept > 0 && (
                <span className="card-tag" title="Copied to the target, and kept in the source">
                  {keptOf(card)}
                </span>
              )}
              {!where && !exclusion && (
                <span className={`card-weight ${weight === 0 ? 'none' : ''}`} title="Weight">
                  {formatWeight(weight)}
                </span>
              )}
            </span>
          </>
        )}
        <Handle type="target" position={Position.Top} isConnectable={false} />
        <Handle type="source" position={Position.Bottom} isConnectable={false} />
      </div>
    );
  },
  (before, now) => before.data === now.data,
);
