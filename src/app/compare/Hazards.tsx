import type { ReactElement } from 'react';
import type { ComparisonView, Prose } from '../../view/types';
import { Sentences } from '../ui/Prose';

function OneSide({ hazards }: { hazards: readonly Prose[] }): ReactElement {
  if (hazards.length === 0) return <p className="muted">No hazard of its own.</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <div className="callout warning" tabIndex={0}>
      <strong>Hazards only on this side</strong>
      <Sentences lines={hazards} />
    </div>
  );
}

export function Hazards({ hazards: { gone, come } }: Pick<ComparisonView, 'hazards'>): ReactElement | null {
  if (gone.length + come.length === 0) return null;
  return (
    <div className="compare-head compare-hazards">
      <OneSide hazards={gone} />
      <span />
      <OneSide hazards={come} />
    </div>
  );
}
