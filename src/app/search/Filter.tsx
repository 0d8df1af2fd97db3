import type { ReactElement } from 'react';
import { counted, formatNumber } from '../../core/util/prose';
import type { PlanView } from '../../view/types';
import { filterTo } from '../store/filter';
import { ClusterPicker } from './ClusterPicker';

/** The filter to one Cluster, and the count of what it hides. */
export function Filter({ view: { filter, kinds } }: { view: PlanView }): ReactElement | null {
  if (!kinds.some(({ kind, group, count }) => kind === 'Cluster' && group === 'cluster.x-k8s.io' && count > 0))
    return null;
  return (
    <>
      <ClusterPicker name={filter?.name} />
      <p className="filter-count muted" role="status">
        {filter && `${counted(filter.shown, 'object')} shown, ${formatNumber(filter.hidden)} hidden. `}
        {filter && (
          <button type="button" className="link" onClick={() => filterTo(undefined)}>
            Show all
          </button>
        )}
      </p>
    </>
  );
}
