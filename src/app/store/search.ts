import { create } from 'zustand';
import type { RowView, SearchSummary } from '../../view/types';
import { LatestAnswer } from './latestAnswer';
import { selectObject, useSession } from './session';

interface Search {
  query: string;
  /** The result of the last query that was answered. */
  found: (SearchSummary & { query: string }) | undefined;
}

export const useSearch = create<Search>(() => ({ query: '', found: undefined }));

const latest = new LatestAnswer();

export function setQuery(query: string): void {
  useSearch.setState({ query });
  const show = (summary: SearchSummary): void => useSearch.setState({ found: { ...summary, query } });
  if (query.trim()) latest.ask((engine) => engine.search(query), show);
  else {
    latest.drop();
    useSearch.setState({ found: undefined });
  }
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
