import type { Address } from '../../graph/directory';
import type { Graph } from '../../graph/graph';
import type { KubeObject } from '../../kube/object';
import { groupBy } from '../../util/collections';
import type { Json } from '../../util/json';
import { shellCommand } from '../../util/shell';

export function addressOf(object: KubeObject, graph: Graph): Address {
  return { groupKind: object.groupKind, namespace: graph.namespaceOf(object), name: object.name };
}

/** Labels and annotations have to follow the object, and flags have to precede the `--`. */
function afterFlags(subject: string[], rest: string[]): string[] {
  const isPair = (word: string): boolean => /^[\w./][\w./-]*\/[\w.-]+=/.test(word) || word.endsWith('=');
  return [...rest.filter((word) => !isPair(word)), '--', ...subject, ...rest.filter(isPair)];
}

/** A kubectl command about one object, quoted for a POSIX shell. */
export function kubectl(verb: string, { groupKind, namespace, name }: Address, ...rest: string[]): string {
  const type = groupKind.toLowerCase();
  // Quoting does not stop kubectl from taking a word with a leading dash for a flag.
  const subject = type.startsWith('-') || name.startsWith('-') ? afterFlags([type, name], rest) : [type, name, ...rest];
  return shellCommand('kubectl', ...(namespace ? ['-n', namespace] : []), verb, ...subject);
}

export function kubectlPatch(address: Address, type: 'merge' | 'json', patch: Json): string {
  return kubectl('patch', address, `--type=${type}`, '-p', JSON.stringify(patch));
}

/** Fewer commands than this are easier to read unmerged. */
const FEWEST_FOLDED = 4;
/** Keeps a line well within what a shell accepts. */
const MAX_FOLDED = 500;
const ABOUT_ONE = /^(kubectl (?:-n [\w.-]+ )?(?:get|label|annotate|delete|patch) [\w.-]+) (\w[\w.-]*) ((?:-|\S*=).*)$/;

/** Commands that differ only in the object's name become one, since kubectl takes many names. */
export function folded(commands: readonly string[]): string[] {
  const parsed = commands.map((command) => {
    const [, before = command, name, after] = ABOUT_ONE.exec(command) ?? [];
    return { command, before, name, after };
  });
  return [...groupBy(parsed, ({ before, after }) => `${before}\n${after}`).values()].flatMap((same) => {
    const [{ before, name, after }] = same;
    if (!name || same.length < FEWEST_FOLDED) return same.map(({ command }) => command);
    return Array.from({ length: Math.ceil(same.length / MAX_FOLDED) }, (_, line) => {
      const names = same.slice(line * MAX_FOLDED, (line + 1) * MAX_FOLDED).map((one) => one.name);
      return `${before} ${names.join(' ')} ${after}`;
    });
  });
}
