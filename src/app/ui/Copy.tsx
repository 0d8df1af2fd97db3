import { Check, Copy, TriangleAlert } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { Button, IconButton } from './Button';

const ICONS = { idle: Copy, done: Check, failed: TriangleAlert };
const STATUS = { idle: '', done: 'Copied', failed: 'The browser refused. Select the text to copy it.' };

interface Props {
  text(): string | Promise<string>;
  /** If set, the button is an icon with this accessible name. */
  label?: string;
}

export function CopyButton({ text, label }: Props): ReactElement {
  const [state, setState] = useState<keyof typeof ICONS>('idle');
  useEffect(() => {
    const timer = state === 'done' ? setTimeout(() => setState('idle'), 2000) : undefined;
    return () => clearTimeout(timer);
  }, [state]);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(await text());
      setState('done');
    } catch {
      setState('failed');
    }
  };
  return (
    <>
      <span role="status" className={label ? 'visually-hidden' : 'muted'}>
        {STATUS[state]}
      </span>
      {label ? (
        <IconButton label={label} title={STATUS[state] || label} icon={ICONS[state]} quiet onClick={copy} />
      ) : (
        <Button icon={ICONS[state]} onClick={copy}>
          Copy
        </Button>
      )}
    </>
  );
}
