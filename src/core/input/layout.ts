/** Where the items are in a stretch of a List. */
export interface Layout {
  /** `line` counts from 0. */
  starts: { offset: number; line: number }[];
  lines: number;
  /** It has `{{`. */
  hasActions: boolean;
  /** A line that starts no item has something other than a comment at the margin. */
  hasStrayLine: boolean;
}

const SPACE = 0x20;

/** Items are the lines that start with `opening`. */
export function layoutOf(text: string, opening: string): Layout {
  const layout: Layout = { starts: [], lines: 0, hasActions: text.includes('{{'), hasStrayLine: false };
  const indent = opening.length - opening.trimStart().length;
  for (let offset = 0; offset < text.length; offset = text.indexOf('\n', offset) + 1 || text.length) {
    if (text.charCodeAt(offset + indent) !== SPACE) {
      if (text.startsWith(opening, offset)) layout.starts.push({ offset, line: layout.lines });
      else layout.hasStrayLine ||= !' \n#'.includes(text.charAt(offset));
    }
    layout.lines++;
  }
  return layout;
}
