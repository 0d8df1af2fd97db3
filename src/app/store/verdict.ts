// The engine's verdict, with the doubts that only the page can have. Every place that may show green uses this one.
import { useSyncExternalStore } from 'react';
import { counted } from '../../core/util/prose';
import type { PlanView } from '../../view/types';
import { useClusters } from './clusters';
import { useSession } from './session';
import { inputsNotIn, useWorkspace } from './workspace';

/** What the user has given, and the view does not cover yet. A quick edit is not counted, or the verdict would flicker. */
function uncheckedIn(view: PlanView): string | undefined {
  const { settings } = useWorkspace.getState();
  const unread = inputsNotIn(view);
  // Live clusters are read again whenever they change, and the view holds for the reading before.
  const file = unread.find(({ isLive }) => !isLive);
  if (file) return `${file.name} is still being read`;
  // Only a slow edit has a task that can be cancelled.
  if (unread.length === 0 && useSession.getState().task?.canCancel) return 'the latest change is still being checked';
  const isMutating = view.mutation?.isPending && settings.mutators?.some(({ enabled }) => enabled);
  return isMutating ? 'the mutators are still running' : undefined;
}

/** A reason not to show a green verdict, as a clause. */
export function doubtAbout(view: PlanView): string | undefined {
  const { fault, lost, runningTwice, missed } = useClusters.getState();
  if ((useSession.getState().failure ?? fault ?? lost) !== undefined) return 'this may be out of date';
  if (view.target?.moment === 'after') {
    if (runningTwice.length > 0) return 'the source is running a Cluster again';
    if (missed > 0) return `the page opened too late to check ${counted(missed, 'other object')}`;
  }
  return uncheckedIn(view);
}

function subscribe(onChange: () => void): () => void {
  const stops = [useClusters, useSession, useWorkspace].map((store) => store.subscribe(onChange));
  return () => {
    for (const stop of stops) stop();
  };
}

export function useVerdict(view: PlanView): PlanView['verdict'] {
  const doubt = useSyncExternalStore(subscribe, () => doubtAbout(view));
  return withDoubt(view.verdict, doubt);
}

export function withDoubt(verdict: PlanView['verdict'], doubt: string | undefined): PlanView['verdict'] {
  if (!doubt) return verdict;
  const open = [doubt, ...verdict.open];
  return verdict.status === 'clear'
    ? { ...verdict, open, status: 'unknown', summary: `No problem found, but ${doubt}.` }
    : { ...verdict, open, summary: `${verdict.summary} Also, ${doubt}.` };
}
