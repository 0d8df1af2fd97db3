import { X } from 'lucide-react';
import { type ReactElement, useEffect } from 'react';
import { type FullOrder, withStageToggled } from '../../core/order/kindOrder';
import { keyOf } from '../../core/order/selector';
import { sortedBy } from '../../core/util/collections';
import { startEngine } from '../store/engine';
import { setOrder } from '../store/order';
import { useSession } from '../store/session';
import { Select } from '../ui/Select';

/** The custom stage is the only part of an order that a stock Flux can be given. */
export function CustomStage({ order }: { order: FullOrder }): ReactElement {
  const kinds = useSession(({ view }) => view?.stageable) ?? [];
  // The kinds come from the worker.
  useEffect(startEngine, []);
  const { stage = [] } = order;
  const staged = new Set(stage.map(keyOf));
  const offers = sortedBy(kinds, ({ kind, count }) => `${count > 0 ? 0 : 1} ${kind}`)
    .map(({ group, kind, count }) => ({
      selector: { group, kind },
      value: keyOf({ group, kind }),
      label: group ? `${kind} (${group})` : kind,
      section: count > 0 ? 'Loaded' : 'Well known',
    }))
    .filter(({ value }) => !staged.has(value));
  const add = (chosen: string): void => {
    const offer = offers.find(({ value }) => value === chosen);
    if (offer) setOrder(withStageToggled(order, offer.selector));
  };
  return (
    <section className="everything-else column" aria-label="Custom stage">
      <h2 className="eyebrow">Custom stage</h2>
      <p className="muted">Flux applies these kinds after its classes, and before it dry-runs the rest.</p>
      {stage.length > 0 && (
        <div className="row wrap chips">
          {stage.map((selector) => (
            <button
              key={keyOf(selector)}
              type="button"
              className="chip row"
              title={selector.group || 'The core group'}
              aria-label={`Take ${selector.kind} out of the custom stage`}
              onClick={() => setOrder(withStageToggled(order, selector))}
            >
              <span className="ellipsis">{selector.kind}</span> <X size={12} aria-hidden />
            </button>
          ))}
        </div>
      )}
      <Select
        label="Add a kind to the custom stage"
        hideLabel
        value=""
        options={[{ value: '', label: 'Add a kind…' }, ...offers]}
        onChange={add}
      />
    </section>
  );
}
