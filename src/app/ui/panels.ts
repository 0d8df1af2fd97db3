const PANELS = '.toolbar, aside, main, .message:not(.progress)';

/** The parts of the page that are in sight, in reading order. */
export function visiblePanels(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(PANELS)].filter((panel) => panel.checkVisibility());
}

export function canHoldFocus(element: Element): boolean {
  return element.checkVisibility() && !element.matches(':disabled, [inert] *');
}

export function tabStopsIn(scope: Element): HTMLElement[] {
  return [scope, ...scope.querySelectorAll('a, button, input, select, textarea, summary, [tabindex]')].filter(
    (element): element is HTMLElement =>
      element instanceof HTMLElement && element.tabIndex >= 0 && canHoldFocus(element),
  );
}

/** For a panel that has no control to take the focus, or none yet. */
export function focusItself(panel: HTMLElement): void {
  panel.tabIndex = -1;
  panel.addEventListener('blur', () => panel.removeAttribute('tabindex'), { once: true });
  panel.focus();
}

/** Focuses a panel's main content: the cards or the list, the open tab, or else the first control. */
export function enterPanel(panel: HTMLElement): void {
  const stops = tabStopsIn(panel).filter((stop) => !stop.matches('.skip-link'));
  const stop = stops.find((one) => one.matches('.react-flow__node, .list-rows')) ?? stops[0];
  if (stop) stop.focus();
  else focusItself(panel);
}
