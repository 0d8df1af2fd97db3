import { type ReactElement, useEffect, useState } from 'react';
import { useSession } from '../store/session';
import { isForTextField } from '../ui/typing';
import { add, addTarget, addText } from './add';
import { inputsOfDrop, inputsOfFiles } from './fromFiles';

/** Other dialogs have their own use for a paste or a file. */
function isListening(): boolean {
  const { dialog } = useSession.getState();
  return !dialog || dialog.name === 'inputs';
}

function hasFiles({ dataTransfer }: DragEvent): boolean {
  return dataTransfer?.types.includes('Files') ?? false;
}

const HINTS = { source: 'Drop to add these files', target: 'Drop to use this as the target' };

const sideAt = ({ target }: DragEvent): keyof typeof HINTS =>
  target instanceof Element && target.closest('.target-slot') ? 'target' : 'source';

/** Makes a paste or a drop anywhere on the page add an input. */
export function DropAnywhere(): ReactElement | null {
  const [over, setOver] = useState<keyof typeof HINTS>();
  useEffect(() => {
    const listening = new AbortController();
    const on = <K extends keyof DocumentEventMap>(type: K, listener: (event: DocumentEventMap[K]) => void): void =>
      document.addEventListener(type, listener, { signal: listening.signal });
    on('paste', (event) => {
      if (!event.clipboardData || isForTextField(event) || !isListening()) return;
      const { files } = event.clipboardData;
      if (files.length > 0) add(inputsOfFiles([...files]));
      else addText(event.clipboardData.getData('text'));
    });
    // Left alone, a dropped file would replace the page and all the work on it.
    on('dragover', (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      setOver(isListening() ? sideAt(event) : undefined);
    });
    on('dragleave', ({ relatedTarget }) => !relatedTarget && setOver(undefined));
    on('drop', (event) => {
      setOver(undefined);
      if (!event.dataTransfer || !hasFiles(event)) return;
      event.preventDefault();
      if (isListening()) (sideAt(event) === 'target' ? addTarget : add)(inputsOfDrop(event.dataTransfer));
    });
    return () => listening.abort();
  }, []);
  return over ? <div className="drop-overlay">{HINTS[over]}</div> : null;
}
