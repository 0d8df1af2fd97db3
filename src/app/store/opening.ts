// Whatever is opened becomes a workspace of its own, so that it never replaces the current one.

import { isBuiltIn } from '../../core/order/presetNames';
import { WorkspaceError } from '../../core/workspace/document';
import type { SavedWork } from '../../core/workspace/savedWork';
import type { NamedInput } from '../../core/workspace/settings';
import type { Settings } from '../../view/types';
import type { Opened } from '../../worker/workerEngine';
import { stillAwaited } from './awaited';
import { tokenIn } from './bridge';
import { newKey, type SavedEntry } from './browserStorage';
import { openLiveClusters } from './clusters';
import { engine, reportFailure, whileShowing } from './engine';
import { follow } from './following';
import { leaveHistoryEntry, readHistoryEntry } from './historyEntry';
import { wantedPreset } from './hostFiles';
import { loadHostPresets } from './hostPresets';
import { cutDownInputs } from './inputs';
import { settingsOfWholeOrder } from './order';
import { current, openUnder, type SavedWorkStore, saveCurrent, switchTo, update, useSavedWork } from './savedWork';
import { isUntouched, type OpenWorkspace, type SaveState } from './saveState';
import { withoutClusterChoices } from './scope';
import { fromKeptObjects, fromLink, type SerializedWorkspace, workspaceInPage } from './serialized';
import { clearSelection, closeDialog, notify, showPane } from './session';
import { BLANK, forgetHistory, type LoadedInput, useWorkspace, withoutUndo } from './workspace';

let lastId = BLANK.id;

function newWorkspace(state: SaveState, settings = BLANK.settings, inputs: readonly LoadedInput[] = []): OpenWorkspace {
  return { state, key: newKey(), inputNames: [], workspace: { ...BLANK, id: ++lastId, inputs, settings } };
}

function show(open: OpenWorkspace): void {
  switchTo(open);
  clearSelection();
  closeDialog();
  showPane('plan');
}

async function read({ content, inputName }: SerializedWorkspace, later?: SavedWork): Promise<Opened & { blob: Blob }> {
  const blob = await content();
  const opened = await whileShowing<Opened | string>(`Opening ${inputName}`, () => engine.openWorkspace(blob, later));
  if (typeof opened === 'string') throw new WorkspaceError(opened);
  return { ...opened, blob };
}

function refuse({ title }: SerializedWorkspace, error: unknown): void {
  if (error instanceof WorkspaceError)
    notify({ tone: 'refusal', lines: [[`${title} ${error.message}.`], ['Your own work is unchanged.']] });
  else reportFailure(error);
}

const ownSaved = ({ saved }: SavedWorkStore): SavedEntry | undefined => saved.find(({ work }) => !work.isShared);
const ownOpen = ({ open }: SavedWorkStore): OpenWorkspace | undefined =>
  open.findLast((one) => !one.isShared && !isUntouched(one));

export const useHasOwnWork = (): boolean => useSavedWork((store) => (ownOpen(store) ?? ownSaved(store)) !== undefined);

export function goBackToOwn(): void {
  const store = useSavedWork.getState();
  const [open, saved] = [ownOpen(store), ownSaved(store)];
  if (open) show(open);
  else if (saved) reopen(saved);
}

async function receive(serialized: SerializedWorkspace): Promise<void> {
  const { inputName, address } = serialized;
  const opened = await read(serialized);
  const mutators = opened.settings.mutators?.map((step) => ({ ...step, enabled: false }));
  const { awaited = [], ...settings } = { ...opened.settings, mutators };
  const inputs = opened.hasObjects ? cutDownInputs(inputName, opened.blob, opened.hasTarget) : undefined;
  const origin = inputs && address ? { address, inputs } : undefined;
  const open = newWorkspace('received', settings, inputs);
  show({ ...open, workspace: { ...open.workspace, awaited }, isShared: true, origin });
  if (opened.untried > 0)
    notify({ tone: 'info', lines: [['Some of its tried fixes do not apply here, and were left out.']] });
}

export function openShared(serialized: SerializedWorkspace): Promise<void> {
  return receive(serialized).catch((error) => refuse(serialized, error));
}

/** Loads the objects of resumed work, whose settings are already on the screen. */
async function bringObjects(id: number, work: SavedWork, serialized: SerializedWorkspace): Promise<void> {
  const opened = await read(serialized, work);
  const open = current();
  if (!opened.hasObjects || open?.workspace.id !== id || open.workspace.inputs.length > 0) return;
  const { kept, origin, workspace } = open;
  // One side of a link may have been removed or replaced since.
  const isStillUsed = ({ name, isTarget }: LoadedInput): boolean =>
    kept !== undefined || ((isTarget ? work.targets : work.sources)?.includes(name) ?? true);
  const inputs = cutDownInputs(serialized.inputName, opened.blob, opened.hasTarget).filter(isStillUsed);
  const awaited = stillAwaited(workspace.awaited, [], inputs);
  update(id, { kept: kept && { ...kept, inputs }, origin: origin && { ...origin, inputs }, pendingFixes: undefined });
  const settings = {
    ...workspace.settings,
    tried: inputs.some(({ isTarget }) => !isTarget) ? opened.settings.tried : undefined,
  };
  withoutUndo(() => useWorkspace.setState({ inputs, awaited, settings }));
}

function resume(work: SavedWork, isCopy: boolean, known: Partial<OpenWorkspace> = {}): void {
  const { settings, objectsKey: key, isShared } = work;
  const open = { ...newWorkspace(isCopy ? 'copy' : isShared ? 'received' : 'saved', settings), ...known };
  const { id, inputs } = open.workspace;
  const { origin } = open;
  const awaited: NamedInput[] = [
    ...work.sources.map((name) => ({ name })),
    ...(work.targets ?? []).map((name) => ({ name, isTarget: true as const })),
  ];
  show({
    ...open,
    workspace: { ...open.workspace, awaited },
    inputNames: work.sources,
    isShared,
    kept: key ? { key, inputs, variables: undefined, isStored: true } : undefined,
    pendingFixes: key || origin ? work.tried.map((commands) => ({ commands })) : undefined,
  });
  const serialized = fromKeptObjects(work) ?? (origin && (fromLink(origin.address) ?? workspaceInPage()));
  if (!serialized) return;
  bringObjects(id, work, serialized).catch((error) => {
    update(id, { kept: undefined, pendingFixes: undefined });
    saveCurrent();
    refuse(serialized, error);
  });
}

export function reopen({ key, work }: SavedEntry): void {
  const open = openUnder(key);
  if (open) show(open);
  else resume(work, true);
}

/** It is saved although it is blank, so that a new tab starts afresh too. */
export const startAfresh = (): void => show(newWorkspace('saved'));

const startBlank = (): void => show(newWorkspace('copy'));

/** Resumes the work in the current history entry. Returns whether there was any. */
function resumeHistoryEntry(): boolean {
  const entry = readHistoryEntry();
  if (!entry) return false;
  const { key, text, origin } = entry;
  const open = openUnder(key);
  if (open === current() && open) saveCurrent();
  else if (open) show(open);
  else resume(entry.work, entry.isCopy, { key, written: text, origin: origin ? { address: origin } : undefined });
  return true;
}

/** A new tab goes on with the latest rules. Choices about one cluster come back only with its objects. */
function resumeLatest(): void {
  const work = ownSaved(useSavedWork.getState())?.work;
  if (!work) startBlank();
  else if (work.objectsKey) resume(work, true);
  else resume({ ...work, sources: [], targets: [], settings: withoutClusterChoices(work.settings) }, true);
}

/** The settings of the preset that an address names, or why there are none. */
async function settingsOfWanted(name: string): Promise<Partial<Settings> | string> {
  const { presets, faults } = await loadHostPresets();
  const file = presets.find((one) => one.name === name);
  return file
    ? settingsOfWholeOrder(file)
    : (faults.find((one) => one.name === name)?.message ?? 'There is no preset of that name here.');
}

/** Starts a blank workspace with the preset, so that everyone who follows the address sees the same. */
async function startWithPreset(name: string): Promise<void> {
  if (isBuiltIn(name)) return show(newWorkspace('copy', { ...BLANK.settings, preset: name }));
  startBlank();
  const { id } = useWorkspace.getState();
  const found = await settingsOfWanted(name);
  const now = useWorkspace.getState();
  if (typeof found === 'string')
    notify({ tone: 'refusal', lines: [['The preset ', { strong: name }, ' could not be opened.'], [found]] });
  else if (now.id === id && now.settings === BLANK.settings)
    switchTo(newWorkspace('copy', { ...BLANK.settings, ...found }, now.inputs));
}

async function start(): Promise<void> {
  const link = fromLink(location.hash);
  const serialized = link ?? workspaceInPage();
  const preset = serialized ? undefined : wantedPreset();
  if (!link && resumeHistoryEntry()) {
    // After a reload, try the preset again unless the user has changed something.
    const open = current();
    if (!preset || !open || !isUntouched(open)) return;
  }
  if (preset) return startWithPreset(preset);
  if (!serialized) return resumeLatest();
  startBlank();
  await receive(serialized).catch((error) => {
    resumeLatest();
    refuse(serialized, error);
  });
}

/** Decides what the page shows first, and follows its address from then on. */
export function followAddress(): void {
  start()
    .then(openLiveClusters)
    .then((isConnected) => {
      forgetHistory();
      return isConnected ? follow() : undefined;
    })
    .catch(reportFailure);
  window.addEventListener('popstate', () => {
    // The address of a newer `moveorder ui` was pasted into this tab.
    if (tokenIn(location.hash)) return location.reload();
    leaveHistoryEntry();
    const link = fromLink(location.hash);
    // If nothing else takes this history entry, as with a damaged link, the current work does.
    if (link) openShared(link).then(saveCurrent);
    else if (!resumeHistoryEntry()) saveCurrent();
  });
}
