/** Whether the event is meant for a text field or an editor, so that page-wide shortcuts must leave it alone. */
export function isForTextField({ target }: Event): boolean {
  return target instanceof HTMLElement && target.closest('input, textarea, .cm-editor') !== null;
}
