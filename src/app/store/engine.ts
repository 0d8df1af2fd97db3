import { type Remote, wrap } from 'comlink';
import { useEffect, useState } from 'react';
import type { WorkerEngine } from '../../worker/workerEngine';
import { notify, useSession } from './session';
import { useWorkspace } from './workspace';

const worker = new Worker(new URL('../../worker/engine.worker.ts', import.meta.url), { type: 'module' });

export const engine: Remote<WorkerEngine> = wrap(worker);

export type Question<T> = (engine: Remote<WorkerEngine>) => Promise<T>;

let revision = 0;
let running: Promise<void> | undefined;
let loaded = new Set<string>();

export function reportFailure(error: unknown): void {
  useSession.setState({ failure: error instanceof Error ? error.message : String(error), reading: undefined });
}

/** Brings the worker up to date. Changes made meanwhile are taken together, and a stale view is never shown. */
async function synchronise(): Promise<void> {
  for (let answered = -1; answered !== revision; ) {
    answered = revision;
    const { sources, settings } = useWorkspace.getState();
    for (const { id, name, files } of sources) {
      if (loaded.has(id)) continue;
      useSession.setState({ reading: name });
      await engine.loadSource(id, files);
    }
    const sourceIds = sources.map(({ id }) => id);
    loaded = new Set(sourceIds);
    const view = await engine.update({ sourceIds, settings, unfolded: useSession.getState().unfolded });
    if (answered === revision) useSession.setState({ view, reading: undefined, failure: undefined });
  }
}

export function replan(): void {
  revision++;
  running ??= synchronise()
    .catch(reportFailure)
    .finally(() => {
      running = undefined;
    });
}

/** Resolves once the view answers the workspace as it stands. */
export async function settled(): Promise<void> {
  while (running) await running;
}

/** The answer, or undefined if the plan changed while the question was out. */
export async function ask<T>(question: Question<T>): Promise<{ answer: T } | undefined> {
  await settled();
  const asked = revision;
  const answer = await question(engine);
  return asked === revision ? { answer } : undefined;
}

/**
 * Asks again whenever the plan or the question changes, and shows the last answer until the next arrives.
 * The question has to be memoised.
 */
export function useAnswer<T>(question: Question<T> | undefined): T | undefined {
  const view = useSession((session) => session.view);
  const [answer, setAnswer] = useState<T>();
  useEffect(() => {
    if (!view || !question) return setAnswer(undefined);
    let isWanted = true;
    ask(question).then((fresh) => isWanted && fresh && setAnswer(fresh.answer), reportFailure);
    return () => {
      isWanted = false;
    };
  }, [view, question]);
  return question && answer;
}

export function startEngine(): void {
  worker.addEventListener('error', ({ message }) => reportFailure(message || 'The worker did not start.'));
  useWorkspace.subscribe(() => {
    // A notice is about the workspace as it was, and so are its buttons.
    notify(undefined);
    replan();
  });
  useSession.subscribe((now, before) => now.unfolded !== before.unfolded && replan());
  replan();
}
