import type { Chain, Fix } from '../../view/types';
import { revealHidden } from './filter';
import { LatestAnswer } from './latestAnswer';
import { setOrder } from './order';
import { announce, useSession } from './session';
import { changeSettings, useWorkspace } from './workspace';

/** Shows one problem's chain on the canvas, or none. */
export function showFinding(cause: string | undefined): void {
  useSession.setState({
    shownFinding: cause,
    isRevealing: cause !== undefined,
    ...(cause && { frame: undefined }),
  });
}

const latest = new LatestAnswer();

function showChain(chain: Chain | undefined): void {
  if (chain?.cards.length === 0 && revealHidden()) return;
  useSession.setState(chain ? { chain } : { shownFinding: undefined });
}

export function followFinding(): void {
  useSession.subscribe(({ shownFinding, view }, before) => {
    if (shownFinding === before.shownFinding && (shownFinding === undefined || view === before.view)) return;
    if (shownFinding !== undefined) return latest.ask((engine) => engine.chain(shownFinding), showChain);
    latest.drop();
    useSession.setState({ chain: undefined });
  });
}

/** Plans again as if the fix had been carried out. One undo step. */
export function tryFix({ summary, commands, caveats, change, order }: Fix): void {
  const { tried = [] } = useWorkspace.getState().settings;
  if (order) setOrder(order);
  else if (!tried.some((earlier) => earlier.commands.join() === commands.join()))
    changeSettings({ tried: [...tried, { summary, commands, caveats, change }] });
  announce([['Trying: ', ...summary]]);
}

/** Later fixes build on this one, so they are removed too. */
export function takeBackFrom(index: number): void {
  changeSettings({ tried: useWorkspace.getState().settings.tried?.slice(0, index) });
}
