import { notify, useSession } from './session';

/** To a Cluster's id, or to everything. */
export function filterTo(cluster: string | undefined): void {
  useSession.setState({ cluster });
}

/** Lifts the filter if the user has asked to see something, which it hides. Says whether it did. */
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
