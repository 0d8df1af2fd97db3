import type { MouseEvent } from 'react';

let pressed: Element | null = null;

/** A button that goes when it is pressed leaves its place to another, such as the next row's Delete. */
export function dropStrayClick(event: MouseEvent): void {
  const isStray = event.detail > 1 && pressed?.isConnected === false;
  if (isStray) {
    event.preventDefault();
    event.stopPropagation();
  } else pressed = event.target instanceof Element ? event.target.closest('button') : null;
}
