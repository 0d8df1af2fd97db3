import { Redo2, Undo2 } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect } from 'react';
import { Help } from './help/Help';
import { SkipLinks } from './help/SkipLinks';
import { InputsButton } from './inputs/InputsButton';
import { startOver } from './inputs/startOver';
import { PlanOptionsForm } from './options/PlanOptionsForm';
import { announce, openDialog, useSession } from './store/session';
import { redo, undo, useHistory, useWorkspace } from './store/workspace';
import { Boundary } from './ui/Boundary';
import { Button, IconButton } from './ui/Button';
import { keepFocus } from './ui/keepFocus';
import { isForPage } from './ui/typing';
import { useModule } from './useModule';
import './ui/forcedColors.css';

const loadLegend = () => import('./canvas/Legend');

function Legend(): ReactNode {
  const module = useModule(loadLegend, true);
  return module && <module.Legend />;
}

function travel(direction: 'back' | 'forward'): void {
  const before = useWorkspace.getState();
  if (direction === 'back') undo();
  else redo();
  if (useWorkspace.getState() !== before) announce([[direction === 'back' ? 'Undone.' : 'Redone.']]);
}

function onHistoryKey(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
  if (!isForPage(event)) return;
  event.preventDefault();
  travel(key === 'y' || event.shiftKey ? 'forward' : 'back');
}

export function Toolbar({ search }: { search: ReactNode }): ReactElement {
  const view = useSession((session) => session.view);
  const { canUndo, canRedo } = useHistory();
  useEffect(keepFocus, []);
  useEffect(() => {
    document.addEventListener('keydown', onHistoryKey);
    return () => document.removeEventListener('keydown', onHistoryKey);
  }, []);
  return (
    <header className="toolbar">
      <SkipLinks />
      <h1>
        {view?.inputs.length ? (
          <button type="button" title="Back to the start and the examples" onClick={startOver}>
            Move Order
          </button>
        ) : (
          'Move Order'
        )}
      </h1>
      <div className="toolbar-options row">
        <InputsButton />
        <Boundary what="The options">
          <PlanOptionsForm view={view} />
        </Boundary>
        {search}
      </div>
      <div className="toolbar-actions row">
        <Help legend={<Legend />} />
        <IconButton label="Undo" icon={Undo2} disabled={!canUndo} onClick={() => travel('back')} />
        <IconButton label="Redo" icon={Redo2} disabled={!canRedo} onClick={() => travel('forward')} />
        <Button onClick={() => openDialog({ name: 'compare' })}>Compare</Button>
        <Button onClick={() => openDialog({ name: 'share' })}>Share</Button>
        <Button look="primary" onClick={() => openDialog({ name: 'export' })}>
          Export
        </Button>
      </div>
    </header>
  );
}
