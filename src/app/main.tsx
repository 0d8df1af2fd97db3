import './ui/theme.css';
import './ui/controls.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App';
import { followWorkspace } from './store/engine';
import { followFinding } from './store/findings';
import { followSelection } from './store/inspection';
import { followMutators } from './store/mutators';
import { followAddress } from './store/opening';
import { followSaving } from './store/saving';
import { followSearch } from './store/search';

followSaving();
// Before the engine follows, so that restored rules do not start a worker.
followAddress();
followWorkspace();
followSearch();
followSelection();
followFinding();
followMutators();

const root = document.getElementById('root');
if (root) {
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
