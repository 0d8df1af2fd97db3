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
          <Command text={DUMP_COMMAND} />
          <p className="muted">
            This only reads. The file holds the cluster's Secrets, so delete it when you are done.
          </p>
        </section>
        <section className="column">
          <h3 className="eyebrow">Or start with an example</h3>
          <div className="examples">
            {EXAMPLES.map(({ title, shows, file }) => (
              <button key={file} type="button" onClick={() => addExample(file)}>
                <strong>{title}</strong>
                <span className="muted">{shows}</span>
              </button>
            ))}
          </div>
        </section>
        {saved}
      </div>
    </div>
  );
}
