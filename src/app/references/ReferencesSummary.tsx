import type { ReactElement } from 'react';
import { counted } from '../../core/util/prose';
import { useReferences } from '../store/references';
import { openDialog } from '../store/session';

export function ReferencesSummary(): ReactElement {
  const kinds = new Set(useReferences().flatMap((file) => Object.keys(file.kinds))).size;
  return (
    <section className="column" aria-label="Your references">
      <h2 className="eyebrow">Your references</h2>
      <p className="muted">
        {kinds > 0
          ? `Your rules cover ${counted(kinds, 'kind')}.`
          : 'A References file says what your own kinds refer to.'}{' '}
        <button type="button" className="link" onClick={() => openDialog({ name: 'references' })}>
          {kinds > 0 ? 'Edit or download them' : 'Write or open one'}
        </button>
      </p>
    </section>
  );
}
