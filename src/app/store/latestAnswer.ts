import { type DependencyList, useEffect, useState } from 'react';
import type { RemoteEngine } from './connection';
import { ask, type Question, reportFailure, startEngine } from './engine';
import { useSession } from './session';

export type { Question };

/**
 * For a repeated question of which only the latest answer counts. One request is in flight at a time, so quick typing
 * does not queue one for each key.
 */
export class LatestAnswer {
  private latest: (() => Promise<void>) | undefined;
  private isAsking = false;

  /** `use` is not called if another question follows, or if the plan changes before the answer is there. */
  ask<T>(question: Question<T>, use: (answer: T) => void): void {
    const asking = async (): Promise<void> => {
      const fresh = await ask(question);
      if (fresh && this.latest === asking) use(fresh.answer);
    };
    this.latest = asking;
    if (!this.isAsking) this.catchUp();
  }

  drop(): void {
    this.latest = undefined;
  }

  private async catchUp(): Promise<void> {
    this.isAsking = true;
    for (let asked: unknown; this.latest && this.latest !== asked; ) {
      asked = this.latest;
      await this.latest().catch(reportFailure);
    }
    this.isAsking = false;
  }
}

/**
 * Asks again whenever the plan or one of the dependencies changes, and shows the last answer until the next arrives.
 * Without dependencies, the question itself has to stay the same from one render to the next.
 */
export function useAnswer<Answer extends Promise<unknown>>(
  question: ((engine: RemoteEngine) => Answer) | undefined,
  dependencies: DependencyList = [question],
): Awaited<Answer> | undefined {
  const view = useSession((session) => session.view);
  const [latest] = useState(() => new LatestAnswer());
  const [answer, setAnswer] = useState<Awaited<Answer>>();
  useEffect(() => {
    if (!question) return setAnswer(undefined);
    if (!view) return startEngine();
    latest.ask(async (engine): Promise<Awaited<Answer>> => await question(engine), setAnswer);
    return () => latest.drop();
  }, [view, ...dependencies]);
  return question && answer;
}
