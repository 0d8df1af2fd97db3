import type { ReactElement } from 'react';
import { Canvas } from './canvas/Canvas';
import { Dialogs } from './Dialogs';
import { Verdict } from './findings/Verdict';
import { Messages } from './Messages';
import { DetailsPanel, RulesPanel } from './Panels';
import { DropAnywhere } from './sources/DropAnywhere';
import { NothingRead } from './sources/NothingRead';
import { Welcome } from './sources/Welcome';
import { type Pane, selectObject, showPane, useSession } from './store/session';
import { Toolbar } from './Toolbar';
import { Boundary } from './ui/Boundary';
import { FollowLink } from './ui/Prose';
import './app.css';

const PANE_TITLES: Record<Pane, string> = { rules: 'Order', plan: 'Plan', details: 'Details' };

function Centre(): ReactElement {
  const view = useSession((session) => session.view);
  if (!view || view.sources.length === 0) return <Welcome />;
  if (view.totals.objects === 0) return <NothingRead sources={view.sources} />;
  return (
    <>
      <Verdict view={view} />
      <Canvas view={view} />
    </>
  );
}

export function App(): ReactElement {
  const hasPlan = useSession(({ view }) => (view?.totals.objects ?? 0) > 0);
  const panes: Pane[] = hasPlan ? ['rules', 'plan', 'details'] : ['rules', 'plan'];
  const chosen = useSession((session) => session.pane);
  const pane = panes.includes(chosen) ? chosen : 'plan';
  return (
    <FollowLink value={selectObject}>
      <div className="app" data-pane={pane}>
        <Toolbar />
        <RulesPanel />
        <main className="centre">
          <Boundary what="The plan">
            <Centre />
          </Boundary>
        </main>
        {hasPlan && <DetailsPanel />}
        <nav className="panes" aria-label="Panes">
          {panes.map((one) => (
            <button key={one} type="button" aria-current={one === pane} onClick={() => showPane(one)}>
              {PANE_TITLES[one]}
            </button>
          ))}
        </nav>
        <Messages />
        <Dialogs />
        <DropAnywhere />
      </div>
    </FollowLink>
  );
}
