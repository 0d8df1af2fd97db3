// Fits names on a card. Names tend to start with the Cluster's name, so their ends matter most.

type Fits = (text: string) => boolean;

/** What is kept of a name's start, however long its end. */
const MIN_HEAD = 4;

/** The largest length up to `most` that passes, or 0. */
export function longest(most: number, passes: (length: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (passes(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Cuts from the middle. The end gets most of the room, and starts at a whole word where it can. */
export function shortenName(name: string, fits: Fits): string {
  if (fits(name)) return name;
  const letters = [...name];
  const cut = (head: number, tail: number): string =>
    `${letters.slice(0, head).join('')}…${letters.slice(letters.length - tail).join('')}`;
  const room = longest(letters.length - MIN_HEAD - 1, (tail) => fits(cut(MIN_HEAD, tail)));
  const wordStart = letters.slice(letters.length - room - 1, -1).findIndex((letter) => '-.:'.includes(letter));
  const tail = wordStart >= 0 && wordStart <= room * 0.6 ? room - wordStart : room;
  return cut(
    longest(letters.length - tail - 1, (head) => fits(cut(head, tail))),
    tail,
  );
}

/** The whole words that all the names start with, without the last hyphen. */
function sharedStartOf([first = '', ...others]: readonly string[]): string {
  const words = first.split('-');
  const startOf = (count: number): string => words.slice(0, count).join('-');
  return startOf(longest(words.length - 1, (count) => others.every((name) => name.startsWith(`${startOf(count)}-`))));
}

/** As many of a stack's names as fit. A start that they share is written once: `prod-ca, -etcd, …`. */
export function fitNames(names: readonly string[], count: number, fits: Fits): string {
  const [first = ''] = names;
  const more = (shown: number): string => (shown < count ? ', …' : '');
  if (fits(names.join(', ') + more(names.length))) return names.join(', ') + more(names.length);
  for (let shown = names.length; shown > 1; shown--) {
    const some = names.slice(0, shown);
    const start = sharedStartOf(some);
    const ends = some.map((name) => name.slice(start.length)).join(', ') + more(shown);
    if (fits(start + ends)) return start + ends;
    const letters = [...start];
    const cut = (head: number): string => `${letters.slice(0, head).join('')}…${ends.slice(1)}`;
    const head = longest(letters.length - 1, (length) => fits(cut(length)));
    if (head >= MIN_HEAD) return cut(head);
  }
  return shortenName(first, (text) => fits(text + more(1))) + more(1);
}

/** A kind's last word, such as Template, is what sets it apart, so a cut comes before that. */
export function splitKind(kind: string): [head: string, tail: string] {
  const tail = /(?<=.)[A-Z][a-z\d]{1,11}$/.exec(kind)?.[0] ?? '';
  return [kind.slice(0, kind.length - tail.length), tail];
}
