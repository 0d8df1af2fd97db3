import { notify, useSession } from './session';

/** Takes a Cluster's id, or undefined to show everything. */
export function filterTo(cluster: string | undefined): void {
  useSession.setState({ cluster });
}

/** Removes the filter if it hides what the user asked to see. Returns whether it did. */
export function revealHidden(): boolean {
  const { cluster, isRevealing, view } = useSession.getState();
  if (cluster === undefined || !isRevealing) return false;
  filterTo(undefined);
  notify({
    tone: 'info',
    lines: [['That is outside Cluster ', { strong: view?.filter?.name ?? '' }, ', so everything is shown again.']],
    actions: [{ label: 'Filter again', run: () => filterTo(cluster) }],
  });
  return true;
}
