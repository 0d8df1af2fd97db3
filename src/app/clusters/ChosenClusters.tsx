import type { ReactElement } from 'react';
import { counted, listed, plainText } from '../../core/util/prose';
import type { PlanView } from '../../view/types';
import { useClusters } from '../store/clusters';
import { filterTo } from '../store/filter';
import { changeSettings, useWorkspace } from '../store/workspace';
import { Button } from '../ui/Button';
import { Command } from '../ui/Command';
import './clusters.css';

/** For the Cluster that the plan is filtered to. */
export function MoveOnlyButton({ name }: { name: string }): ReactElement {
  const chosen = useWorkspace(({ settings }) => settings.clusters) ?? [];
  const isChosen = chosen.includes(name);
  const toggle = (): void => {
    const clusters = isChosen ? chosen.filter((one) => one !== name) : [...chosen, name];
    changeSettings({ clusters: clusters.length > 0 ? clusters : undefined });
    // The filter would hide what it shares with the others.
    filterTo(undefined);
  };
  return (
    <Button look="small" onClick={toggle}>
      {isChosen ? 'Do not move this Cluster' : chosen.length > 0 ? 'Move this Cluster too' : 'Move only this Cluster'}
    </Button>
  );
}

/** With the user's own files, as far as the command that serves the page has named them. */
function MoveCommand({ command }: { command: string }): ReactElement {
  const isLive = useWorkspace(({ inputs }) => inputs.some((input) => input.isLive));
  const references = useWorkspace(({ settings }) => settings.references);
  const bridged = useClusters((clusters) => (isLive ? clusters.bridged : undefined));
  const areGiven = JSON.stringify(references) === JSON.stringify(bridged?.references);
  const text = command
    .replace(/--kubeconfig \S+ --to-kubeconfig \S+/, (standIn) => bridged?.flags.clusters ?? standIn)
    .replace('--references references.yaml', (standIn) => (areGiven && bridged?.flags.references) || standIn);
  const standIns = text.match(/(?<= )((source|target)\.kubeconfig|(kindorder|references|mutators)\.yaml)/g);
  return (
    <>
      <Command text={text} />
      {standIns && <p className="muted">Put your own files in place of {plainText(listed(standIns))}.</p>}
    </>
  );
}

export function ChosenClusters({
  view: { lanes, totals, moveCommand, target },
}: {
  view: PlanView;
}): ReactElement | null {
  const chosen = useWorkspace(({ settings }) => settings.clusters);
  if (!chosen || lanes !== 'move') return null;
  const isOver = target?.moment === 'after';
  return (
    <section className="callout chosen-clusters column" aria-label="Chosen Clusters">
      <div className="row">
        <p className="grow">
          <strong>
            Only {plainText(listed(chosen, 5))} {isOver ? 'moved' : chosen.length > 1 ? 'move' : 'moves'}.
          </strong>{' '}
          The other Clusters are never paused.
          {totals.kept > 0 &&
            ` The cards marked “kept” (${counted(totals.kept, 'object')}) are copied, and stay in the source too.`}
        </p>
        <Button look="small" onClick={() => changeSettings({ clusters: undefined })}>
          {isOver ? 'Check all' : 'Move all'}
        </Button>
      </div>
      {moveCommand && <MoveCommand command={moveCommand} />}
    </section>
  );
}
