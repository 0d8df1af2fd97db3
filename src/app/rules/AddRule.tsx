import { Plus } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { type FullOrder, withEntries } from '../../core/order/kindOrder';
import { type Selector, selectorText } from '../../core/order/selector';
import { setOrder } from '../store/order';
import { announce } from '../store/session';
import { RuleForm } from './RuleForm';

export type ListName = 'First' | 'Last';

/** Adds the rule at the end of that list, or moves it there if it is already listed. */
export function addRule(order: FullOrder, selector: Selector, side: ListName): void {
  setOrder(
    side === 'First'
      ? withEntries(order, [selector], 'before', 0)
      : withEntries(order, [selector], 'after', order.last.length),
  );
  announce([[`Added ${selectorText(selector)} to ${side}.`]]);
}

export function AddRule({ order, side }: { order: FullOrder; side: ListName }): ReactElement {
  const [state, setState] = useState<'idle' | 'open' | 'closed'>('idle');
  const opener = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (state === 'closed') opener.current?.focus();
  }, [state]);
  const add = (selector: Selector): void => {
    addRule(order, selector, side);
    setState('closed');
  };
  return state === 'open' ? (
    <RuleForm onSubmit={add} onCancel={() => setState('closed')} />
  ) : (
    <button
      ref={opener}
      type="button"
      className="add-rule row muted"
      aria-label={`Add a kind or selector to ${side}`}
      onClick={() => setState('open')}
    >
      <Plus size={13} aria-hidden /> Add a kind or selector
    </button>
  );
}
