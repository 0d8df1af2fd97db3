import { removeInputs } from '../store/inputs';
import { clearSelection, closeDialog, notify } from '../store/session';
import { undo, useWorkspace } from '../store/workspace';

/** Goes back to the first screen, which has the examples. The rules stay. */
export function startOver(): void {
  removeInputs(useWorkspace.getState().inputs.map(({ id }) => id));
  clearSelection();
  closeDialog();
  notify({ tone: 'info', lines: [['Your files are closed.']], actions: [{ label: 'Bring them back', run: undo }] });
}
