import type { ReactElement } from 'react';
import { counted, listed, plainText } from '../../core/util/prose';
import type { PlanView } from '../../view/types';
import { useClusters } from '../store/clusters';
import { filterTo } from '../store/filter';
import { useAnswer } from '../store/latestAnswer';
import { changeSettings, useWorkspace, withoutUndo } from '../store/workspace';
import { Button } from '../ui/Button';
import { Command } from '../ui/Command';
import { Sentences } from '../ui/Prose';
import { WaveList } from './Waves';
import './clusters.css';

/** Limits the move to the Cluster that the plan is filtered to. */
export function MoveOnlyButton({ view: { filter, move } }: { view: PlanView }): ReactElement | null {
  if (!filter || move.lanes !== 'move' || move.mark) return null;
  const { name, namespace } = filter;
  const chosen = move.namespace === '' ? [] : (move.clusters ?? []);
  const isChosen = chosen.includes(name);
  const toggle = (): void => {
    const names = isChosen ? chosen.filter((one) => one !== name) : [...chosen, name];
    const choose = (): void => changeSettings({ clusters: names.length > 0 ? names : undefined });
    if (move.namespace === '' && namespace) {
      // A move takes one namespace, and another may have a Cluster of the same name.
      changeSettings({ namespace });
      withoutUndo(choose);
    } else choose();
    // The filter would hide the objects that this Cluster shares with others.
    filterTo(undefined);
  };
  return (
    <Button look="small" onClick={toggle}>
      {isChosen ? 'Do not move this Cluster' : chosen.length > 0 ? 'Move this Cluster too' : 'Move only this Cluster'}
    </Button>
  );
}

/** The command that starts the move, with the flags that `moveorder ui` was given. */
function StartCommand(): ReactElement | null {
  const isLive = useWorkspace(({ inputs }) => inputs.some((input) => input.isLive));
  const references = useWorkspace(({ settings }) => settings.references);
  const bridged = useClusters((clusters) => (isLive ? clusters.bridged : undefined));
  const areGiven = JSON.stringify(references) === JSON.stringify(bridged?.references);
  const own = { clusters: bridged?.flags.clusters, references: areGiven ? bridged?.flags.references : undefined };
  const command = useAnswer((engine) => engine.startCommand(own), [own.clusters, own.references]);
  if (!command) return null;
  return (
    <>
      <Command text={command.text} />
      <div className="muted">
        <Sentences lines={command.caveats} />
      </div>
    </>
  );
}

const named = (clusters: readonly string[]): string => plainText(listed(clusters, 5));

/** Says what happens to the objects that are not chosen. */
function restOf({ move, totals: { kept } }: PlanView): string {
  if (move.isBackup)
    return 'The other Clusters are not restored. A restore does not pause the source, so do that first.';
  const shared = ` The cards marked “kept” (${counted(kept, 'object')}) are copied, and stay in the source too.`;
  return `The other Clusters are never paused.${kept > 0 ? shared : ''}`;
}

export function ChosenClusters({ view }: { view: PlanView }): ReactElement | null {
  const { move, target } = view;
  const chosen = useWorkspace(({ settings }) => settings.clusters);
  const { clusters, mark } = move;
  const isOver = target?.moment === 'after';
  const isOverruled = mark && chosen && String(chosen.toSorted()) !== String(clusters?.toSorted());
  // The banner of an interrupted move names its Clusters already.
  const waves = view.waves?.count ? view.waves : undefined;
  if (mark ? !isOverruled : !clusters && !waves) return null;
  return (
    <section className="callout chosen-clusters column" aria-label="Chosen Clusters">
      <div className="row">
        {isOverruled ? (
          <p className="grow">
            <strong>The interrupted move takes {clusters ? `only ${named(clusters)}` : 'every Cluster'}.</strong> Your
            choice of {named(chosen)} counts only once that move has ended.
          </p>
        ) : waves ? (
          <p className="grow">
            <strong>
              {counted(waves.clusters, 'Cluster')} in {counted(waves.count, 'wave')}.
            </strong>{' '}
            Each is paused only for its own, and the next begins once the target runs it.
          </p>
        ) : (
          <p className="grow">
            <strong>
              Only {named(clusters ?? [])} {isOver ? 'moved' : clusters?.length === 1 ? 'moves' : 'move'}.
            </strong>{' '}
            {restOf(view)}
          </p>
        )}
        {clusters || isOverruled ? (
          <Button look="small" onClick={() => changeSettings({ clusters: undefined })}>
            {isOverruled ? 'Drop my choice' : isOver ? 'Check all' : 'Move all'}
          </Button>
        ) : null}
      </div>
      {waves && <WaveList waves={waves} />}
      <StartCommand />
    </section>
  );
}
