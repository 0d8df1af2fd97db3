/** UTF-8, or UTF-16 with a byte-order mark, which is what a PowerShell redirect writes. Lines end in `\n`. */
export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const encoding =
    first === 0xff && second === 0xfe ? 'utf-16le' : first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
  const text = new TextDecoder(encoding).decode(bytes);
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

export function countLineBreaks(text: string, from = 0, to = text.length): number {
  // The text is sliced first, since in one-line JSON each search would otherwise run to the end.
  const part = text.slice(from, to);
  let count = 0;
  for (let at = part.indexOf('\n'); at >= 0; at = part.indexOf('\n', at + 1)) count++;
  return count;
}
