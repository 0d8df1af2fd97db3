import { only } from '../../core/util/collections';
import { isAwaitedTarget } from '../store/awaited';
import { messageOf } from '../store/engine';
import { addInputs, changeSide, type NewInput, removeInputs, textInput } from '../store/inputs';
import { openShared } from '../store/opening';
import { fromFile, fromLink } from '../store/serialized';
import { closeDialog, type Notice, notify, openDialog, showPane } from '../store/session';
import { type BlobFile, changeWorkspace, type LoadedInput, undo, useWorkspace, withoutUndo } from '../store/workspace';
import { type Example, exampleText } from './examples';
import { type Taken, takeOwnFile } from './ownFiles';

/** Imports the app's own files, such as References, and returns the other inputs. */
async function sorted(given: readonly NewInput[]): Promise<{ inputs: NewInput[]; taken: Taken[] }> {
  const [inputs, taken]: [NewInput[], Taken[]] = [[], []];
  for (const input of given) {
    const files: BlobFile[] = [];
    for (const file of input.files) {
      const own = await takeOwnFile(file);
      if (own) taken.push(own);
      else files.push(file);
    }
    const isTarget = !input.isOnlyHere && isAwaitedTarget(input.name, useWorkspace.getState().awaited);
    if (files.length > 0) inputs.push({ ...input, files, ...(isTarget && { isTarget }) });
  }
  return { inputs, taken };
}

/** Merges notices, as a refusal if any is one. Only the last keeps its buttons, since Undo takes back one step. */
function together(notices: readonly Notice[]): Notice | undefined {
  const tone = notices.some((one) => one.tone === 'refusal') ? 'refusal' : 'info';
  const last = notices.at(-1);
  return last && { ...last, tone, lines: notices.flatMap(({ lines }) => lines) };
}

function joined(added: readonly NewInput[], earlier: readonly LoadedInput[]): Notice {
  const first = ['Added ', { strong: added.map(({ name }) => name).join(', ') }, '.'];
  const takeBack = { label: 'Take back', run: undo };
  const cutDown = earlier.filter(({ isCutDown }) => isCutDown).map(({ id }) => id);
  const latest = useWorkspace
    .getState()
    .inputs.slice(-added.length)
    .map(({ id }) => id);
  const asTarget = { label: 'Use as the target', run: () => changeSide(latest, true) };
  const hasTarget = earlier.some(({ isTarget }) => isTarget);
  if (cutDown.length === 0)
    return { tone: 'info', lines: [first], actions: hasTarget ? [takeBack] : [asTarget, takeBack] };
  return {
    tone: 'info',
    lines: [first, ['The shared or kept copy is still loaded too. If this replaces it, remove the copy.']],
    actions: [{ label: 'Remove the copy', run: () => removeInputs(cutDown) }, takeBack],
  };
}

/** Adds inputs once they are ready. A notice says so if others were already loaded, since that is easy to miss. */
export async function add(pending: Promise<NewInput[]> | NewInput[]): Promise<void> {
  try {
    const given = await pending;
    if (given.length === 0) return notify({ tone: 'refusal', lines: [['There were no files in that.']] });
    const file = only(given.flatMap(({ files }) => files));
    const workspace = file && (await fromFile(file.path, file.blob));
    if (workspace) return await openShared(workspace);
    const { inputs, taken } = await sorted(given);
    let notices = taken.flatMap(({ notice }) => notice ?? []);
    closeDialog();
    if (inputs.length > 0) {
      const earlier = useWorkspace.getState().inputs;
      addInputs(inputs);
      showPane('plan');
      notices = notices.map(({ tone, lines }) => ({ tone, lines }));
      if (earlier.some(({ isTarget }) => !isTarget) && !inputs.some(({ isTarget }) => isTarget))
        notices.push(joined(inputs, earlier));
    }
    notify(together(notices));
    const dialog = taken.find((one) => one.dialog)?.dialog;
    if (dialog) openDialog(dialog);
  } catch (error) {
    notify({
      tone: 'refusal',
      lines: [[`Nothing was added. ${messageOf(error)}`]],
    });
  }
}

/** Replaces the current target. */
export const addTarget = (pending: Promise<NewInput[]>): Promise<void> =>
  add(pending.then((inputs) => inputs.map((input) => ({ ...input, isTarget: true }))));

let isFetchingExample = false;

/** The first screen stays until the plan is there, so a double click would ask twice. */
export async function addExample({ file, targetFile }: Example): Promise<void> {
  if (isFetchingExample || useWorkspace.getState().inputs.some(({ name }) => name === file)) return;
  isFetchingExample = true;
  // Stop waiting for the inputs of earlier work, which have nothing to do with the example.
  const { awaited } = useWorkspace.getState();
  if (awaited.length > 0 && !awaited.some(({ name }) => name === file))
    withoutUndo(() => changeWorkspace({ awaited: [] }));
  const inputOf = async (name: string): Promise<NewInput> => ({
    ...textInput(name, await exampleText(name)),
    isTarget: name === targetFile || undefined,
  });
  await add(Promise.all((targetFile ? [file, targetFile] : [file]).map(inputOf)));
  isFetchingExample = false;
}

export function addText(text: string): void {
  const link = fromLink(text);
  if (link) openShared(link);
  else if (text.trim()) add([{ ...textInput('Pasted text', text), isOnlyHere: true }]);
}
