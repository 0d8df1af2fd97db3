import type { ComponentType, CSSProperties, ReactElement, ReactNode } from 'react';
import { counted } from '../core/util/prose';
import { ReadingState } from './clusters/Refresh';
import { dropStrayClick } from './doubleClick';
import { AwaitedInputs } from './inputs/AwaitedInputs';
import { DropAnywhere } from './inputs/DropAnywhere';
import { NothingRead } from './inputs/NothingRead';
import { Welcome } from './inputs/Welcome';
import { Messages } from './Messages';
import { RulesPanel } from './RulesPanel';
import { KeptChoices } from './saved/KeptChoices';
import { SavedWorkList } from './saved/SavedWorkList';
import { SharedBanner } from './saved/SharedBanner';
import {
  type Pane,
  type PlanView,
  selectObject,
  showPane,
  useAlarmCount,
  useHasPlan,
  useSession,
} from './store/session';
import { useSidePanels } from './store/sidePanels';
import { useWorkspace } from './store/workspace';
import { Toolbar } from './Toolbar';
import { Boundary, Shown } from './ui/Boundary';
import { FollowLink } from './ui/Prose';
import { useModule } from './useModule';
import './app.css';

const PANE_TITLES: Record<Pane, string> = { rules: 'Order', plan: 'Plan', details: 'Details' };

const loadPlanScreen = () => import('./planScreen');
const loadDialogs = () => import('./Dialogs');

function Centre({ Plan }: { Plan: ComponentType<{ view: PlanView }> | undefined }): ReactElement {
  const view = useSession((session) => session.view);
  if (!view || view.inputs.length === 0) return <Welcome continuing={<KeptChoices />} saved={<SavedWorkList />} />;
  if (view.totals.objects === 0) return <NothingRead inputs={view.inputs} />;
  return Plan ? <Plan view={view} /> : <p className="pending">Loading…</p>;
}

function Providers({ children }: { children: ReactNode }): ReactElement {
  const view = useSession((session) => session.view);
  return (
    <FollowLink value={selectObject}>
      <Shown value={view}>{children}</Shown>
    </FollowLink>
  );
}

/** A separate component, so that resizing a panel does not render the panels' contents again. */
function Columns({ pane, children }: { pane: Pane; children: ReactNode }): ReactElement {
  const panels = Object.entries(useSidePanels());
  // Without a plan there are no buttons to unfold a panel, so none is folded.
  const folded = useHasPlan() ? panels.flatMap(([name, { isFolded }]) => (isFolded ? name : [])) : [];
  const widths: CSSProperties = Object.fromEntries(
    panels.map(([name, { width }]) => [`--${name}-width`, width && `${width}px`]),
  );
  return (
    <div className="app" data-pane={pane} data-folded={folded.join(' ')} style={widths} onClickCapture={dropStrayClick}>
      {children}
    </div>
  );
}

export function App(): ReactElement {
  const hasPlan = useHasPlan();
  const hasInputs = useWorkspace(({ inputs }) => inputs.length > 0);
  const alarms = useAlarmCount();
  const hasDialog = useSession(({ dialog }) => dialog !== undefined);
  // Both modules load while the worker reads the input.
  const screen = useModule(loadPlanScreen, hasInputs);
  const dialogs = useModule(loadDialogs, hasInputs || hasDialog);
  const panes: Pane[] = hasPlan ? ['rules', 'plan', 'details'] : ['rules', 'plan'];
  const chosen = useSession((session) => session.pane);
  const pane = panes.includes(chosen) ? chosen : 'plan';
  return (
    <Providers>
      <Columns pane={pane}>
        <Toolbar
          search={
            hasPlan &&
            screen && (
              <Boundary what="The search">
                <screen.Search />
              </Boundary>
            )
          }
        />
        <RulesPanel />
        <main className="centre">
          <Boundary what="The plan">
            <SharedBanner />
            <AwaitedInputs />
            <ReadingState hasPlan={hasPlan} />
            <Centre Plan={screen?.PlanPanel} />
          </Boundary>
        </main>
        {hasPlan && screen && <screen.DetailsPanel />}
        <nav className="panes" aria-label="Panes">
          {panes.map((one) => (
            <button key={one} type="button" aria-current={one === pane} onClick={() => showPane(one)}>
              {PANE_TITLES[one]}
              {one === 'details' && alarms > 0 && <span aria-hidden> · {counted(alarms, 'finding')}</span>}
            </button>
          ))}
        </nav>
        <Boundary what="The messages">
          <Messages />
        </Boundary>
        {dialogs && <dialogs.Dialogs />}
        <DropAnywhere />
      </Columns>
    </Providers>
  );
}
