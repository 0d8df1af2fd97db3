import type { ReactElement } from 'react';
import { formatNumber } from '../../core/util/prose';
import type { ShareView } from '../../view/types';
import { CopyButton } from '../ui/Copy';

/** Some chat programs cut a longer message. */
const SAFE_LENGTH = 4000;

function isOnThisComputer(): boolean {
  return location.protocol === 'file:' || ['127.0.0.1', 'localhost', '[::1]'].includes(location.hostname);
}

function Ready({ fragment }: { fragment: string }): ReactElement {
  const link = location.href.split('#')[0] + fragment;
  return (
    <>
      <div className="share-link row wrap">
        <input className="input" aria-label="Link" readOnly value={link} onFocus={({ target }) => target.select()} />
        <CopyButton text={() => link} />
      </div>
      <p className="muted">
        All of it is after the #, which browsers send to no server.
        {isOnThisComputer() &&
          ' This address is your own computer, so others paste the link into the Manifests box of their own Move Order.'}
        {link.length > SAFE_LENGTH && ` At ${formatNumber(link.length)} characters, a chat program may cut it.`}
      </p>
    </>
  );
}

export function ShareLink({ shared }: { shared: ShareView | undefined }): ReactElement {
  return (
    <section className="column">
      <h3 className="eyebrow">Link</h3>
      {!shared && <p className="muted">Preparing…</p>}
      {shared?.fragment && <Ready fragment={shared.fragment} />}
      {shared && !shared.fragment && (
        <p className="callout" role="status">
          This is too large for a link. Send it as a file.
        </p>
      )}
    </section>
  );
}
