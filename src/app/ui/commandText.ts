/** Beyond this many words, a command is mostly a list of names. */
const MAX_WORDS = 30;
const [FIRST_WORDS, LAST_WORDS] = [8, 2];
const MAX_LINES = 8;

export interface ShortCommand {
  /** The words of each line. A number stands for that many words that are left out. */
  lines: (string | number)[][];
  hiddenLines: number;
  isWhole: boolean;
}

/** Keeps the start of a long command, which says what it does, and its end, which has the label or the flags. */
export function shortCommandOf(text: string, showsAll: boolean): ShortCommand {
  const all = text.split('\n').map((line) => line.split(' '));
  const isWhole = all.length <= MAX_LINES && all.every((words) => words.length <= MAX_WORDS);
  if (isWhole || showsAll) return { lines: all, hiddenLines: 0, isWhole };
  const lines = all
    .slice(0, MAX_LINES)
    .map((words) =>
      words.length > MAX_WORDS
        ? [...words.slice(0, FIRST_WORDS), words.length - FIRST_WORDS - LAST_WORDS, ...words.slice(-LAST_WORDS)]
        : words,
    );
  return { lines, hiddenLines: all.length - lines.length, isWhole };
}

/** Splits an argument that is longer than a line, such as a JSON patch, where it may wrap. */
export function seamsOf(word: string): string[] {
  return word.split(/(?<=[,/=]|":)(?=[^/])/);
}
