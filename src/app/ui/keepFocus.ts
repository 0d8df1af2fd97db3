import { canHoldFocus, enterPanel, focusItself, tabStopsIn, visiblePanels } from './panels';

/** When one of these overlays closes, the focus returns to where it was before. */
const OVERLAYS = 'dialog, .message';

/** An element, and the way to it from its panel, innermost first. */
interface FocusPosition {
  element: HTMLElement;
  trail: { parent: HTMLElement; index: number }[];
}

function positionOf(element: HTMLElement): FocusPosition {
  const trail: FocusPosition['trail'] = [];
  for (let child = element; child.parentElement; child = child.parentElement) {
    if (child.matches(`.toolbar, aside, main, ${OVERLAYS}`)) break;
    trail.push({ parent: child.parentElement, index: [...child.parentElement.children].indexOf(child) });
  }
  return { element, trail };
}

/** Focuses the element, or its replacement, or else its nearest neighbour. False if its panel is gone. */
function returnTo({ element, trail }: FocusPosition): boolean {
  if (canHoldFocus(element)) {
    element.focus();
    if (document.activeElement === element) return true;
  }
  for (const { parent, index } of trail) {
    const children = [...parent.children];
    const nearestFirst = [...children.slice(index), ...children.slice(0, index).reverse()];
    for (const child of nearestFirst) {
      const [stop] = tabStopsIn(child);
      stop?.focus();
      if (stop) return true;
    }
  }
  const panel = trail.at(-1)?.parent;
  if (!panel || !canHoldFocus(panel)) return false;
  focusItself(panel);
  return true;
}

/**
 * A browser drops the focus when its element is removed or hidden, and the keyboard has to start from the top. This
 * puts it on whatever is nearest, unless a component has placed it by then. Returns a function that stops it.
 */
export function keepFocus(): () => void {
  let latest: FocusPosition | undefined;
  let onPage: FocusPosition | undefined;
  let frame = 0;

  const restore = (): void => {
    const active = document.activeElement;
    if (!latest || (active && active !== document.body && canHoldFocus(active))) return;
    // If the element is still there, the user left it on purpose.
    if (canHoldFocus(latest.element) || returnTo(latest) || (onPage && returnTo(onPage))) return;
    const pane = visiblePanels().find((panel) => panel.matches('aside, main'));
    if (pane) enterPanel(pane);
  };
  const observer = new MutationObserver(() => {
    // Two frames, since the canvas takes one to put the focus back on a card.
    frame ||= requestAnimationFrame(() => {
      frame = requestAnimationFrame(() => {
        frame = 0;
        restore();
      });
    });
  });
  observer.observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ['hidden', 'data-pane', 'data-folded'],
  });

  const note = ({ target }: Event): void => {
    if (!(target instanceof HTMLElement) || target === document.body || !target.matches(':focus-visible')) return;
    latest = positionOf(target);
    if (!target.closest(OVERLAYS)) onPage = latest;
  };
  const forget = (): void => {
    latest = undefined;
    onPage = undefined;
  };
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  document.addEventListener('focusin', note, options);
  // A quick key can come before those frames have passed.
  document.addEventListener('keydown', restore, options);
  document.addEventListener('keydown', note, options);
  document.addEventListener('pointerdown', forget, options);
  return () => {
    listening.abort();
    observer.disconnect();
    cancelAnimationFrame(frame);
  };
}
