import { type ReactElement, useEffect } from 'react';
import { type Pane, showPane, useHasPlan } from '../store/session';
import { enterPanel, visiblePanels } from '../ui/panels';
import { isDialogOpen } from '../ui/typing';

const TARGETS: { pane: Pane; selector: string; label: string }[] = [
  { pane: 'plan', selector: 'main', label: 'Skip to the plan' },
  { pane: 'rules', selector: '.rules-panel', label: 'Skip to the rules' },
  { pane: 'details', selector: '.details-panel', label: 'Skip to the details' },
];

function onPanelKey(event: KeyboardEvent): void {
  if (event.key !== 'F6' || event.ctrlKey || event.metaKey || event.altKey || isDialogOpen()) return;
  event.preventDefault();
  const panels = event.shiftKey ? visiblePanels().reverse() : visiblePanels();
  const next = panels[panels.findIndex((panel) => panel.contains(document.activeElement)) + 1] ?? panels[0];
  if (next) enterPanel(next);
}

function skipTo(pane: Pane, selector: string): void {
  showPane(pane);
  // On a narrow screen the pane has to be shown first.
  requestAnimationFrame(() => {
    const panel = document.querySelector<HTMLElement>(selector);
    if (panel) enterPanel(panel);
  });
}

/** Skip links to the panels, which appear on focus. F6 also moves between the panels. */
export function SkipLinks(): ReactElement[] {
  const hasPlan = useHasPlan();
  useEffect(() => {
    document.addEventListener('keydown', onPanelKey);
    return () => document.removeEventListener('keydown', onPanelKey);
  }, []);
  return TARGETS.filter(({ pane }) => hasPlan || pane !== 'details').map(({ pane, selector, label }) => (
    <button key={pane} type="button" className="button primary skip-link" onClick={() => skipTo(pane, selector)}>
      {hasPlan || pane !== 'plan' ? label : 'Skip to the start'}
    </button>
  ));
}
