import { followWorkspace, reportFailure } from './engine';
import { followFinding } from './findings';
import { loadHostPresets } from './hostPresets';
import { followSelection } from './inspection';
import { followMutators } from './mutators';
import { followAddress } from './opening';
import { followSaving } from './savedWork';
import { followSearch } from './search';

/** Connects the stores to each other and to the browser, and opens what the tab should show first. */
export function startStores(): void {
  followSaving();
  // This comes before `followWorkspace`, so that restored rules do not start a worker.
  followAddress();
  followWorkspace();
  followSearch();
  followSelection();
  followFinding();
  followMutators();
  loadHostPresets().catch(reportFailure);
}
