import { type ReactElement, useEffect, useRef, useState } from 'react';
import type { ImportFault } from '../../core/order/imported';
import { type KindOrder, sameRules } from '../../core/order/kindOrder';
import { engine, reportFailure } from '../store/engine';
import { setOrder, useOrder } from '../store/order';
import { CodeEditor } from '../ui/CodeEditor';

/** A pause in typing makes one undo step. */
const PAUSE_MS = 300;

/** Text without a tie-break means whichever is in force. */
function says(text: KindOrder | undefined, order: KindOrder): boolean {
  return text !== undefined && text.name === order.name && sameRules({ tieBreak: order.tieBreak, ...text }, order);
}

/** The rules as text. The text is rewritten only when the rules change elsewhere, so comments survive typing. */
export function RulesYaml(): ReactElement {
  const order = useOrder();
  const [content, setContent] = useState<{ text: string }>();
  const [fault, setFault] = useState<ImportFault['fault']>();
  const written = useRef<KindOrder>(undefined);
  const timer = useRef<number>(undefined);

  useEffect(() => {
    if (says(written.current, order)) return;
    let isWanted = true;
    clearTimeout(timer.current);
    engine.writeKindOrder(order).then((text) => {
      if (!isWanted) return;
      written.current = order;
      setContent({ text });
      setFault(undefined);
    }, reportFailure);
    return () => {
      isWanted = false;
    };
  }, [order]);

  const read = async (text: string): Promise<void> => {
    const result = await engine.readKindOrder(text);
    setFault(result.fault);
    if (result.fault || (written.current && says(result.order, written.current))) return;
    written.current = result.order;
    setOrder(result.order);
  };
  const onChange = (text: () => string): void => {
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => read(text()).catch(reportFailure), PAUSE_MS);
  };
  return (
    <div className="rules-yaml column">
      {content && <CodeEditor label="KindOrder" content={content} faultLine={fault?.line} onChange={onChange} />}
      <div role="alert">
        {fault && (
          <div className="callout error">
            <p>
              <strong>Line {fault.line}:</strong> {fault.message}
            </p>
            <p className="muted">The plan still shows the last good rules.</p>
          </div>
        )}
      </div>
    </div>
  );
}
