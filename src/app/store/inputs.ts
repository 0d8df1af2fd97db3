import { type BlobFile, changeWorkspace, type LoadedInput, useWorkspace } from './workspace';

export { DUMP_COMMAND } from '../../core/clusterctl/dump';

export type NewInput = Omit<LoadedInput, 'id'>;

let lastId = 0;

const loaded = (): readonly LoadedInput[] => useWorkspace.getState().inputs;

function withId(input: NewInput): LoadedInput {
  return { ...input, id: String(++lastId) };
}

/** A second "dump.yaml" becomes "dump.yaml (2)", so that a problem names one file. */
function withFreeName(input: NewInput, others: readonly NewInput[]): NewInput {
  let { name } = input;
  for (let copy = 2; others.some((other) => other.name === name); copy++) name = `${input.name} (${copy})`;
  const renamed = (path: string): string => (path.startsWith(input.name) ? name + path.slice(input.name.length) : path);
  return { ...input, name, files: input.files.map((file) => ({ ...file, path: renamed(file.path) })) };
}

export function textInput(name: string, text: string): NewInput {
  return { name, files: [{ path: name, blob: new Blob([text]), inFolder: false }] };
}

/** The source of a workspace, and its target if it has one. */
export function cutDownInputs(name: string, workspace: Blob, hasTarget: boolean): LoadedInput[] {
  const source: NewInput = { name, files: [{ path: name, blob: workspace, inFolder: false }], isCutDown: true };
  const target: NewInput = { ...source, name: `${name} (target)`, isTarget: true };
  return (hasTarget ? [source, target] : [source]).map(withId);
}

/** One undo step, however many there are. A target is one cluster at one time, so a new one replaces the last. */
export function addInputs(
  added: readonly NewInput[],
  kept = loaded(),
  settings = useWorkspace.getState().settings,
): void {
  const hasTarget = added.some(({ isTarget }) => isTarget);
  const inputs = kept.filter(({ isTarget }) => !(isTarget && hasTarget));
  for (const input of added) inputs.push(withId(withFreeName(input, inputs)));
  changeWorkspace({ inputs, settings });
}

/** Marks inputs as the target's, or as the source's again. */
export function changeSide(ids: readonly string[], isTarget: boolean): void {
  const changed = (input: LoadedInput): LoadedInput => ({ ...input, isTarget: isTarget || undefined });
  changeWorkspace({ inputs: loaded().map((input) => (ids.includes(input.id) ? changed(input) : input)) });
}

export function removeInputs(ids: readonly string[]): void {
  changeWorkspace({ inputs: loaded().filter(({ id }) => !ids.includes(id)) });
}

/** Removes inputs. One that is an edit of an earlier input is replaced by that input. */
export function withdrawInputs(withdrawn: readonly LoadedInput[], earlier: readonly LoadedInput[]): void {
  changeWorkspace({
    inputs: loaded().flatMap((input) =>
      withdrawn.includes(input) ? earlier.filter(({ name }) => name === input.name) : input,
    ),
  });
}

export function replaceFile(inputId: string, path: string, text: string): void {
  const edited = (file: BlobFile): BlobFile => (file.path === path ? { ...file, blob: new Blob([text]) } : file);
  changeWorkspace({
    inputs: loaded().map((input) =>
      input.id === inputId ? withId({ ...input, files: input.files.map(edited), isOnlyHere: true }) : input,
    ),
  });
}
