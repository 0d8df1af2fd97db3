import { Redo2, Undo2 } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect } from 'react';
import { PlanOptions } from './options/PlanOptions';
import { SourcesButton } from './sources/SourcesButton';
import { openDialog, useSession } from './store/session';
import { redo, undo, useHistory } from './store/workspace';
import { Button, IconButton } from './ui/Button';
import { isForTextField } from './ui/typing';

function onHistoryKey(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
  if (isForTextField(event) || useSession.getState().dialog) return;
  event.preventDefault();
  if (key === 'y' || event.shiftKey) redo();
  else undo();
}

export function Toolbar({ search }: { search: ReactNode }): ReactElement {
  const view = useSession((session) => session.view);
  const { canUndo, canRedo } = useHistory();
  useEffect(() => {
    document.addEventListener('keydown', onHistoryKey);
    return () => document.removeEventListener('keydown', onHistoryKey);
  }, []);
  return (
    <header className="toolbar">
      <h1>Move Order</h1>
      <div className="toolbar-options row">
        <SourcesButton />
        <PlanOptions view={view} />
        {search}
      </div>
      <div className="toolbar-actions row">
        <IconButton label="Undo" icon={Undo2} disabled={!canUndo} onClick={undo} />
        <IconButton label="Redo" icon={Redo2} disabled={!canRedo} onClick={redo} />
        <Button onClick={() => openDialog({ name: 'compare' })}>Compare</Button>
        <Button onClick={() => openDialog({ name: 'share' })}>Share</Button>
        <Button look="primary" onClick={() => openDialog({ name: 'export' })}>
          Export
        </Button>
      </div>
    </header>
  );
}
