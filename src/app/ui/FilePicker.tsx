import type { LucideIcon } from 'lucide-react';
import { type ReactElement, useRef } from 'react';
import { Button } from './Button';

interface Props {
  label: string;
  icon: LucideIcon;
  look?: 'small';
  picks: 'file' | 'files' | 'folder';
  onPick(files: File[]): void;
}

export function FilePicker({ label, icon, look, picks, onPick }: Props): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button look={look} icon={icon} onClick={() => input.current?.click()}>
        {label}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        multiple={picks !== 'file'}
        {...(picks === 'folder' && { webkitdirectory: '' })}
        onChange={({ target }) => {
          onPick([...(target.files ?? [])]);
          // Otherwise picking the same file again would not count as a change.
          target.value = '';
        }}
      />
    </>
  );
}
