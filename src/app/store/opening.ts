// Whatever is opened becomes a workspace of its own, so that it never replaces the current one.

import { WorkspaceError } from '../../core/workspace/document';
import type { SavedWork } from '../../core/workspace/savedWork';
import type { Settings } from '../../view/types';
import type { Opened } from '../../worker/workerEngine';
import { engine, reportFailure, whileShowing } from './engine';
import { cutDownInput, withoutClusterChoices } from './inputs';
import { keptParcel, linkParcel, type Parcel, parcelAt, snapshotParcel } from './parcels';
import { contentOf, currentPlace, lastOwnPlace, type Place, placeWith, saveCurrent, switchTo } from './saving';
import { clearSelection, closeDialog, notify, showPane } from './session';
import { newKey, type Shelved, useShelf } from './shelf';
import { readTab } from './tab';
import { BLANK, forgetHistory, type LoadedInput, useWorkspace, withoutUndo } from './workspace';

let lastId = BLANK.id;

function placeFor(settings: Settings, inputs: readonly LoadedInput[], rest: Partial<Place>): Place {
  return { key: newKey(), names: [], workspace: { id: ++lastId, inputs, settings }, ...rest };
}

function show(place: Place): void {
  switchTo(place);
  clearSelection();
  closeDialog();
  showPane('plan');
}

async function unpack({ content, inputName }: Parcel, later?: SavedWork): Promise<Opened & { blob: Blob }> {
  const blob = await content();
  const opened = await whileShowing<Opened | string>(`Opening ${inputName}`, () => engine.openWorkspace(blob, later));
  if (typeof opened === 'string') throw new WorkspaceError(opened);
  return { ...opened, blob };
}

function refuse({ title }: Parcel, error: unknown): void {
  if (error instanceof WorkspaceError)
    notify({ tone: 'refusal', lines: [[`${title} ${error.message}.`], ['Your own work is unchanged.']] });
  else reportFailure(error);
}

const latestOwn = (): Shelved | undefined => useShelf.getState().saved.find(({ work }) => !work.isShared);

export function useHasOwnWork(): boolean {
  const isSaved = useShelf(({ saved }) => saved.some(({ work }) => !work.isShared));
  return isSaved || lastOwnPlace() !== undefined;
}

export function goBackToOwn(): void {
  const [place, saved] = [lastOwnPlace(), latestOwn()];
  if (place) show(place);
  else if (saved) reopen(saved);
}

export function keepAsOwn(): void {
  Object.assign(currentPlace() ?? {}, { shared: undefined, inherited: undefined });
  saveCurrent();
}

async function receive(parcel: Parcel): Promise<void> {
  const { inputName, address } = parcel;
  const opened = await unpack(parcel);
  const mutators = opened.settings.mutators?.map((step) => ({ ...step, enabled: false }));
  const settings = { ...opened.settings, mutators };
  const input = opened.hasObjects ? cutDownInput(inputName, opened.blob) : undefined;
  const origin = input && address ? { address, input } : undefined;
  show(placeFor(settings, input ? [input] : [], { shared: settings, origin }));
  if (opened.untried > 0)
    notify({ tone: 'info', lines: [['Some of its tried fixes do not apply here, and were left out.']] });
}

export function openParcel(parcel: Parcel): Promise<void> {
  return receive(parcel).catch((error) => refuse(parcel, error));
}

/** The objects join the settings, which are on the screen already. */
async function bringObjects(place: Place, work: SavedWork, parcel: Parcel): Promise<void> {
  const opened = await unpack(parcel, work);
  if (!opened.hasObjects || place !== currentPlace() || place.workspace.inputs.length > 0) return;
  const input = cutDownInput(parcel.inputName, opened.blob);
  const inputs = [input];
  const settings = { ...place.workspace.settings, tried: opened.settings.tried };
  if (place.kept) place.kept.inputs = inputs;
  if (place.origin) place.origin.input = input;
  if (place.shared === place.workspace.settings) place.shared = settings;
  place.awaited = undefined;
  withoutUndo(() => useWorkspace.setState({ inputs, settings }));
}

function resume(work: SavedWork, isCopy: boolean, rest: Partial<Place> = {}): void {
  const { settings, objectsKey: key } = work;
  const awaited = key || rest.origin ? work.tried.map((commands) => ({ commands })) : undefined;
  const place = placeFor(settings, [], {
    names: work.sources,
    awaited,
    inherited: isCopy ? contentOf({ ...settings, tried: awaited }, key) : undefined,
    shared: work.isShared && settings,
    ...rest,
  });
  if (key) place.kept = { key, inputs: place.workspace.inputs, variables: undefined, isStored: true };
  show(place);
  const parcel = keptParcel(work) ?? (place.origin && parcelAt(place.origin.address));
  if (!parcel) return;
  bringObjects(place, work, parcel).catch((error) => {
    place.kept = undefined;
    saveCurrent();
    refuse(parcel, error);
  });
}

export function reopen({ key, work }: Shelved): void {
  const place = placeWith(key);
  if (place) show(place);
  else resume(work, true);
}

/** It is saved although it is blank, so that a new tab starts afresh too. */
export function startAfresh(): void {
  show(placeFor(BLANK.settings, [], {}));
}

function startBlank(): void {
  show(placeFor(BLANK.settings, [], { inherited: contentOf(BLANK.settings) }));
}

/** Takes up what this history entry had. Says whether there was anything. */
function resumeTab(): boolean {
  const tab = readTab();
  if (!tab) return false;
  const { key, text, origin } = tab;
  const place = placeWith(key);
  if (place) show(place);
  else resume(tab.work, tab.isCopy, { key, text, origin: origin ? { address: origin } : undefined });
  return true;
}

/** A new tab goes on with the latest rules. Choices about one cluster come back only with its objects. */
function resumeLatest(): void {
  const work = latestOwn()?.work;
  if (!work) startBlank();
  else if (work.objectsKey) resume(work, true);
  else resume({ ...work, sources: [], settings: withoutClusterChoices(work.settings) }, true);
}

async function start(): Promise<void> {
  const link = linkParcel(location.hash);
  if (!link && resumeTab()) return;
  const parcel = link ?? snapshotParcel();
  if (!parcel) return resumeLatest();
  startBlank();
  await receive(parcel).catch((error) => {
    resumeLatest();
    refuse(parcel, error);
  });
}

/** Decides what the page shows first, and follows its address from then on. */
export function followAddress(): void {
  start().then(forgetHistory);
  window.addEventListener('popstate', () => {
    const link = linkParcel(location.hash);
    if (!link) return resumeTab();
    saveCurrent();
    return openParcel(link);
  });
}
