import { TriangleAlert } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import type { ImportedOrder, ImportFault } from '../../core/order/imported';
import { type OrderFile, sameRules } from '../../core/order/kindOrder';
import type { RemoteEngine } from '../store/connection';
import { editInTurn, engine, reportFailure } from '../store/engine';
import { inForceWith, orderFileNow, setOrderFile, useOrderFile } from '../store/order';
import { useSession } from '../store/session';
import { CodeEditor } from '../ui/CodeEditor';
import { completionsAfter } from './completions';
import { describeLanes, describeTies } from './wording';

/** A pause in typing makes one undo step. */
const PAUSE_MS = 300;

const isSame = (a: OrderFile, b: OrderFile): boolean => a.name === b.name && a.lanes === b.lanes && sameRules(a, b);

/** The rules as text. The text is rewritten only when the rules change elsewhere, so comments survive typing. */
export function RulesYaml(): ReactElement {
  const inForce = useOrderFile();
  const kinds = useSession(({ view }) => view?.kinds);
  const [content, setContent] = useState<{ text: string }>();
  const [fault, setFault] = useState<ImportFault['fault']>();
  const [lastGood, setLastGood] = useState<ImportedOrder>();
  /** The order that the text holds. It is a ref, so that it is current before the next render. */
  const written = useRef<OrderFile>(undefined);
  const timer = useRef<number>(undefined);
  /** Counts keystrokes and changes from elsewhere. The worker can answer late, and only the last of them counts. */
  const changes = useRef(0);

  useEffect(() => {
    if (written.current && isSame(inForceWith(written.current), inForce)) return;
    const change = ++changes.current;
    written.current = undefined;
    clearTimeout(timer.current);
    const rewrite = async (): Promise<void> => {
      const text = await engine.writeKindOrder(inForce);
      const result = await engine.readKindOrder(text);
      if (change !== changes.current) return;
      written.current = inForce;
      setContent({ text });
      setFault(undefined);
      setLastGood(result.fault ? undefined : result);
    };
    rewrite().catch(reportFailure);
  }, [inForce]);

  const onChange = (text: () => string): void => {
    const [change, before] = [++changes.current, orderFileNow()];
    const read = async (worker: RemoteEngine): Promise<void> => {
      const result = await worker.readKindOrder(text());
      // Once the tab is left, changes from elsewhere are no longer counted.
      if (change !== changes.current || !isSame(before, orderFileNow())) return;
      setFault(result.fault);
      if (result.fault) return;
      setLastGood(result);
      if (written.current && isSame(result.order, written.current)) return;
      written.current = result.order;
      setOrderFile(result.order);
    };
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => editInTurn(read).catch(reportFailure), PAUSE_MS);
  };
  const complete = (start: string) => completionsAfter(start, kinds?.map(({ kind }) => kind) ?? []);
  const implied = [
    !lastGood?.order.tieBreak && describeTies(inForce.tieBreak),
    !lastGood?.order.lanes && describeLanes(inForce.lanes),
  ].filter(Boolean);
  return (
    <div className="rules-yaml column">
      {content && (
        <CodeEditor
          label="KindOrder"
          content={content}
          faultLine={fault?.line}
          complete={complete}
          onChange={onChange}
        />
      )}
      <div role="alert">
        {fault && (
          <div className="callout error">
            <p>
              <strong>Line {fault.line}:</strong> {fault.message}
            </p>
            <p className="muted">The plan still shows the last good rules.</p>
          </div>
        )}
        {!fault && lastGood && lastGood.notes.length > 0 && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
          <div className="callout mistakes" tabIndex={0}>
            {[...new Set(lastGood.notes)].map((note) => (
              <p key={note}>
                <TriangleAlert size={12} aria-hidden /> {note}
              </p>
            ))}
          </div>
        )}
      </div>
      {lastGood && implied.length > 0 && <p className="muted follows">Not in the text: {implied.join('; ')}.</p>}
    </div>
  );
}
