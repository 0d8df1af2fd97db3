import type { MouseEvent } from 'react';

let pressed: Element | null = null;

/** Drops the second click of a double click if the first removed its button. It would hit the next row's button. */
export function dropStrayClick(event: MouseEvent): void {
  const isStray = event.detail > 1 && pressed?.isConnected === false;
  if (isStray) {
    event.preventDefault();
    event.stopPropagation();
  } else pressed = event.target instanceof Element ? event.target.closest('button') : null;
}
