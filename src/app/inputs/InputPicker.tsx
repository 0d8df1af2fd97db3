import { FileUp, FolderOpen } from 'lucide-react';
import { type ReactElement, useId, useState } from 'react';
import { Button } from '../ui/Button';
import { FilePicker } from '../ui/FilePicker';
import { add, addText } from './add';
import { inputsOfFiles } from './fromFiles';

/** An insertion longer than this counts as a paste. Some keyboards, and dragged text, send no paste event. */
const MAX_TYPED_AT_ONCE = 40;

/** The paste box and the pickers. Pasted text loads at once and never enters the box, which would choke on a dump. */
export function InputPicker(): ReactElement {
  const [typed, setTyped] = useState('');
  const id = useId();
  const submit = (text: string): void => {
    addText(text);
    setTyped('');
  };
  const onPick = (files: File[]): Promise<void> => add(inputsOfFiles(files));
  return (
    <div className="intake">
      <div className="column">
        <label className="eyebrow" htmlFor={id}>
          Manifests
        </label>
        <textarea
          id={id}
          className="input"
          rows={5}
          spellCheck={false}
          placeholder="Paste YAML, JSON or a share link here"
          value={typed}
          onChange={({ target: { value } }) =>
            typed === '' && value.length > MAX_TYPED_AT_ONCE ? submit(value) : setTyped(value)
          }
          onPaste={(event) => {
            event.preventDefault();
            const { selectionStart, selectionEnd } = event.currentTarget;
            submit(typed.slice(0, selectionStart) + event.clipboardData.getData('text') + typed.slice(selectionEnd));
          }}
        />
        {typed.trim() && (
          <Button look="primary" onClick={() => submit(typed)}>
            Load this text
          </Button>
        )}
      </div>
      <div className="drop-zone column">
        <p className="muted">
          Or drop files, or a <code className="flag">--to-directory</code> folder
        </p>
        <div className="row wrap">
          <FilePicker label="Choose files" icon={FileUp} picks="files" onPick={onPick} />
          <FilePicker label="Choose a folder" icon={FolderOpen} picks="folder" onPick={onPick} />
        </div>
      </div>
    </div>
  );
}
