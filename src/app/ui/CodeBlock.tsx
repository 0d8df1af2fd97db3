import type { ReactElement } from 'react';

/** Laying out more than this would stall the page. */
const MAX_SHOWN = 100_000;

export function CodeBlock({ text, label }: { text: string; label: string }): ReactElement {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section className="code-block" aria-label={label} tabIndex={0}>
      <pre>{text.slice(0, MAX_SHOWN)}</pre>
      {text.length > MAX_SHOWN && <p className="muted">The rest is not shown here.</p>}
    </section>
  );
}
