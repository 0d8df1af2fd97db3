import type { Fix } from '../../view/types';
import { ask, reportFailure } from './engine';
import { revealHidden } from './filter';
import { setOrder } from './order';
import { announce, useSession } from './session';
import { changeSettings, useWorkspace } from './workspace';

/** Shows one problem's chain on the canvas, or none. */
export function showFinding(cause: string | undefined): void {
  useSession.setState({
    shownFinding: cause,
    isRevealing: cause !== undefined,
    ...(cause && { pane: 'plan', frame: undefined }),
  });
}

async function refreshChain(): Promise<void> {
  const { shownFinding } = useSession.getState();
  if (shownFinding === undefined) return useSession.setState({ chain: undefined });
  const fresh = await ask((engine) => engine.chain(shownFinding));
  if (!fresh || shownFinding !== useSession.getState().shownFinding) return;
  if (fresh.answer?.cards.length === 0 && revealHidden()) return;
  useSession.setState(fresh.answer ? { chain: fresh.answer } : { shownFinding: undefined });
}

export function followFinding(): void {
  useSession.subscribe((now, before) => {
    const isStale =
      now.shownFinding !== before.shownFinding || (now.shownFinding !== undefined && now.view !== before.view);
    if (isStale) refreshChain().catch(reportFailure);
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

/** Later fixes were worked out on top of this one, so they go with it. */
export function takeBackFrom(index: number): void {
  changeSettings({ tried: useWorkspace.getState().settings.tried?.slice(0, index) });
}
