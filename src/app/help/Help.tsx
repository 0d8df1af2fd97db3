import { CircleHelp } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import { createPortal } from 'react-dom';
import { IconButton } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { isForPage } from '../ui/typing';
import { KEY_GROUPS, type KeyGroup } from './keys';
import './help.css';

const TITLE = 'Keys and marks';

function Keys({ title, entries }: KeyGroup): ReactElement {
  return (
    <div>
      <h3 className="eyebrow">{title}</h3>
      <dl>
        {entries.map(([keys, action]) => (
          <div key={action}>
            <dt>
              {keys.map((key) => (
                <kbd key={key}>{key.replaceAll(' ', '+')}</kbd>
              ))}
            </dt>
            <dd>{action}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

/** The toolbar's button and the sheet that it or `?` opens. `legend` explains the marks on the canvas. */
export function Help({ legend }: { legend: ReactNode }): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== '?' || event.metaKey || !isForPage(event)) return;
      event.preventDefault();
      setIsOpen(true);
    };
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, []);
  return (
    <>
      <IconButton label={TITLE} icon={CircleHelp} aria-keyshortcuts="?" onClick={() => setIsOpen(true)} />
      {isOpen &&
        createPortal(
          <Dialog title={TITLE} wide onClose={() => setIsOpen(false)}>
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
            <section className="help" aria-label="The sheet" tabIndex={0} data-autofocus>
              <div className="help-columns">
                {KEY_GROUPS.map((group) => (
                  <Keys key={group.title} {...group} />
                ))}
              </div>
              <div className="help-columns">{legend}</div>
            </section>
          </Dialog>,
          document.body,
        )}
    </>
  );
}
