import { FileUp } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { counted } from '../../core/util/prose';
import { engine, reportFailure } from '../store/engine';
import { useAnswer } from '../store/latestAnswer';
import { setOrderFile, useOrderFile } from '../store/order';
import { closeDialog } from '../store/session';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { FilePicker } from '../ui/FilePicker';
import { Select } from '../ui/Select';
import { describeLanes, describeTies, TIES } from './wording';

/** Far more than any order, and less than would stall the text box. */
const MAX_SIZE = 300_000;
const TOO_LARGE = 'That is too large to be an order. Manifests go under Inputs.';

export function ImportDialog({ initial }: { initial: string }): ReactElement {
  const [{ text, fileName }, setInput] = useState<{ text: string; fileName?: string }>({ text: initial });
  const [refusal, setRefusal] = useState<string>();
  const { tieBreak: tieBreakInForce, lanes } = useOrderFile();
  const [tieBreak, setTieBreak] = useState(tieBreakInForce);
  const result = useAnswer(text.trim() ? (worker) => worker.importOrder(text) : undefined, [text]);
  const take = (typed: string, name?: string): void => {
    setRefusal(typed.length > MAX_SIZE ? TOO_LARGE : undefined);
    if (typed.length <= MAX_SIZE) setInput({ text: typed, fileName: name });
  };
  const open = ([file]: File[]): void => {
    if (file)
      engine.textOf(file.slice(0, 4 * MAX_SIZE)).then(
        (content) => take(content, file.name),
        (error: Error) => setRefusal(error.message),
      );
  };
  // The result on screen can be a keystroke behind, so the text is read once more.
  const apply = async (): Promise<void> => {
    const latest = await engine.importOrder(text);
    if (latest.fault) return;
    setOrderFile({ tieBreak, lanes, ...latest.order });
    closeDialog();
  };
  const footer = (
    <>
      <FilePicker label="Open a file" icon={FileUp} picks="file" onPick={open} />
      <span className="grow" />
      <Button onClick={closeDialog}>Cancel</Button>
      <Button
        look="primary"
        disabled={!result || result.fault !== undefined}
        onClick={() => apply().catch(reportFailure)}
      >
        Replace the rules
      </Button>
    </>
  );
  return (
    <Dialog
      title="Import an order"
      hasUnsavedText={text !== initial && text.trim() !== ''}
      onClose={closeDialog}
      footer={footer}
    >
      <p className="muted">
        A KindOrder, a kustomization's <code>sortOptions</code>, Velero's{' '}
        <code className="flag">--restore-resource-priorities</code> or Flux's{' '}
        <code className="flag">--custom-apply-stage-kinds</code> flag, or Go source with a <code>KindOrder</code> or an{' '}
        <code>OrderFirst</code> list.
      </p>
      <textarea
        className="input"
        aria-label="Order to import"
        data-autofocus
        rows={12}
        wrap="off"
        spellCheck={false}
        value={text}
        onChange={({ target }) => take(target.value, fileName)}
        onDrop={({ dataTransfer }) => open([...dataTransfer.files])}
      />
      <div role="status" className="column">
        {refusal && <p className="callout error">{refusal}</p>}
        {result?.fault && (
          <p className="callout error">
            {fileName ? `${fileName}, line` : 'Line'} {result.fault.line}: {result.fault.message}
          </p>
        )}
        {result && !result.fault && (
          <div className="callout">
            <p>
              Read as {result.format}: {counted(result.order.first.length, 'rule')} in First and{' '}
              {result.order.last.length} in Last
              {result.order.tieBreak && `, with ${describeTies(result.order.tieBreak)}`}. It{' '}
              {result.order.lanes ? 'has' : 'keeps'} {describeLanes(result.order.lanes ?? lanes)}.
            </p>
            {[...new Set(result.notes)].map((note) => (
              <p key={note}>{note}</p>
            ))}
            {!result.order.tieBreak && (
              <div className="row wrap">
                <p>It does not say how to sort the rest. How should ties be broken?</p>
                <Select label="Ties" value={tieBreak} options={TIES} onChange={setTieBreak} />
              </div>
            )}
          </div>
        )}
      </div>
    </Dialog>
  );
}
