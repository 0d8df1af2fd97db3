/** One spelling for each place: forward slashes, and no `.` or inner `..`. The folder that paths start from is `.`. */
export function normalised(path: string): string {
  const parts: string[] = [];
  for (const [at, part] of path.split(/[/\\]/).entries()) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && (part !== '' || at === 0)) parts.push(part);
  }
  return parts.length > 0 ? parts.join('/') : '.';
}

export const folderOf = (path: string): string => normalised(`${path}/..`);

/** The folders above a normalised path, the nearest first. */
export function foldersAbove(path: string): string[] {
  const folders = Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index)).reverse();
  return /^(\/|\.\.(\/|$))/.test(path) || path === '.' ? folders : [...folders, '.'];
}
