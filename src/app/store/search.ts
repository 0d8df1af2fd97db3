import { create } from 'zustand';
import type { RowView, SearchSummary } from '../../view/types';
import { ask, reportFailure } from './engine';
import { selectObject, useSession } from './session';

interface Search {
  query: string;
  /** Of the last query that was answered. */
  found: (SearchSummary & { query: string }) | undefined;
}

export const useSearch = create<Search>(() => ({ query: '', found: undefined }));

let isAsking = false;

/** One question is out at a time, so that quick typing does not queue a search for each key. */
async function refresh(): Promise<void> {
  const { query } = useSearch.getState();
  if (!query.trim()) return useSearch.setState({ found: undefined });
  if (isAsking) return;
  isAsking = true;
  const fresh = await ask((engine) => engine.search(query)).finally(() => {
    isAsking = false;
  });
  if (query !== useSearch.getState().query) return refresh();
  if (fresh) useSearch.setState({ found: { ...fresh.answer, query } });
}

export function setQuery(query: string): void {
  useSearch.setState({ query });
  refresh().catch(reportFailure);
}

export function followSearch(): void {
  useSession.subscribe(({ view }, before) => {
    const { query } = useSearch.getState();
    if (view !== before.view && query) setQuery(view?.totals.objects ? query : '');
  });
}

/** Opens its stack at the object, selects it and brings it into sight. */
export function showResult({ objectId, lane, foldKey }: RowView): void {
  useSession.setState(({ unfolded }) => ({ unfolded: [...new Set([...unfolded, foldKey])], openAt: objectId }));
  selectObject(objectId, lane);
  useSession.setState({ pane: 'plan' });
}
