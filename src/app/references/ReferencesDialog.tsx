import { Download, FileUp } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import type { References } from '../../view/types';
import { engine, reportFailure } from '../store/engine';
import { referencesText, setReferences, useReferences } from '../store/references';
import { closeDialog } from '../store/session';
import { Button } from '../ui/Button';
import { CodeEditor } from '../ui/CodeEditor';
import { Dialog } from '../ui/Dialog';
import { download } from '../ui/download';
import { FilePicker } from '../ui/FilePicker';

const EXAMPLE = `# For each of your kinds, the fields that name other objects. For example:
#   Widget.example.com:
#     references:
#       - {path: spec.loginSecret, to: Secret}
#     ignore: [spec.displayName]
`;

interface Props {
  /** Kinds to start an entry for. */
  kinds: readonly string[] | undefined;
}

export function ReferencesDialog({ kinds }: Props): ReactElement {
  const references = useReferences();
  const [content, setContent] = useState<{ text: string }>();
  const [fault, setFault] = useState<{ line: number; message: string }>();
  const [isEdited, setEdited] = useState(false);
  const typed = useRef<() => string>(undefined);

  const show = (text: string): void => {
    typed.current = () => text;
    setContent({ text });
    setFault(undefined);
  };
  useEffect(() => {
    const hasRules = references.some((file) => Object.keys(file.kinds).length > 0);
    referencesText(kinds).then((text) => show(hasRules ? text : EXAMPLE + text), reportFailure);
  }, [references, kinds]);

  /** Calls `use` if the text is valid, and otherwise shows what is wrong. */
  const withText = (use: (files: References[], text: string) => void): void => {
    const text = typed.current?.() ?? '';
    engine
      .readReferences(text)
      .then((read) => (read.fault ? setFault(read.fault) : use(read.files, text)), reportFailure);
  };
  const apply = (files: References[]): void => {
    closeDialog();
    setReferences(
      files.filter((file) => Object.keys(file.kinds).length > 0),
      ['The plan now follows your references.'],
    );
  };
  const open = ([file]: File[]): void => {
    if (file) engine.textOf(file).then(show, reportFailure);
    setEdited(true);
  };
  const footer = (
    <>
      <FilePicker label="Open a file" icon={FileUp} picks="file" onPick={open} />
      <Button
        icon={Download}
        disabled={!content}
        onClick={() => withText((_, text) => download({ blob: new Blob([text]), fileName: 'references.yaml' }))}
      >
        Download
      </Button>
      <span className="grow" />
      <Button onClick={closeDialog}>Cancel</Button>
      <Button look="primary" disabled={!content} onClick={() => withText(apply)}>
        Apply
      </Button>
    </>
  );
  return (
    <Dialog title="Your references" wide hasUnsavedText={isEdited} onClose={closeDialog} footer={footer}>
      <p className="muted">
        A kind that is listed here counts as known, so give it every field that names another object. The command line
        takes the same file with <code className="flag">--references</code>.
      </p>
      {!content && <p className="pending">Preparing the file…</p>}
      {content && (
        <CodeEditor
          label="References"
          content={content}
          faultLine={fault?.line}
          onChange={(text) => {
            typed.current = text;
            setEdited(true);
            setFault(undefined);
          }}
        />
      )}
      <div role="alert">
        {fault && (
          <p className="callout error">
            Line {fault.line}: {fault.message}
          </p>
        )}
      </div>
    </Dialog>
  );
}
