import './ui/theme.css';
import './ui/controls.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App';
import { followWorkspace } from './store/engine';
import { followFinding } from './store/findings';
import { followSelection } from './store/inspection';
import { followMutators } from './store/mutators';
import { followSearch } from './store/search';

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
