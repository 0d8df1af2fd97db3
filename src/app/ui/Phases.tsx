import type { ReactElement } from 'react';

interface Props<T extends string> {
  phases: readonly T[];
  current: T | undefined;
  /** If set, each phase is a button. */
  onChoose?(phase: T): void;
}

/** Progressive forms, since "Pause" would read as a button. */
const NAMES: Readonly<Record<string, string>> = {
  pause: 'Pausing',
  create: 'Creating',
  delete: 'Deleting',
  collect: 'Collecting',
  unpause: 'Unpausing',
};

/** The steps of a move, in the player and beside a real one. */
export function Phases<T extends string>({ phases, current, onChoose }: Props<T>): ReactElement {
  return (
    <ol className="phases row" aria-label="Steps">
      {phases.map((phase, at) => {
        const words = `${phases.length > 1 ? `${at + 1}. ` : ''}${NAMES[phase]}`;
        return (
          <li key={phase} aria-current={phase === current ? 'step' : undefined}>
            {onChoose ? (
              <button type="button" title="Go to this step" onClick={() => onChoose(phase)}>
                {words}
              </button>
            ) : (
              words
            )}
          </li>
        );
      })}
    </ol>
  );
}
