import { X } from 'lucide-react';
import { type ReactElement, type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { IconButton } from './Button';

interface Props {
  title: string;
  wide?: boolean;
  /** Makes Escape do nothing, so that one key cannot lose typed text. */
  hasUnsavedText?: boolean;
  footer?: ReactNode;
  children: ReactNode;
  onClose(): void;
}

/** A modal that is open while it is mounted. The element marked `data-autofocus` gets the focus. */
export function Dialog({ title, wide, hasUnsavedText, footer, children, onClose }: Props): ReactElement {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    // Closing before it is removed gives the focus back to what opened it.
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={element}
      className={`dialog ${wide ? 'wide' : ''}`}
      aria-labelledby={titleId}
      onKeyDown={(event) => hasUnsavedText && event.key === 'Escape' && event.preventDefault()}
      onClose={({ currentTarget }) => !currentTarget.open && onClose()}
    >
      <header className="row">
        <h2 id={titleId} className="grow ellipsis">
          {title}
        </h2>
        <IconButton label="Close" icon={X} quiet onClick={onClose} />
      </header>
      <div className="dialog-body column">{children}</div>
      {footer && <footer className="row wrap">{footer}</footer>}
    </dialog>
  );
}
