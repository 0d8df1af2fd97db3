import { orderLabelNow } from '../store/choices';
import { ask } from '../store/engine';
import { mutated } from '../store/mutators';
import { type PlanView, useSession } from '../store/session';
import { doubtAbout, withDoubt } from '../store/verdict';
import { useWorkspace } from '../store/workspace';
import { download } from '../ui/download';
import { MAX_LANES } from './abridge';
import type { PictureContent } from './heading';
import { pngOf } from './png';
import { drawPicture } from './svg';

export type PictureFormat = 'PNG' | 'SVG';

/** Both sides of a shared plan are named after the link, so use the name of each side's first file. */
function sidesOf(view: PlanView): PictureContent['sides'] {
  const nameOf = (isWanted: boolean): string =>
    useWorkspace
      .getState()
      .inputs.filter(({ isTarget = false }) => isTarget === isWanted)
      .map(({ name, isCutDown }) => (isCutDown && view.sides[Number(isWanted)]?.file) || name)
      .join(', ');
  return { source: nameOf(false), target: nameOf(true) };
}

/** The view is taken after the wait, since an edit may have been on its way when the button was pressed. */
async function contentOf(): Promise<PictureContent> {
  await mutated();
  const fresh = await ask(async (engine) => ({
    wiring: await engine.wiring({ firstLane: 0, lastLane: MAX_LANES - 1, showsAll: false }),
    problems: await engine.problemTexts(),
  }));
  const { view } = useSession.getState();
  if (!fresh || !view) throw new Error('The plan changed while it was drawn.');
  const verdict = withDoubt(view.verdict, doubtAbout(view));
  return { view: { ...view, verdict }, orderName: orderLabelNow(), sides: sidesOf(view), ...fresh.answer };
}

/** Returns the file's caveats, if it has any. */
export async function savePicture(format: PictureFormat): Promise<string> {
  const picture = drawPicture(await contentOf());
  const { blob, scale } =
    format === 'PNG' ? await pngOf(picture) : { blob: new Blob([picture.svg], { type: 'image/svg+xml' }), scale: 1 };
  download({ blob, fileName: `moveorder-plan.${format.toLowerCase()}` });
  const caveats = [
    picture.isAbridged && 'The plan is long, so the picture has its first lanes and its last, and counts the others.',
    scale < 1 &&
      `The plan is too large for a PNG, so it was saved at ${Math.ceil(scale * 100)}% of its size. The SVG keeps every detail.`,
  ];
  return caveats.filter(Boolean).join(' ');
}
