import { damaged, WorkspaceError } from './document';

/** The id of the data block that turns the self-contained page into a snapshot. */
export const SNAPSHOT_ID = 'workspace';

// The tags are built from parts, because this code is itself inside that page.
const TAG = 'script';
const OPENING = `<${TAG} type="application/json" id="${SNAPSHOT_ID}">`;
const CLOSING = `</${TAG}>`;

/** With every `<` escaped, no name can end the block. */
export function toSnapshot(page: string, workspace: string): string {
  const end = page.lastIndexOf('</body>');
  return page.slice(0, end) + OPENING + workspace.replaceAll('<', '\\u003c') + CLOSING + page.slice(end);
}

export function looksLikeSnapshot(head: string): boolean {
  return /^\s*<!doctype html/i.test(head) && head.includes('<title>Move Order</title>');
}

/** Takes the data out as text. None of the page is run. */
export function fromSnapshot(page: string): string {
  const start = page.lastIndexOf(`${OPENING}{`);
  if (start < 0) throw new WorkspaceError('is the app without a workspace, or a snapshot that is cut short');
  const end = page.indexOf(CLOSING, start);
  if (end < 0) throw damaged('it is cut short');
  return page.slice(start + OPENING.length, end);
}
