import { download } from '../ui/download';
import type { PictureContent } from './heading';
import { pngOf } from './png';
import { drawPicture } from './svg';

export type PictureFormat = 'PNG' | 'SVG';

/** Gives a caveat, if the file has one. */
export async function savePicture(subject: PictureContent, format: PictureFormat): Promise<string | undefined> {
  const picture = drawPicture(subject);
  if (format === 'SVG') {
    download({ blob: new Blob([picture.svg], { type: 'image/svg+xml' }), fileName: 'moveorder-plan.svg' });
    return undefined;
  }
  const { blob, scale } = await pngOf(picture);
  download({ blob, fileName: 'moveorder-plan.png' });
  return scale < 1
    ? `The plan is too large for a PNG, so it was saved at ${Math.ceil(scale * 100)}% of its size. The SVG keeps every detail.`
    : undefined;
}
