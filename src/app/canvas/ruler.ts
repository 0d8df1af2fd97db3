const ruler = document.createElement('canvas').getContext('2d');

/** The width of a text in a CSS font, measured without layout. */
export function measure(text: string, font: string): number {
  if (!ruler) throw new Error('This browser cannot measure text.');
  ruler.font = font;
  return ruler.measureText(text).width;
}
