import type { Steps } from '../kube/fieldPath';
import { isAtOrBelow, parseFieldPath, valueAtSteps } from '../kube/fieldPath';
import type { Scope } from '../kube/knownKinds';
import { isBuiltInGroup, KNOWN_KINDS } from '../kube/knownKinds';
import { splitGroupKind } from '../kube/object';
import { PROVIDER_FILES } from '../providers/builtIn';
import type { CrdLabels, KindDescription, ReferenceEntry, References, StatusOnly } from '../providers/format';
import { kindsIn } from '../providers/format';
import { cached, groupBy } from '../util/collections';
import type { Json } from '../util/json';
import { textAt } from '../util/json';
import type { ReferenceRule, When } from './rule';
import { ADD_ONS } from './table/addOns';
import { CLUSTER_API } from './table/clusterApi';
import { KUBERNETES } from './table/kubernetes';

/** One path of one rule. */
export interface Row {
  steps: string[];
  rule: ReferenceRule;
}

/** All that is known of one kind. */
export interface KindKnowledge {
  /** `source` if its provider's source was read, `user` if only the user's rules cover it. */
  basis: 'source' | 'user' | undefined;
  /** The first file that lists it. */
  file: References | undefined;
  scope: Scope | undefined;
  crd: CrdLabels | undefined;
  /** Where two rows read one field, the earlier counts. */
  rows: Row[];
  ignored: { steps: string[]; when?: When }[];
  picksFrom: NonNullable<KindDescription['picksFrom']>;
  clusterSecrets: NonNullable<KindDescription['clusterSecrets']>;
  hosts: KindDescription['hosts'];
  usableFrom: KindDescription['usableFrom'];
  recreates: string[];
  alwaysThere: string[];
  statusOnly: StatusOnly[];
}

const rowsOf = (rule: ReferenceRule): Row[] => rule.paths.map((path) => ({ steps: parseFieldPath(path), rule }));

const TABLE = groupBy(
  [...KUBERNETES, ...ADD_ONS, ...CLUSTER_API].flatMap((rule) => rule.from.map((from) => ({ from, rule }))),
  ({ from }) => from,
);

function ruleOf(
  from: string,
  { path, to = [], namespace, inNamespace, ...rest }: ReferenceEntry,
  { controller }: References,
): ReferenceRule {
  return {
    ...rest,
    from: [from],
    paths: [path].flat(),
    to: [to].flat(),
    controller: inNamespace ? { namespace: inNamespace } : namespace && controller,
  };
}

const entriesOf = (files: readonly References[]) =>
  groupBy(
    files.flatMap((file) => kindsIn(file).map(([groupKind, entry]) => ({ groupKind, entry, file }))),
    ({ groupKind }) => groupKind,
  );

const BUILT_IN = entriesOf(PROVIDER_FILES);

export function meets(mapping: Json | undefined, when: When = {}): boolean {
  return Object.entries(when).every(([key, values]) => [values].flat().includes(textAt(mapping, key)));
}

/** Whether a file says that this place in the body holds no reference. */
export function isIgnored(body: Json, steps: Steps, { ignored }: KindKnowledge): boolean {
  return ignored.some(
    (one) => isAtOrBelow(steps, one.steps) && meets(valueAtSteps(body, steps.slice(0, one.steps.length)), one.when),
  );
}

/** What the reference table, the providers' files and the user's own say about kinds. */
export class Catalogue {
  private readonly own: ReturnType<typeof entriesOf>;
  private readonly kinds = new Map<string, KindKnowledge>();

  /** A later file counts for more than an earlier one, and any of them for more than a built-in one. */
  constructor(userFiles: readonly References[] = []) {
    this.own = entriesOf(userFiles.toReversed());
  }

  of(groupKind: string): KindKnowledge {
    return cached(this.kinds, groupKind, () => this.gather(groupKind));
  }

  private gather(groupKind: string): KindKnowledge {
    const { group } = splitGroupKind(groupKind);
    const [own = [], builtIn = []] = [this.own.get(groupKind), BUILT_IN.get(groupKind)];
    const all = [...own, ...builtIn];
    const entries = all.map(({ entry }) => entry);
    const rules = [
      ...all.flatMap(({ entry, file }) => (entry.references ?? []).map((one) => ruleOf(groupKind, one, file))),
      ...[groupKind, `*.${group}`].flatMap((key) => TABLE.get(key)?.map(({ rule }) => rule) ?? []),
    ];
    const isRead = builtIn.length > 0 || TABLE.has(groupKind) || isBuiltInGroup(group);
    return {
      basis: isRead ? 'source' : own.length > 0 ? 'user' : undefined,
      file: (builtIn[0] ?? own[0])?.file,
      scope: entries.find(({ scope }) => scope)?.scope ?? KNOWN_KINDS.get(groupKind),
      // clusterctl labels every CRD of a provider that it installs.
      crd: entries.find(({ crd }) => crd)?.crd ?? (all.some(({ file }) => file.controller) ? 'seen' : undefined),
      rows: rules.flatMap(rowsOf),
      // A field that a rule reads only at times is known to be no reference at the others.
      ignored: [
        ...entries.flatMap(({ ignore = [] }) => ignore),
        ...rules.flatMap(({ onlyIf, paths }) => (onlyIf ? paths : [])),
      ].map((one) =>
        typeof one === 'string' ? { steps: parseFieldPath(one) } : { steps: parseFieldPath(one.path), when: one.when },
      ),
      picksFrom: entries.flatMap(({ picksFrom = [] }) => picksFrom),
      clusterSecrets: entries.flatMap(({ clusterSecrets = [] }) => clusterSecrets),
      hosts: entries.find(({ hosts }) => hosts)?.hosts,
      usableFrom: entries.find(({ usableFrom }) => usableFrom)?.usableFrom,
      recreates: entries.flatMap(({ recreates = [] }) => recreates),
      alwaysThere: entries.flatMap(({ alwaysThere = [] }) => alwaysThere),
      statusOnly: entries.flatMap(({ statusOnly = [] }) => statusOnly),
    };
  }
}
