import { type ReactElement, useEffect, useState } from 'react';
import { useSession } from '../store/session';
import { isForTextField } from '../ui/typing';
import { add, addText } from './add';
import { inputsOfDrop, inputsOfFiles } from './fromFiles';

/** Other dialogs have their own use for a paste or a file. */
function isListening(): boolean {
  const { dialog } = useSession.getState();
  return !dialog || dialog.name === 'inputs';
}

function hasFiles({ dataTransfer }: DragEvent): boolean {
  return dataTransfer?.types.includes('Files') ?? false;
}

/** Makes a paste or a drop anywhere on the page add an input. */
export function DropAnywhere(): ReactElement | null {
  const [isOver, setIsOver] = useState(false);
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
      setIsOver(isListening());
    });
    on('dragleave', ({ relatedTarget }) => !relatedTarget && setIsOver(false));
    on('drop', (event) => {
      setIsOver(false);
      if (!event.dataTransfer || !hasFiles(event)) return;
      event.preventDefault();
      if (isListening()) add(inputsOfDrop(event.dataTransfer));
    });
    return () => listening.abort();
  }, []);
  return isOver ? <div className="drop-overlay">Drop to add these files</div> : null;
}
