const TEXT_FIELDS = 'input:not([type=checkbox], [type=radio]), textarea, .cm-editor';

/** Whether the event is meant for a text field or an editor, so that page-wide shortcuts must leave it alone. */
export function isForTextField({ target }: Event): boolean {
  return target instanceof HTMLElement && target.closest(TEXT_FIELDS) !== null;
}

/** Whether a page-wide shortcut may act on the event. */
export function isForPage(event: Event): boolean {
  return !isForTextField(event) && !isDialogOpen();
}

export function isDialogOpen(): boolean {
  return document.querySelector('dialog[open]') !== null;
}
