import { X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { listed, plainText } from '../../core/util/prose';
import { undo, useHistory, useWorkspace } from '../store/workspace';
import { Button, IconButton } from '../ui/Button';

/** Lists the choices that the latest change has dropped, until the next change. */
export function DroppedChoices(): ReactElement | null {
  const dropped = useWorkspace((workspace) => workspace.dropped);
  const { canUndo } = useHistory();
  const [dismissed, setDismissed] = useState<readonly string[]>();
  if (dropped.length === 0 || dropped === dismissed) return null;
  return (
    <div className="message info">
      <p className="grow">Dropped what was chosen for another plan: {plainText(listed(dropped, 5))}.</p>
      {canUndo && (
        <Button look="small" onClick={undo}>
          Go back
        </Button>
      )}
      <IconButton label="Dismiss" icon={X} quiet onClick={() => setDismissed(dropped)} />
    </div>
  );
}
