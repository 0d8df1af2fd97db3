import type { DropAnswer, DropRequest, PlanView } from '../../view/types';
import { ask, reportFailure, settled } from './engine';
import { setOrder } from './order';
import { announce, notify, openDialog, useSession } from './session';
import { foldPanel } from './sidePanels';

let queue: Promise<void> = Promise.resolve();

/**
 * Makes the edit as one undo step, or says why not, and resolves when the screen shows the result. Drops are queued, so
 * each is worked out on the view that the one before it left.
 */
export function commitDrop(dropIn: (view: PlanView) => DropRequest | undefined): Promise<void> {
  queue = queue
    .then(async () => {
      await settled();
      const { view } = useSession.getState();
      const drop = view && dropIn(view);
      const fresh = drop && (await ask<DropAnswer>((engine) => engine.answerDrop(drop)));
      if (fresh) act(fresh.answer);
      await settled();
    })
    .catch(reportFailure);
  return queue;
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
