import { followWorkspace, reportFailure } from './engine';
import { followFinding } from './findings';
import { loadHostPresets } from './hostPresets';
import { followSelection } from './inspection';
import { followMutators } from './mutators';
import { followAddress } from './opening';
import { followSaving } from './savedWork';
import { followSearch } from './search';

/** Has the stores follow each other and the browser, and opens whatever the tab should show first. */
export function startStores(): void {
  followSaving();
  // Before the engine follows, so that restored rules do not start a worker.
  followAddress();
  followWorkspace();
  followSearch();
  followSelection();
  followFinding();
  followMutators();
  loadHostPresets().catch(reportFailure);
}
