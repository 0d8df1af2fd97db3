import { useSortable } from '@dnd-kit/sortable';
import { CSS } from '@dnd-kit/utilities';
import { GripVertical, TriangleAlert, X } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { formatWeight } from '../../core/order/kindOrder';
import { describeSelector, type Selector, selectorText } from '../../core/order/selector';
import { counted, formatNumber } from '../../core/util/prose';
import { announce, highlight } from '../store/session';
import { IconButton } from '../ui/Button';
import type { MarkedRule } from './marks';
import { RuleForm } from './RuleForm';

interface Props {
  rule: MarkedRule;
  onChange(selector: Selector): void;
  onRemove(): void;
  /** Called when the form has closed, or the rule is removed. */
  onVacate(): void;
}

export function RuleRow({ rule, onChange, onRemove, onVacate }: Props): ReactElement {
  const { attributes, listeners, setNodeRef, setActivatorNodeRef, transform, transition, isDragging } = useSortable({
    id: rule.id,
  });
  const [isEditing, setIsEditing] = useState(false);
  // A row that is removed under the pointer gets no leave event.
  useEffect(() => () => highlight(undefined), []);
  const { selector, key, weight, wins, isIdle, warning } = rule;
  const { title, detail } = describeSelector(selector);
  const text = selectorText(selector);
  if (isEditing) {
    const close = (): void => {
      setIsEditing(false);
      onVacate();
    };
    const save = (changed: Selector): void => {
      close();
      onChange(changed);
    };
    return (
      <li>
        <RuleForm initial={selector} onSubmit={save} onCancel={close} />
      </li>
    );
  }
  const light = (): void => highlight(isIdle ? undefined : { rule: key });
  const remove = (): void => {
    onRemove();
    announce([[`Removed the rule ${text}.`]]);
    onVacate();
  };
  return (
    <li
      ref={setNodeRef}
      className={`rule ${isIdle ? 'idle' : ''} ${isDragging ? 'dragging' : ''}`}
      style={{ transform: CSS.Translate.toString(transform && { ...transform, x: 0 }), transition }}
      {...listeners}
      onPointerEnter={light}
      onPointerLeave={() => highlight(undefined)}
    >
      <button
        ref={setActivatorNodeRef}
        type="button"
        className="rule-grip"
        {...attributes}
        onFocus={({ target }) => target.matches(':focus-visible') && light()}
        onBlur={() => highlight(undefined)}
        aria-label={`Move the rule ${text}`}
      >
        <GripVertical size={14} aria-hidden />
      </button>
      <span className="rule-weight">{formatWeight(weight)}</span>
      <button type="button" className="rule-text" title={`Edit ${text}`} onClick={() => setIsEditing(true)}>
        <span className="ellipsis">{title}</span>
        {detail && <span className="rule-detail muted">{detail}</span>}
      </button>
      <span className="rule-end">
        {wins !== undefined && (
          <span className="rule-count" title={wins > 0 ? `Matches ${counted(wins, 'object')}` : 'Matches nothing'}>
            {formatNumber(wins)}
          </span>
        )}
        <IconButton label={`Remove the rule ${text}`} icon={X} quiet className="rule-remove" onClick={remove} />
      </span>
      {warning && (
        <p className="rule-warning">
          <TriangleAlert size={12} aria-hidden /> {warning}
        </p>
      )}
    </li>
  );
}
