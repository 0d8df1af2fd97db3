import { openParcel } from '../store/opening';
import { fileParcel, linkParcel } from '../store/parcels';
import { closeDialog, notify, openDialog, showPane } from '../store/session';
import { addSources, type NewSource, textSource } from '../store/sources';
import { undo, useWorkspace } from '../store/workspace';

const MAX_ORDER_BYTES = 300_000;

/** An exported KindOrder is often dropped back on the page, where it would only be a manifest without a name. */
async function kindOrderIn(blob: Blob): Promise<string | undefined> {
  const text = blob.size > MAX_ORDER_BYTES ? '' : await blob.text().catch(() => '');
  return /\bkind"?:\s*"?KindOrder\b/.test(text) && !/\bmetadata"?:/.test(text) ? text : undefined;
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
    const joinsOthers = useWorkspace.getState().sources.length > 0;
    addSources(sources);
    closeDialog();
    showPane('plan');
    const names = sources.map(({ name }) => name).join(', ');
    notify(
      joinsOthers
        ? { tone: 'info', lines: [['Added ', { strong: names }, '.']], actions: [{ label: 'Take back', run: undo }] }
        : undefined,
    );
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
