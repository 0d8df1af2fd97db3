import type { Picture } from './svg';

const SCALE = 2;
const MAX_SIDE = 16_384;
/** Canvas areas to try, in pixels: one that suits a desktop, and then the limit of Safari on a phone. */
const MAX_AREAS = [8192 ** 2, 4096 ** 2];

function encode(image: HTMLImageElement, width: number, height: number): Promise<Blob | null> {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d');
  if (!context) return Promise.resolve(null);
  context.drawImage(image, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve, 'image/png'));
}

/** At twice the picture's size, or as near to that as a canvas can be. */
export async function pngOf({ svg, width, height }: Picture): Promise<{ blob: Blob; scale: number }> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  for (const area of MAX_AREAS) {
    const scale = Math.min(SCALE, MAX_SIDE / Math.max(width, height), Math.sqrt(area / (width * height)));
    const scaled = (length: number): number => Math.max(1, Math.floor(length * scale));
    const blob = await encode(image, scaled(width), scaled(height));
    if (blob) return { blob, scale };
  }
  throw new Error('This browser has no room for so large an image.');
}
