import { openParcel } from '../store/opening';
import { fileParcel, linkParcel } from '../store/parcels';
import { closeDialog, type Notice, notify, openDialog, showPane } from '../store/session';
import { addSources, type NewSource, removeSources, textSource } from '../store/sources';
import { type Source, undo, useWorkspace } from '../store/workspace';

const MAX_ORDER_BYTES = 300_000;

/** An exported KindOrder is often dropped back on the page, where it would only be a manifest without a name. */
async function kindOrderIn(blob: Blob): Promise<string | undefined> {
  const text = blob.size > MAX_ORDER_BYTES ? '' : await blob.text().catch(() => '');
  return /\bkind"?:\s*"?KindOrder\b/.test(text) && !/\bmetadata"?:/.test(text) ? text : undefined;
}

function joined(added: readonly NewSource[], earlier: readonly Source[]): Notice {
  const first = ['Added ', { strong: added.map(({ name }) => name).join(', ') }, '.'];
  const takeBack = { label: 'Take back', run: undo };
  const cutDown = earlier.filter(({ isCutDown }) => isCutDown).map(({ id }) => id);
  if (cutDown.length === 0) return { tone: 'info', lines: [first], actions: [takeBack] };
  return {
    tone: 'info',
    lines: [first, ['The cut-down copy is still loaded, with any objects that have gone since.']],
    actions: [{ label: 'Remove the copy', run: () => removeSources(cutDown) }, takeBack],
  };
}

/** Adds sources as they become ready, and says so when they join others, where it could go unnoticed. */
export async function add(pending: Promise<NewSource[]> | NewSource[]): Promise<void> {
  try {
    const sources = await pending;
    if (sources.length === 0) return notify({ tone: 'refusal', lines: [['There were no files in that.']] });
    const [file, ...others] = sources.flatMap(({ files }) => files);
    const lone = others.length === 0 ? file : undefined;
    const parcel = lone && (await fileParcel(lone.path, lone.blob));
    if (parcel) return await openParcel(parcel);
    const order = lone && (await kindOrderIn(lone.blob));
    if (order) return openDialog({ name: 'import', text: order });
    const earlier = useWorkspace.getState().sources;
    addSources(sources);
    closeDialog();
    showPane('plan');
    notify(earlier.length > 0 ? joined(sources, earlier) : undefined);
  } catch (error) {
    notify({
      tone: 'refusal',
      lines: [[`Nothing was added. ${error instanceof Error ? error.message : String(error)}`]],
    });
  }
}

export function addText(text: string): void {
  const link = linkParcel(text);
  if (link) openParcel(link);
  else if (text.trim()) add([{ ...textSource('Pasted text', text), isOnlyHere: true }]);
}
