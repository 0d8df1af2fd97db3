import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { dismissFault, useSavedWork } from '../store/savedWork';
import { openDialog } from '../store/session';
import { Button, IconButton } from '../ui/Button';

const TEXTS = {
  work: "The browser's storage is full or blocked. Your choices outlast a reload, but not this tab.",
  objects: "The browser's storage is full or blocked, so the objects are not kept.",
};

export function StorageFault(): ReactElement | null {
  const fault = useSavedWork((store) => store.fault);
  if (!fault) return null;
  return (
    <div className="message refusal">
      <p className="grow">{TEXTS[fault]}</p>
      <Button look="small" onClick={() => openDialog({ name: 'share' })}>
        Save a file
      </Button>
      <IconButton label="Dismiss" icon={X} quiet onClick={dismissFault} />
    </div>
  );
}
