import { only } from '../../core/util/collections';
import { messageOf } from '../store/engine';
import { addInputs, changeSide, type NewInput, removeInputs, textInput } from '../store/inputs';
import { importPipeline } from '../store/mutators';
import { openShared } from '../store/opening';
import { importReferences } from '../store/references';
import { fromFile, fromLink } from '../store/serialized';
import { closeDialog, type Notice, notify, openDialog, showPane } from '../store/session';
import { type BlobFile, type LoadedInput, undo, useWorkspace } from '../store/workspace';
import { type Example, exampleText } from './examples';

const MAX_ORDER_BYTES = 300_000;

/** What the app exports is often dropped back on it. Says whether this was such a file. */
async function openOwnFile({ path, blob }: BlobFile): Promise<boolean> {
  const workspace = await fromFile(path, blob);
  if (workspace) {
    await openShared(workspace);
    return true;
  }
  if (blob.size > MAX_ORDER_BYTES) return false;
  const text = await blob.text().catch(() => '');
  // Indented, it would be inside a manifest.
  if (/^(\{[^{]*)?"?kind"?:\s*"?MutatorPipeline\b/m.test(text)) {
    closeDialog();
    await importPipeline(path, blob);
    return true;
  }
  const isOrder = /\bkind"?:\s*"?KindOrder\b/.test(text) && !/\bmetadata"?:/.test(text);
  if (isOrder) openDialog({ name: 'import', text });
  return isOrder;
}

/** A team's References often come in one drop with its manifests. Gives the other inputs. */
async function withoutReferences(inputs: readonly NewInput[]): Promise<NewInput[]> {
  const others: NewInput[] = [];
  for (const input of inputs) {
    const file = only(input.files);
    const text =
      file && !file.inFolder && file.blob.size <= MAX_ORDER_BYTES ? await file.blob.text().catch(() => '') : '';
    const isReferences = /^(\{[^{]*)?"?kind"?:\s*["']?References\b/m.test(text) && !/^metadata:/m.test(text);
    if (file && isReferences) await importReferences(file.path, file.blob);
    else others.push(input);
  }
  return others;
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

/** Adds inputs as they become ready, and says so when they join others, where it could go unnoticed. */
export async function add(pending: Promise<NewInput[]> | NewInput[]): Promise<void> {
  try {
    const given = await pending;
    if (given.length === 0) return notify({ tone: 'refusal', lines: [['There were no files in that.']] });
    const inputs = await withoutReferences(given);
    if (inputs.length === 0) return closeDialog();
    const [file, ...others] = inputs.flatMap(({ files }) => files);
    if (file && others.length === 0 && (await openOwnFile(file))) return;
    const earlier = useWorkspace.getState().inputs;
    addInputs(inputs);
    closeDialog();
    showPane('plan');
    // What was said of the References stays on the screen.
    if (inputs.length === given.length)
      notify(earlier.some(({ isTarget }) => !isTarget) && !inputs[0]?.isTarget ? joined(inputs, earlier) : undefined);
  } catch (error) {
    notify({
      tone: 'refusal',
      lines: [[`Nothing was added. ${messageOf(error)}`]],
    });
  }
}

/** It replaces the target that was there. */
export const addTarget = (pending: Promise<NewInput[]>): Promise<void> =>
  add(pending.then((inputs) => inputs.map((input) => ({ ...input, isTarget: true }))));

let isFetchingExample = false;

/** The first screen stays until the plan is there, so a double click would ask twice. */
export async function addExample({ file, targetFile }: Example): Promise<void> {
  if (isFetchingExample || useWorkspace.getState().inputs.some(({ name }) => name === file)) return;
  isFetchingExample = true;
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
