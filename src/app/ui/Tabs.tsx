import { type KeyboardEvent, type ReactElement, type ReactNode, useId, useState } from 'react';

import { Boundary } from './Boundary';

interface Props<T extends string> {
  label: string;
  tabs: readonly { id: T; label: string; content: ReactNode; keepsState?: boolean }[];
  current: T;
  onChange(id: NoInfer<T>): void;
}

/** A tab that `keepsState` stays mounted once it has been opened. */
export function Tabs<T extends string>({ label, tabs, current, onChange }: Props<T>): ReactElement {
  const prefix = useId();
  const [opened, setOpened] = useState([current]);
  if (!opened.includes(current)) setOpened([...opened, current]);

  const onKeyDown = ({ key }: KeyboardEvent): void => {
    const step = key === 'ArrowRight' ? 1 : key === 'ArrowLeft' ? -1 : 0;
    const next = tabs.at((tabs.findIndex(({ id }) => id === current) + step) % tabs.length);
    if (!next || step === 0) return;
    onChange(next.id);
    document.getElementById(prefix + next.id)?.focus();
  };
  return (
    <>
      <div className="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {tabs.map((tab) => (
          <button
            key={tab.id}
            id={prefix + tab.id}
            type="button"
            role="tab"
            aria-selected={tab.id === current}
            tabIndex={tab.id === current ? 0 : -1}
            onClick={() => onChange(tab.id)}
          >
            {tab.label}
          </button>
        ))}
      </div>
      {tabs
        .filter(({ id, keepsState }) => id === current || (keepsState && opened.includes(id)))
        .map(({ id, content }) => (
          <div
            key={id}
            className="tab-panel"
            role="tabpanel"
            // biome-ignore lint/a11y/noNoninteractiveTabindex: a panel that scrolls has to be reachable by keyboard
            tabIndex={0}
            aria-labelledby={prefix + id}
            hidden={id !== current}
          >
            <Boundary what="This tab">{content}</Boundary>
          </div>
        ))}
    </>
  );
}
