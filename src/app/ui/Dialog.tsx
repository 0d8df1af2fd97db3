import { X } from 'lucide-react';
import {
  type ReactElement,
  type ReactNode,
  type SyntheticEvent,
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { Button, IconButton } from './Button';

interface Props {
  title: string;
  wide?: boolean;
  /** Closing the dialog or the page asks first, so that one key or click cannot lose typed text. */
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
    // Closing the dialog before it is removed returns the focus to what opened it.
    return () => dialog?.close();
  }, []);
  useEffect(() => {
    if (!hasUnsavedText) return;
    const warn = (event: Event): void => event.preventDefault();
    window.addEventListener('beforeunload', warn);
    return () => window.removeEventListener('beforeunload', warn);
  }, [hasUnsavedText]);
  const [isAsking, setIsAsking] = useState(false);
  const keepEditing = (): void => {
    setIsAsking(false);
    element.current?.querySelector<HTMLElement>('textarea, [contenteditable]')?.focus();
  };
  const askFirst = (event: SyntheticEvent): void => {
    // A file picker that is closed sends `cancel` too.
    if (!hasUnsavedText || (event.type === 'cancel' && event.target !== element.current)) return;
    event.preventDefault();
    if (isAsking) keepEditing();
    else setIsAsking(true);
  };
  const question = (
    <footer key="question" className="row wrap">
      <strong className="grow" role="alert">
        Close, and lose what you changed?
      </strong>
      <div className="row">
        <Button onClick={onClose}>Discard</Button>
        <Button look="primary" autoFocus onClick={keepEditing}>
          Keep editing
        </Button>
      </div>
    </footer>
  );
  return (
    <dialog
      ref={element}
      className={`dialog ${wide ? 'wide' : ''}`}
      aria-labelledby={titleId}
      // A browser lets a page prevent only the first `cancel`, so Escape is handled before it becomes one.
      onKeyDown={(event) => event.key === 'Escape' && !event.defaultPrevented && askFirst(event)}
      onCancel={askFirst}
      onClose={({ currentTarget }) => !currentTarget.open && onClose()}
    >
      <header className="row">
        <h2 id={titleId} className="grow ellipsis">
          {title}
        </h2>
        <IconButton label="Close" icon={X} quiet onClick={hasUnsavedText ? () => setIsAsking(true) : onClose} />
      </header>
      <div className="dialog-body column">{children}</div>
      {isAsking ? question : footer && <footer className="row wrap">{footer}</footer>}
    </dialog>
  );
}
