import type { DropAnswer, DropRequest, PlanView } from '../../view/types';
import { editInTurn, planned, reportFailure, settled } from './engine';
import { setOrder } from './order';
import { announce, notify, openDialog, useSession } from './session';
import { foldPanel } from './sidePanels';
import { useWorkspace } from './workspace';

/**
 * Makes the edit as one undo step, or says why not, and resolves when the screen shows the result. Each drop is
 * worked out on the view that the one before it left.
 */
export function commitDrop(dropIn: (view: PlanView) => DropRequest | undefined): Promise<void> {
  return editInTurn(async (engine) => {
    await planned();
    const [{ view }, workspace] = [useSession.getState(), useWorkspace.getState()];
    const drop = view && dropIn(view);
    const answer = drop && (await engine.answerDrop(drop));
    if (answer && useWorkspace.getState() === workspace) act(answer);
  }).then(settled, reportFailure);
}

function act(answer: DropAnswer): void {
  notify(undefined);
  if (answer.outcome === 'unchanged') {
    announce([['It stays where it was.']]);
  } else if (answer.outcome === 'refused') {
    const { view } = useSession.getState();
    const actions = answer.alternatives.map(({ label, drop }) => ({
      label,
      // The drop's positions are valid only in the view that it was offered for.
      run: () => commitDrop((current) => (current === view ? drop : undefined)),
    }));
    notify({ tone: 'refusal', lines: [[{ strong: 'It cannot go there' }], ...answer.caption], actions });
  } else {
    const { caption, confirm: pins, order } = answer;
    const accept = (): void => {
      setOrder(order);
      foldPanel('rules', false);
      announce(caption);
    };
    if (pins) openDialog({ name: 'pins', caption, pins, accept });
    else accept();
  }
}
