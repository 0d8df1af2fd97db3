import { ShieldCheck } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { DUMP_COMMAND } from '../store/inputs';
import { Command } from '../ui/Command';
import { addExample } from './add';
import { EXAMPLES } from './examples';
import { InputPicker } from './InputPicker';
import './inputs.css';

export function Welcome({ continuing, saved }: { continuing: ReactNode; saved: ReactNode }): ReactElement {
  return (
    <div className="welcome">
      <div className="column loose">
        <div className="column">
          <h2>
            See what <code>clusterctl move</code> will carry, in which groups and why, and what it will leave behind.
          </h2>
          <p className="row muted">
            <ShieldCheck size={15} aria-hidden /> Nothing leaves your browser. There is no server and no upload.
          </p>
        </div>
        {continuing}
        <InputPicker />
        <section className="column">
          <h3 className="eyebrow">To dump a management cluster</h3>
          <Command text="moveorder dump -n NAMESPACE > source.json" />
          <p className="muted">
            It only reads, and leaves out every Secret's value. To check the target cluster too, dump that as well, and
            add it as the target once the plan is there.
          </p>
          <details>
            <summary className="link">With kubectl alone</summary>
            <Command text={DUMP_COMMAND} />
            <p className="muted">This file holds the cluster's Secrets, so delete it when you are done.</p>
          </details>
        </section>
        <section className="column">
          <h3 className="eyebrow">Or start with an example</h3>
          <div className="examples">
            {EXAMPLES.map((example) => (
              <button key={example.file} type="button" onClick={() => addExample(example)}>
                <strong>{example.title}</strong>
                <span className="muted">{example.shows}</span>
              </button>
            ))}
          </div>
        </section>
        {saved}
      </div>
    </div>
  );
}
