import { CRD } from '../kube/kinds';
import { KNOWN_KINDS } from '../kube/knownKinds';
import { groupKindOf, type KubeObject, splitGroupKind } from '../kube/object';
import { countLineBreaks } from '../util/text';
import { faultAt, type Imported } from './imported';
import { PRESETS } from './presets';
import { declaredResources, resourceNamer } from './resources';
import type { Selector } from './selector';

export const VELERO_FLAG = '--restore-resource-priorities';

// Matches a flag, two list arguments or the Helm chart's value. A space before a comma is captured to refuse it.
const SETTING =
  /(?:restore-resource-priorities|restoreResourcePriorities)["']?(?:=|:\s*(?:[>|]-?\s+)?|,?\s+(?:- )?)["']?([^\s"']*(?:\s+,)?)/;
const COMMENT_LINE = /^[ \t]*#.*/gm;
const BARE_VALUE = /^\s*([a-z0-9.-]+(?:,[a-z0-9.-]+)+)\s*$/;
const FORM = `Expected ${VELERO_FLAG}=high,high,-,low with resources such as deployments.apps and no spaces.`;

export function looksLikeVelero(text: string): boolean {
  return SETTING.test(text) || BARE_VALUE.test(text);
}

/** `Priorities.Set` in pkg/types/priority.go, velero d30d389b. Loaded objects help to turn resources into kinds. */
export function fromVelero(source: string, objects: readonly KubeObject[]): Imported {
  const text = source.replace(COMMENT_LINE, '');
  const match = SETTING.exec(text) ?? BARE_VALUE.exec(text);
  const line = 1 + countLineBreaks(text, 0, match?.index ?? 0);
  const entries = (match?.[1] ?? '').split(',');
  if (entries.some((entry) => !/^[A-Za-z0-9.-]+$/.test(entry))) return faultAt(line, FORM);
  const dash = entries.indexOf('-');
  if (dash !== entries.lastIndexOf('-')) return faultAt(line, `Only one "-" is allowed. ${FORM}`);
  const high = dash < 0 ? entries : entries.slice(0, dash);
  const low = dash < 0 ? [] : entries.slice(dash + 1);

  const notes: string[] = [];
  const resourceOf = resourceNamer(objects);
  const { first: usualFirst, last: usualLast } = PRESETS.velero;
  const usual = [...usualFirst, ...usualLast].map(({ group = '', kind = '' }) => groupKindOf(group, kind));
  const loaded = [...declaredResources(objects).keys(), ...objects.map(({ groupKind }) => groupKind)];
  const known = [...new Set([...KNOWN_KINDS.keys(), ...usual, ...loaded])];
  const resolve = (entry: string, isHigh: boolean): string[] => {
    const exact = known.find((groupKind) => resourceOf(groupKind) === entry);
    // Discovery also takes a singular, or a name without its group.
    const loose = known.find((groupKind) =>
      [resourceOf(groupKind), groupKind.toLowerCase()].some((name) =>
        [name, name.split('.')[0]].includes(entry.toLowerCase()),
      ),
    );
    if (exact) return [exact];
    if (loose && isHigh) return [loose];
    if (loose)
      notes.push(`"${entry}" was left out: after the "-", Velero heeds only the exact form, ${resourceOf(loose)}.`);
    else if (!entry.includes('.'))
      notes.push(`"${entry}" was left out: it is no known resource, and names no API group.`);
    else {
      const guess = guessKind(entry);
      notes.push(
        `"${entry}" is not a known or loaded resource. Its kind is guessed to be ${splitGroupKind(guess).kind}; check the capitals.`,
      );
      return [guess];
    }
    return [];
  };
  const first = new Set(high.flatMap((entry) => resolve(entry, true)));
  const last = new Set(low.flatMap((entry) => resolve(entry, false)).filter((groupKind) => groupKind !== CRD));
  // CRDs always come first, so a list of only CRDs stands for an empty one.
  if (first.size === 1) first.delete(CRD);
  if (high.length === 0 || low.length === 0) notes.push("A side that is left out keeps Velero's default list.");
  const selectors = (groupKinds: Set<string>): Selector[] => [...groupKinds].map(splitGroupKind);
  const order = {
    first: high.length > 0 ? selectors(first) : usualFirst,
    last: low.length > 0 ? selectors(last) : usualLast,
    tieBreak: 'velero',
  } as const;
  // In Velero a resource on both sides is restored early. In a KindOrder it would be late.
  const isEarly = ({ group, kind }: Selector): boolean =>
    order.first.some((early) => early.group === group && early.kind === kind);
  return {
    order: { ...order, last: order.last.filter((late) => !isEarly(late)) },
    format: "Velero's priorities",
    notes,
  };
}

function guessKind(resource: string): string {
  const { group, kind: plural } = splitGroupKind(resource);
  const singular = plural
    .replace(/ies$/, 'y')
    .replace(/(ss|x|ch|sh)es$/, '$1')
    .replace(/([^s])s$/, '$1');
  return groupKindOf(group, singular.charAt(0).toUpperCase() + singular.slice(1));
}
